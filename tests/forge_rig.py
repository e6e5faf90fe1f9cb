"""Runs the Forge's jobs in this process, which is quick, for answers that the tests themselves wrote."""

from textwrap import dedent

from qengine.forge.checking import check
from qengine.forge.exercises import EXERCISES
from qengine.forge.inside.runner import run
from qengine.forge.jobs import Reply
from qengine.forge.local import finish
from qengine.forge.workbook import Workbook


def here(job):
    lines = []
    run(job.text, lines.append)
    return Reply(lines)


def verdicts(source, names=EXERCISES, **options):
    return finish(check(source, names, **options), here)


def verdict(name, code, **options):
    return verdicts(f"import numpy as np\n{dedent(code)}", [name], **options)[name]


def solved():
    book = Workbook.new()
    for name, exercise in EXERCISES.items():
        book = book.with_code(name, exercise.answer)
    return book
