"""What the trainer tells the page. Every part is plain data of a bounded size, however long the run."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from qengine.errors import InputError
from qengine.network.brain import Brain
from qengine.td import Array
from qengine.training.arcade.memories import Memory
from qengine.training.record import ExamPoint, Record
from qworkshop.machine.frames import Glimpse
from qworkshop.stations.arcade.settings import ArcadePageSettings
from qworkshop.stations.arcade.shown import Frame

Mode: TypeAlias = Literal["paused", "training", "driving"]

MOST_EXAMS, MOST_PRACTICE, MOST_FLAGS = 1000, 400, 40


@dataclass(frozen=True, eq=False)
class Curves:
    exams: Array = field(default_factory=lambda: np.zeros((0, len(ExamPoint._fields))))
    """A row for each `ExamPoint`."""
    practice: Array = field(default_factory=lambda: np.zeros((0, 2)))
    """(step, score) for an even spread of the practice games."""
    flags: tuple[tuple[int, str], ...] = ()
    """(step, what changed)."""

    def column(self, name: str) -> Array:
        return self.exams[:, ExamPoint._fields.index(name)]

    def latest(self, name: str) -> float | None:
        return float(self.column(name)[-1]) if len(self.exams) else None

    def result(self, name: str) -> float | None:
        """From the latest exam. The one at step 0 only gives the chart its starting point."""
        return self.latest(name) if self.latest("step") else None

    def with_exams(self, exams: Sequence[ExamPoint]) -> "Curves":
        stride = 1 << (len(exams) // MOST_EXAMS).bit_length()
        table = np.array([*exams[:-1:stride], *exams[-1:]], float)
        return replace(self, exams=table.reshape(-1, len(ExamPoint._fields)))

    def with_practice(self, games: Sequence[tuple[int, float]]) -> "Curves":
        """Keeps the first game in each stretch of steps, and the stretches double as the run grows."""
        if not games:
            return self
        practice = np.concatenate([self.practice, games])
        if len(practice) > MOST_PRACTICE / 2:
            stretch = 1 << (int(np.ptp(practice[:, 0])) // MOST_PRACTICE).bit_length()
            practice = practice[np.unique(practice[:, 0] // stretch, return_index=True)[1]]
        return replace(self, practice=practice)

    def with_flag(self, step: int, text: str, instead_of_last: bool = False) -> "Curves":
        earlier = self.flags[:-1] if instead_of_last else self.flags
        return replace(self, flags=(*earlier, (step, text))[-MOST_FLAGS:])

    def file_with(self, brain: Brain) -> bytes:
        """A brain file that also holds the rest of the chart."""
        chart = {"practice": self.practice.tolist(), "flags": self.flags}
        return replace(brain, record=brain.record | chart).to_bytes()

    @classmethod
    def of(cls, brain: Brain) -> "Curves":
        exams = cls().with_exams(Record.read(brain.record).exams).exams
        try:
            practice = np.array(brain.record.get("practice", []), np.float64).reshape(-1, 2)
            flags = tuple((int(step), text[:200].strip()) for step, text in brain.record.get("flags", []))
            if (abs(np.append(practice, [step for step, _ in flags])) < 1e15).all():
                return cls(exams, practice[-2 * MOST_PRACTICE :], flags[-MOST_FLAGS:])
        except (TypeError, ValueError, AttributeError, OverflowError):
            pass
        raise InputError("the brain file's chart is damaged")


@dataclass(frozen=True)
class Checkpoint:
    """All that is needed to carry on from here, apart from the replay memory, which soon refills."""

    steps: int = 0
    curves: Curves = field(default_factory=Curves)
    file: bytes = b""
    """Empty for a new brain, which its settings fix."""


class Merit(NamedTuple):
    """How a brain does in the exam that these rules of play make. Of two, the greater is the better."""

    rules: str = ""
    cleared: float = 0
    score: float = 0


@dataclass(frozen=True)
class TrainerReport:
    session: int
    frame: Frame
    steps: int
    memories: int = 0
    machine: Glimpse | None = None
    """The learner at work. None if the last one should stay."""
    curves: Curves | None = None
    """None if the page has them already."""
    checkpoint: Checkpoint | None = None
    learned_under: ArcadePageSettings | None = None
    """Given with a checkpoint that has got further than the one before."""
    stopped: str = ""
    """One of limit, won, diverged and drive; or left, in a session's last report."""
    why: str = ""
    merit: Merit = field(default_factory=Merit)
    """Given in a session's last report."""


PAGE = 8


class MemoryPage(NamedTuple):
    first: int
    memories: list[tuple[Memory, int]]
    """Each with the number of times that it is in the memory."""
    listed: int
    looked_at: int
    held: int
    brain: Brain
    frozen: Array
    """The two networks that graded them, so that the Bench gets the same numbers."""
