"""Judging a function whose right answer is a formula: its numbers against the textbook's, case by case."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from qengine.forge.exercise import only
from qengine.forge.inside.plain import packed, plain, unpacked
from qengine.forge.jobs import Outcome
from qengine.forge.verdict import Verdict
from qengine.forge.wording import call, literal

TOLERANCE = 1e-4
"""Room for float32, and far less than any slip makes."""

Case = tuple[Any, ...]


@dataclass
class Formula:
    textbook: Callable[..., Any]
    worked: Case
    """The worked example's arguments."""
    cases: Callable[[np.random.Generator], Iterable[Case]]
    """Smallest first."""
    working: Callable[..., str]
    """The arithmetic of a case."""
    slips: Sequence[tuple[str, Callable[..., Any]]]
    """Each slip's name, and a function that makes it. A slip may come in several forms."""
    trial = "call"

    def inputs(self) -> list[Any]:
        return self._inputs

    def example(self) -> str:
        result = literal(self.textbook(*self.worked))
        return f"{self._call(self.worked)}\n{self.working(*self.worked)}\nSo it returns {result}."

    def verdict(self, outcomes: Sequence[Outcome]) -> Verdict:
        for number, (case, ours) in enumerate(zip(self._inputs, self._rights, strict=True)):
            outcome = outcomes[number]
            if outcome.error or not same(outcome.value, ours):
                return self._failure(unpacked(case), outcome, ours, self._slip(outcomes))
        return Verdict("pass", f"Right on all {len(self._inputs)} cases.", printed=outcomes[0].printed)

    @cached_property
    def _inputs(self) -> list[Any]:
        return [packed(list(case)) for case in self.cases(np.random.default_rng(0))]

    @cached_property
    def _rights(self) -> list[Any]:
        return [plain(self.textbook(*unpacked(case))) for case in self._inputs]

    def _call(self, case: Case) -> str:
        names = inspect.signature(self.textbook).parameters
        return call(self.textbook.__name__, dict(zip(names, case, strict=True)))

    def _failure(self, case: Case, outcome: Outcome, ours: Any, slip: str | None) -> Verdict:
        details = {"case": self._call(case), "ours": literal(ours), "working": self.working(*case)}
        details["printed"] = outcome.printed
        if outcome.error:
            return Verdict.broken(outcome.error, slip, **details)
        several = isinstance(self.textbook(*self.worked), list | tuple)
        found, wanted = shape(outcome.value, several), shape(ours, several)
        headline = f"You returned {found}, where it should be {wanted}."
        if found == wanted:
            headline = "Your answer differs from ours on this case."
        return Verdict.wrong(slip, headline, yours=literal(outcome.value), **details)

    def _slip(self, outcomes: Sequence[Outcome]) -> str | None:
        if len(outcomes) != len(self._inputs):
            return None
        slips = [*self.slips, ("no-return", lambda *case: None)]
        return only(name for name, slip in slips if self._fits(slip, outcomes))

    def _fits(self, slip: Callable[..., Any], outcomes: Sequence[Outcome]) -> bool:
        """Where the slip raises an error, the answer must raise the very same one."""
        for case, outcome in zip(self._inputs, outcomes, strict=True):
            try:
                expected = plain(slip(*unpacked(case)))
            except ValueError as error:
                # Up to the shapes that it quotes, which depend on how the sum was written.
                if not outcome.error or outcome.error.text[:40] != str(error)[:40]:
                    return False
            else:
                if outcome.error or not same(outcome.value, expected):
                    return False
        return True


def same(theirs: Any, ours: Any) -> bool:
    if isinstance(ours, list):
        return isinstance(theirs, list) and len(theirs) == len(ours) and all(map(same, theirs, ours))
    if ours is None or not isinstance(theirs, int | float):
        return theirs is ours
    return bool(abs(theirs - ours) <= TOLERANCE * max(1, abs(ours)))


def shape(value: Any, several: bool = False) -> str:
    """`several` is for a list of arrays, which mustn't be taken for one if they happen to be alike."""
    if value is None:
        return "nothing"
    if not isinstance(value, list):
        return "one number" if isinstance(value, int | float) else literal(value)
    if not _all_numbers(value):
        return "a list of other things"
    parts = [_sizes(part) for part in value]
    if any(part != parts[0] for part in parts) or (several and len(parts) > 1):
        return f"{len(value)} arrays of the shapes {literal(parts)[1:-1]}"
    return f"an array of the shape {_sizes(value)}"


def _all_numbers(value: Any) -> bool:
    return all(map(_all_numbers, value)) if isinstance(value, list) else isinstance(value, int | float)


def _sizes(value: Any) -> list[int]:
    return [len(value), *_sizes(value[0] if value else None)] if isinstance(value, list) else []


def numbers(rng: np.random.Generator, *sizes: int, largest: int = 5) -> Any:
    """Whole numbers other than 0, as floats, which are easy to work with by hand."""
    found = rng.integers(1, largest + 1, sizes) * rng.choice([-1.0, 1.0], sizes)
    return found if sizes else float(found)
