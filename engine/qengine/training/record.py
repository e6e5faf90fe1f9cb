"""The training record that a brain carries in its file."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from qengine.errors import InputError

EXAMS_KEPT = 2000


class ExamPoint(NamedTuple):
    step: int
    score: float
    cleared: float
    """The share of the games, from 0 to 1."""
    loss: float | None
    """The mean over recent updates. None before the first."""
    predicted: float
    """The mean value that the brain gave its moves, in training units."""
    real: float
    """The mean discounted return that those moves really brought."""


class Record(NamedTuple):
    steps: int
    games: int
    exams: list[ExamPoint]

    def write(self) -> dict[str, Any]:
        """A long run's exams are thinned out evenly, ending on the latest."""
        exams = self.exams[:: -(len(self.exams) // EXAMS_KEPT + 1)][::-1]
        return {"steps": self.steps, "games": self.games, "exams": [list(exam) for exam in exams]}

    @classmethod
    def read(cls, record: Mapping[str, Any]) -> "Record":
        try:
            exams = [
                ExamPoint(
                    _count(step),
                    _real(score),
                    _real(cleared),
                    None if loss is None else _real(loss),
                    _real(said),
                    _real(got),
                )
                for step, score, cleared, loss, said, got in record.get("exams", [])
            ]
            return cls(_count(record.get("steps", 0)), _count(record.get("games", 0)), exams)
        except (TypeError, ValueError, OverflowError):
            raise InputError("the brain file's training record is damaged") from None


def _real(value: Any) -> float:
    if not abs(value) < 1e30:
        raise ValueError
    return float(value)


def _count(value: Any) -> int:
    if not 0 <= value < 1e15:
        raise ValueError
    return int(value)
