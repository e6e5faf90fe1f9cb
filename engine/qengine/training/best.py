"""Keeping the brain that did best on validation games, which no score is ever reported on."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from qengine.network.brain import Brain
from qengine.training.exam import Exam, greedy_player, take_exam
from qengine.training.run import TaskRun

VALIDATIONS = 20
LONG_RUN = 100_000
GAMES_TO_PASS = 100


def is_safely_past(mark: float, validation: Mapping[str, float]) -> bool:
    """Whether a validation's summary reaches the mark by more than luck could explain."""
    return validation["mean_score"] - 3 * validation["standard_error"] >= mark


@dataclass
class Best:
    """Each new best brain goes to `out` at once, so a run that is stopped or diverges loses nothing."""

    out: Path
    brain: Brain | None = None

    def offer(self, brain: Brain, validation: Exam, mark: float = math.inf) -> None:
        """A sure pass beats a lucky score, and of two equal brains the later has learned more."""

        def merit(summary: Mapping[str, float]) -> tuple[bool, float]:
            return is_safely_past(mark, summary), summary["mean_score"]

        if self.brain is None or merit(validation.summary()) >= merit(self.brain.record["validation"]):
            best = replace(brain.copy(), record=brain.record | {"validation": validation.summary()})
            best.save(self.out)
            self.brain = best


def train_and_validate(run: TaskRun[Any], steps: int, best: Best) -> Iterator[Exam]:
    """Trains up to this many steps, and yields each validation on the way. Raises Diverged."""
    # Longer runs end in closer contests, and can afford more games to settle them.
    task, player = run.settings, greedy_player(run.network)
    games = task.VALIDATION_GAMES * max(steps, LONG_RUN) // LONG_RUN
    interval = max(steps // VALIDATIONS, run.exam_every, 1)
    while run.steps < steps:
        run.advance(min(interval, steps - run.steps))
        validation = take_exam(player, task, task.VALIDATION_SEEDS[:games])
        if validation.mean_score >= task.pass_mark and games < GAMES_TO_PASS:  # A few games can flatter.
            rest = take_exam(player, task, task.VALIDATION_SEEDS[games:GAMES_TO_PASS])
            validation = Exam.of([validation, rest])
        best.offer(run.brain(), validation, task.pass_mark)
        yield validation
