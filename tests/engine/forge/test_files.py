"""A student's file: its sections, what goes wrong as it runs, and replies that can't be trusted."""

import json
import random

import pytest

from forge_rig import here, solved, verdict, verdicts
from qengine.errors import InputError
from qengine.forge import runs
from qengine.forge.checking import check
from qengine.forge.exercises import EVERYTHING, EXERCISES
from qengine.forge.jobs import Reply
from qengine.forge.local import finish
from qengine.forge.workbook import LARGEST_FILE, TOP, Workbook, decode

FEW = ["discounted_return", "sarsa", "soft_update"]
SOLVED = solved()
UNWRITTEN = "isn't written yet: it still raises NotImplementedError."


def not_passing(source, names=FEW):
    return {name: found for name, found in verdicts(source, names).items() if found.result != "pass"}


def test_what_is_typed_comes_back_exactly_and_touches_no_other_section():
    luck = random.Random(0)
    pieces = [
        "",
        "",
        "x = 1",
        "  ",
        "# note",
        "# %% mine",
        '"""',
        "def helper():",
        "    pass",
        "é\u2028γ",
        "\f",
    ]
    for book in (Workbook.new(), Workbook.read(""), Workbook.read("x = 1")):
        typed = {}
        for _ in range(150):
            name = luck.choice([TOP, *EVERYTHING])
            typed[name] = "\n".join(luck.choices(pieces, k=luck.randrange(1, 5)))
            book = book.with_code(name, typed[name])
            assert book.code(name) == typed[name]
            assert Workbook.read(book.text) == book
            assert book.locate(book.first_line(name)) == (name, 1)
        assert {name: book.code(name).rstrip("\n") for name in typed} == {
            name: code.rstrip("\n") for name, code in typed.items()
        }


def test_a_file_written_from_scratch_is_split_at_its_definitions():
    text = (
        '#!/usr/bin/env python\nimport functools\n"""\ndef forward(old):\n"""\n\n'
        "# Mine.\n@functools.cache\ndef sarsa():\n    pass\n\ndef helper(): pass\nclass ReplayMemory: pass\n"
    )
    book = Workbook.read(text)
    assert book.names == [TOP, "sarsa", "ReplayMemory"]
    assert book.code("sarsa") == "# Mine.\n@functools.cache\ndef sarsa():\n    pass\n\ndef helper(): pass"
    assert book.code("forward") == EXERCISES["forward"].starter
    assert [line for line in book.text.split("\n") if not line.startswith("# %%")] == text.split("\n")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("    ", "\t").rstrip().encode(),
        lambda text: text.replace("# %% ", "#").encode(),
        lambda text: ("# coding: cp1252\n# é\n" + text).encode("cp1252", "replace"),
        lambda text: (text + "\nif __name__ == '__main__':\n    input()\n").encode(),
        lambda text: (
            "from __future__ import annotations\n" + text.replace("tau):", "tau: Later):")
        ).encode(),
        lambda text: ("import absent_plotting_library as plt\n" + text).encode(),
        lambda text: (text + "import dataclasses\n@dataclasses.dataclass\nclass A:\n    a: 'int'\n").encode(),
    ],
)
def test_a_file_as_people_save_it(saved):
    assert not not_passing(decode(saved(SOLVED.text)))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (SOLVED.text.encode("utf-16"), "UTF-8"),
        (b"x = 1\ny = 2\n# \xe9\n", "UTF-8"),
        (b'{\n "cells": []}', "notebook"),
        (b"#" * (LARGEST_FILE + 1), "too large"),
    ],
    ids=range(4),
)
def test_a_file_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(InputError, match=cause):
        decode(data)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return (", "SyntaxError"),
        ('"""never closed', "SyntaxError"),
        ("return Q[99]", "IndexError"),
        ("return np.linalg.inv(np.zeros((2, 2)))", "LinAlgError"),
        ("while True: pass", "endless loop"),
        ("while True: print('x' * 10_000)", "printed far too much"),
        ("return np.ones(10**15)", "too much memory"),
        ("raise SystemExit(0)", "exit()"),
        ("return input()", "input()"),
        ("return Q ^ 2", "a power is written `**`"),
        ("return 2.0 ^ 2", "a power is written `**`"),
        ("return Q \u00d7 2", "only plain signs"),
        ("return np.random.default_rng().randint(2)", "`integers(n)`"),
        ("return Q.append(2)", "not a list"),
        ("return max(Q, 0)", "not a whole array"),
        ("return 0.5 * [Q]", "one at a time"),
        ("return np.array([Q, 1])", "differ in shape"),
        ("return Q @ np.ones(9)", "as many columns"),
    ],
)
def test_a_fault_points_at_its_line_and_fails_only_its_own_exercise(body, words):
    book = SOLVED.with_code("sarsa", f"\ndef sarsa(Q, *rest):\n    {body}\n")
    [(name, found)] = not_passing(book.text).items()
    assert (name, found.result, found.slip) == ("sarsa", "fail", None)
    assert words in found.headline
    assert book.locate(found.line) == ("sarsa", 3)
    assert len(found.printed) < 3000


def test_a_fault_above_every_exercise_fails_them_all():
    found = not_passing("1 / 0\n" + SOLVED.text)
    assert [(each.result, each.line) for each in found.values()] == [("fail", 1)] * len(FEW)


def test_printing_is_shown_for_the_case_that_is_shown():
    found = verdict(
        "discounted_return", "def discounted_return(r, g):\n print(len(r))\n return r[0]\nprint('hi')"
    )
    assert found.printed == "hi\n2\n"


def test_a_later_exercise_is_pointed_to_the_earlier_one_that_it_calls():
    book = SOLVED.with_code("discounted_return", "def discounted_return(r, g):\n    return sum(r)\n")
    assert (
        "It calls your discounted_return" in verdicts(book.text, ["n_step_target"])["n_step_target"].headline
    )
    book = SOLVED.with_code("discounted_return", EXERCISES["discounted_return"].starter)
    found = verdicts(book.text, ["n_step_target"])["n_step_target"]
    assert (found.result, found.headline) == ("fail", f"Your discounted_return {UNWRITTEN}")


def test_a_missing_exercise_says_why_it_counts_as_missing():
    assert verdict("sarsa", "def Sarsa(): pass").headline == "Your file has no sarsa, but it has Sarsa."
    assert verdict("sarsa", "def helper(): pass").headline == "Your file has no sarsa."
    found = verdict("sarsa", "def sarsa(*case):\n    raise NotImplementedError\n    return 1")
    assert (found.result, found.headline, found.line) == ("missing", f"Your sarsa {UNWRITTEN}", 3)


def test_a_second_definition_is_pointed_out():
    found = not_passing(SOLVED.text + EXERCISES["sarsa"].starter)["sarsa"]
    assert "more than once" in found.headline


@pytest.mark.parametrize("stop", ["time", "crash"])
@pytest.mark.parametrize("code", ["def sarsa(*a):\n    HANG\n", "HANG\n"], ids=["in a call", "as it loads"])
def test_when_the_interpreter_must_be_ended_the_other_exercises_are_still_checked(code, stop):
    def ended_there(job):
        lines = here(job).lines
        hung = [number for number, line in enumerate(lines) if "HANG" in line]
        return Reply(lines[: hung[0]], stop) if hung else Reply(lines)

    found = finish(check(SOLVED.with_code("sarsa", code).text, FEW), ended_there)
    assert [each.result for each in found.values()] == ["pass", "fail", "pass"]


def test_an_answer_cannot_pass_by_claiming_to_equal_everything():
    code = """
        class Yes(float):
            __eq__ = __le__ = __lt__ = lambda *_: True
            __sub__ = __rsub__ = lambda *_: 0
        def discounted_return(*_):
            return Yes()
    """
    assert verdict("discounted_return", code).result == "fail"


ODDITIES = [
    None,
    True,
    -1,
    10**400,
    float("nan"),
    "\ud800",
    "pass",
    [],
    [[]],
    {},
    {"result": "pass"},
    [None] * 3,
]


def garbled(value, luck):
    if isinstance(value, dict | list) and value and luck.random() < 0.85:
        key = luck.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = garbled(value[key], luck)
        return value
    return luck.choice(ODDITIES)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["discounted_return", "epsilon_greedy", "gradient", "ReplayMemory", "train"])
def test_no_reply_crashes_the_judge_or_passes_a_wrong_answer(name):
    wrong = (
        "class ReplayMemory(list):\n __init__ = add = sample = lambda *_: None"
        if name[0] == "R"
        else (f"{name} = lambda *_: {'lambda seen: [0, 0]' if name == 'train' else 0}")
    )
    luck, honest = random.Random(0), here(next(check(wrong, [name]))).lines
    for _ in range(150):
        lines = [*honest[:-1], json.dumps(garbled(json.loads(honest[-1]), luck))]
        found = finish(check(wrong, [name]), lambda job, lines=lines: Reply(lines))[name]
        assert found.result != "pass"
        assert found.message.encode()


@pytest.mark.parametrize("line", ["", "nonsense", "[]", "[" * 100_000, '{"a":' * 100_000], ids=range(5))
def test_a_line_that_is_no_message_is_a_fail(line):
    assert finish(check("", ["sarsa"]), lambda job: Reply([line]))["sarsa"].result == "fail"
    assert not runs.read(Reply([line])).frames
