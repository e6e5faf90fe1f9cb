"""Jobs for an interpreter that isn't trusted, and the reading of what it sends back.

Nothing here starts one. Work is a generator that yields each Job and is sent its Reply, so that the page's
sandbox and the command line's child process can drive the same code.
"""

import json
import re
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Self, TypeAlias, TypeVar

from qengine.forge.faults import Error
from qengine.forge.inside.watch import CUT, KEPT_OUTPUT

MOST_BYTES = 4_000_000
DEEPEST = 20
MALFORMED = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)
"""What reading a reply may raise, if the code inside has tampered with it."""


@dataclass(frozen=True)
class Job:
    text: str
    """For `inside.runner.run`."""
    seconds: float
    needs_gym: bool

    @classmethod
    def of(
        cls,
        source: str,
        sections: Iterable[Sequence[Any]],
        seconds: float,
        trials: Sequence[tuple[str, str, Any]] = (),
        training: float = 0,
        drive: dict[str, Any] | None = None,
        path: str = "",
    ) -> Self:
        spans = [section[1:3] for section in sections]
        asked: dict[str, Any] = {"source": source, "path": path, "sections": spans}
        asked |= {"trials": trials, "training": training, "drive": drive}
        trains = any(trial == "probe" for _, trial, _ in trials) or bool(drive and drive["how"] != "sweep")
        imports_it = re.search(r"^(?:import|from) .*\bgymnasium\b", source, re.MULTILINE)
        return cls(json.dumps(asked), seconds, trains or bool(imports_it))


@dataclass(frozen=True)
class Reply:
    lines: Sequence[str]
    stopped: str = ""
    """Why the interpreter was ended, if it was: time, output or crash."""

    def messages(self) -> list[dict[str, Any]]:
        """Up to the first line that isn't a message."""
        messages = []
        for line in self.lines:
            try:
                message = json.loads(line) if _depth(line) <= DEEPEST else None
            except ValueError:
                break
            if not isinstance(message, dict):
                break
            messages.append(message)
        return messages


T = TypeVar("T")
Work: TypeAlias = Generator[Job, Reply, T]


@dataclass(frozen=True)
class Outcome:
    """What came of one call."""

    value: Any = None
    error: Error | None = None
    printed: str = ""

    @classmethod
    def read(cls, sent: Any) -> Self:
        printed = _text(sent["printed"], KEPT_OUTPUT + len(CUT))
        if "error" not in sent:
            return cls(sent["value"], None, printed)
        kind, text, within = (_text(sent["error"][key], 400) for key in ("kind", "text", "within"))
        line = sent["error"]["line"]
        return cls(
            None, Error(kind, text, line if type(line) is int and 0 < line < 10**6 else None, within), printed
        )


def _text(sent: Any, longest: int) -> str:
    """Half of a surrogate pair can be printed, but can't be written to a file or a page."""
    return str(sent)[:longest].encode(errors="replace").decode()


def _depth(line: str) -> int:
    """Found before parsing, as deep enough nesting would overflow the page's own stack."""
    unescaped = line.replace("\\\\", "").replace('\\"', "")
    brackets = re.findall(r"[][{}]", "".join(unescaped.split('"')[::2]))
    return max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets), default=0)
