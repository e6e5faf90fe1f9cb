"""Running a student's file as a module, a section at a time, so that a broken one spoils no other."""

import __future__

import ast
import random
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from qengine.forge.inside.watch import FILE, watched

MODULE, MOST_LINES = "your_file", 3_000_000


def load(job: dict[str, Any], send: Callable[[dict[str, Any]], None]) -> dict[str, Any]:
    """The module's names. Its `__name__` isn't `__main__`, so a main block is left alone."""
    module = sys.modules[MODULE] = ModuleType(MODULE)
    if path := job["path"]:
        module.__file__ = path
        sys.path.insert(0, str(Path(path).parent))
        sys.argv = [path]
    seed_everything()

    source: str = job["source"]
    lines = source.split("\n")
    whole = watched(lambda: ast.parse(source, FILE).body, MOST_LINES).get("value")

    def run_section(first: int, last: int) -> None:
        if whole is None:  # There is a syntax error somewhere, so each section must parse by itself.
            statements = ast.parse("\n" * (first - 1) + "\n".join(lines[first - 1 : last]), FILE).body
        else:
            statements = [statement for statement in whole if first <= statement.lineno <= last]
        for statement in statements:
            if any("while" in line for line in lines[statement.lineno - 1 : statement.end_lineno]):
                _expose_loops(statement)
            execute(statement, vars(module), at_home=bool(path))

    for first, last in job["sections"]:
        send({"loaded": watched(partial(run_section, first, last), MOST_LINES)})
    return vars(module)


def seed_everything() -> None:
    """So that code which uses the global generators gets the same verdict every time."""
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002


def _expose_loops(statement: ast.stmt) -> None:
    for loop in ast.walk(statement):
        if isinstance(loop, ast.While):
            # `while True: pass` is one jump to itself, which no tracer sees unless it has something to do.
            loop.body.insert(0, ast.copy_location(ast.Expr(ast.Name("__name__", ast.Load())), loop.body[0]))
    ast.fix_missing_locations(statement)


def execute(statement: ast.stmt, names: dict[str, Any], at_home: bool) -> None:
    future = __future__.annotations
    flags = future.compiler_flag if names.get("annotations") is future else 0
    try:
        exec(compile(ast.Module([statement], []), FILE, "exec", flags, dont_inherit=True), names)
    except ModuleNotFoundError as error:
        # A plotting library that the student has at home, and the page lacks, shouldn't cost every mark.
        if at_home or not isinstance(statement, ast.Import | ast.ImportFrom):
            raise
        print(f"The page has no {error.name}, so that import was left out.")
