"""Running the visitor's file, finding the task in it, and stopping it if it never returns."""

import ast
import sys
import traceback
from collections.abc import Callable
from time import monotonic
from types import FrameType, ModuleType
from typing import Any

from gymnasium import Wrapper

from qengine.errors import InputError
from qengine.forge.inside.loading import MODULE, execute, seed_everything
from qengine.forge.inside.watch import FILE, Endless
from qengine.gym.games import GymGames
from qengine.gym.source import maker_in

MAKER, TICK = "make_env", "__tick__"
LOOK_EVERY, MOST_LOOKS = 0.25, 20
"""A call that is found running this often is endless. Looks are counted, as a laptop may sleep."""
NO_TASK = f"the file has no task: it needs a class with reset and step, or a function named {MAKER}"


class Watchdog:
    """Each loop and function of the visitor's calls `tick`. A tracer would slow the learner down too."""

    def __init__(self, still_alive: Callable[[], object]) -> None:
        self._still_alive = still_alive
        self._due, self._looks = 0.0, 0
        self._call: FrameType | None = None

    def tick(self, in_while: bool) -> None:
        now = monotonic()
        if self._looks >= MOST_LOOKS and (in_while or now >= self._due):  # A `while` is the likely culprit.
            raise Endless
        if now >= self._due:
            stack = traceback.walk_stack(sys._getframe())
            *_, call = (frame for frame, _ in stack if frame.f_code.co_filename == FILE)
            self._looks = self._looks + 1 if call is self._call else 0
            self._call, self._due = call, now + LOOK_EVERY
            self._still_alive()


def load(code: str, still_alive: Callable[[], object], wanted: str = "") -> Callable[[], Any]:
    """What makes the task: `make_env`, or else the class named `wanted`, or else the file's last."""
    module = sys.modules[MODULE] = ModuleType(MODULE)
    names = vars(module)
    names[TICK] = Watchdog(still_alive).tick
    seed_everything()
    for statement in _with_ticks(ast.parse(code, FILE)).body:
        execute(statement, names, at_home=False)
    own = {name: each for name, each in names.items() if getattr(each, "__module__", "") == MODULE}
    tasks = [name for name, each in own.items() if _is_task(each)]
    for name in (MAKER, wanted, *reversed(tasks)):
        if callable(own.get(name)):
            return maker_in(own, name, "the file")
    raise InputError(NO_TASK)


def last_called(code: str, error: BaseException) -> int | None:
    """The line of the `step` or `reset` whose answer the games couldn't use, if that is what went wrong."""
    methods = {GymGames.play.__code__: "step", GymGames.start.__code__: "reset"}
    called = {methods.get(frame.f_code) for frame, _ in traceback.walk_tb(error.__traceback__)} - {None}
    functions = (
        node for node in ast.walk(ast.parse(code if called else "")) if isinstance(node, ast.FunctionDef)
    )
    lines = [function.lineno for function in functions if function.name in called]
    return lines[0] if len(lines) == 1 else None


def _is_task(thing: object) -> bool:
    is_class = isinstance(thing, type) and not issubclass(thing, Wrapper)
    return is_class and hasattr(thing, "reset") and hasattr(thing, "step")


def _with_ticks(tree: ast.Module) -> ast.Module:
    for node in ast.walk(tree):
        if isinstance(node, ast.While | ast.For | ast.FunctionDef):
            call = ast.Call(ast.Name(TICK, ast.Load()), [ast.Constant(isinstance(node, ast.While))], [])
            has_docstring = isinstance(node, ast.FunctionDef) and ast.get_docstring(node) is not None
            node.body.insert(has_docstring, ast.copy_location(ast.Expr(call), node))
    return ast.fix_missing_locations(tree)
