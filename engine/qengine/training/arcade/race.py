"""Races: the same settings over several seeds, because one run says little."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from qengine.learners.dqn import Diverged
from qengine.network.brain import Brain
from qengine.training.exam import check_up
from qengine.training.run import TaskRun
from qengine.training.task import Task

LAPS = 10
CLOSING_LAPS = 3
DIGITS = 5
"""A lap's figures are rounded, so that a recorded run is small and still equals a live one exactly."""


class Lap(NamedTuple):
    """One exam on the way."""

    step: int
    """Counted from the start of the race."""
    score: float
    cleared: float
    predicted: float
    real: float
    diverged: bool = False
    """The values ran away before this step. This is the last lap, and repeats the figures before it."""


class Band(NamedTuple):
    """At each step, the median over the seeds, and the quartiles that hold the middle half of them."""

    steps: list[int]
    low: list[float]
    median: list[float]
    high: list[float]


def race_seed(settings: Task, seed: int, steps: int, brain: bytes | None = None) -> Iterator[Lap]:
    """Trains one seed, from scratch or from a brain file, with an exam at the start and after each lap."""
    start = Brain.from_bytes(brain, settings.GAME) if brain else None
    run = TaskRun(settings.changed(seed=seed).playable(), start, exam_every=0)

    def examined(step: int) -> Lap:
        figures = check_up(run.network, run.settings, range(settings.race_games))
        score, cleared, predicted, real = (float(f"{figure:.{DIGITS}g}") for figure in figures)
        return Lap(step, score, cleared, predicted, real)

    yield (lap := examined(0))
    for step in lap_steps(steps)[1:]:
        try:
            run.advance(step - lap.step)
        except Diverged:
            yield lap._replace(step=step, diverged=True)
            return
        yield (lap := examined(step))


def lap_steps(steps: int) -> list[int]:
    return sorted({steps * lap // LAPS for lap in range(LAPS + 1)})


def band(curves: Sequence[Sequence[Lap]], figure: str = "score") -> Band:
    """Works on a race in progress too: each step uses the seeds that have got that far.

    A seed that diverged goes on counting with its last exam, or failures would flatter the median.
    """
    longest = max(curves, key=len, default=())
    columns = [
        [getattr(curve[:laps][-1], figure) for curve in curves if curve and _counts(curve, laps)]
        for laps in range(1, len(longest) + 1)
    ]
    quartiles = [np.quantile(column, (0.25, 0.5, 0.75)) for column in columns]
    low, median, high = np.reshape(quartiles, (-1, 3)).T.tolist()
    return Band([lap.step for lap in longest], low, median, high)


def closing(curve: Sequence[Lap], figure: str = "score") -> float:
    """Where one seed ended up: the mean of its last few exams, which is steadier than the last alone."""
    return float(np.mean([getattr(lap, figure) for lap in curve[-CLOSING_LAPS:]]))


def overall(curve: Sequence[Lap], figure: str = "score") -> float:
    """The mean of all one seed's exams, which is higher the sooner it learned."""
    return float(np.mean([getattr(lap, figure) for lap in curve]))


def summary(curves: Sequence[Sequence[Lap]]) -> dict[str, list[float]]:
    """For each seed, where it ended up. One that diverged counts as predicting infinity."""
    return {
        "score": [closing(curve) for curve in curves],
        "overall": [overall(curve) for curve in curves],
        "predicted": [math.inf if curve[-1].diverged else closing(curve, "predicted") for curve in curves],
        "real": [closing(curve, "real") for curve in curves],
    }


def _counts(curve: Sequence[Lap], laps: int) -> bool:
    return len(curve) >= laps or curve[-1].diverged
