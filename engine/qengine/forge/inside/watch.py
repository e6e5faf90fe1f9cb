"""Watching a student's code as it runs: what it prints, where it fails, and whether it ever ends."""

import io
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from types import FrameType
from typing import Any

import numpy as np

FILE = "<your file>"
KEPT_OUTPUT, MOST_OUTPUT = 2000, 20_000_000
CUT = "\n… and more, which is not shown.\n"


class Stop(BaseException):
    """Ends the student's code from outside. It is no Exception, so that `except Exception` lets it by."""


class Endless(Stop):
    pass


class Flood(Stop):
    pass


class Output(io.StringIO):
    written = 0

    def write(self, text: str) -> int:
        if self.written <= KEPT_OUTPUT:
            room = KEPT_OUTPUT - self.written
            super().write(text[:room] + CUT * (len(text) > room))
        self.written += len(text)
        if self.written > MOST_OUTPUT:
            raise Flood
        return len(text)

    def close(self) -> None:
        """Stays open, so that what was printed can still be read."""


def watched(action: Callable[[], Any], most_lines: int) -> dict[str, Any]:
    """The action's `value` or its `error`, and what it `printed`.

    Counting the student's lines finds an endless loop on any machine, however slow, and says where it is.
    """

    def on_call(frame: FrameType, event: str, argument: Any) -> Any:
        return on_line if frame.f_code.co_filename == FILE else None

    def on_line(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal most_lines
        most_lines -= 1
        if most_lines < 0:
            raise Endless
        return on_line

    output, keyboard, tracer = Output(), sys.stdin, sys.gettrace()
    with redirect_stdout(output), redirect_stderr(output), warnings.catch_warnings(), np.errstate():
        sys.stdin = io.StringIO()
        sys.settrace(on_call)
        try:
            outcome = {"value": action()}
        except BaseException as error:
            sys.settrace(None)
            if isinstance(error, KeyboardInterrupt):
                raise
            outcome = {"error": described(error)}
        finally:
            sys.settrace(tracer)
            sys.stdin = keyboard
    return outcome | {"printed": output.getvalue()}


def stop_counting_lines() -> None:
    """For long work that has shown that it gets somewhere, as counting slows it down."""
    sys.settrace(None)


def described(error: BaseException) -> dict[str, Any]:
    """The error, with the last line of the student's own that it passed through."""
    kind, text, line, within = type(error).__name__, str(error), None, ""
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename == FILE:
            line, within = number, frame.f_code.co_qualname.partition(".")[0]
    if isinstance(error, SyntaxError) and error.filename == FILE:
        text, line = error.msg, error.lineno
    elif isinstance(error, MemoryError):
        kind = "MemoryError"  # numpy raises a private kind of its own.
    return {"kind": kind, "text": text[:400], "line": line, "within": within}
