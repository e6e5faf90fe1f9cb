"""Noticing that values have left reality behind, which happens long before the engine's numbers blow up."""

import numpy as np

from qworkshop.components.markup.words import number
from qworkshop.stations.arcade.worker.show import FIRST, Show

MARGIN = 5
LEAST_UNITS = 10


class RunawayWatch:
    """Judges the exams from now on, under the rewards, discount and world that the run has now."""

    def __init__(self, show: Show) -> None:
        run, self._points_per_unit = show.run, show.points_per_unit
        self._run, self._since, self._warned = run, run.steps, False
        self._most = show.most_points()
        # What it learned under bigger rewards takes time to unlearn, and is no runaway.
        inherited = np.abs(run.network.values(run.settings.exam_games([0]).start(FIRST).senses)).max()
        self._limit = MARGIN * max(self._most / self._points_per_unit, inherited, LEAST_UNITS)

    def warning(self) -> str:
        """Given only when it begins, so that whoever wants to see what comes next can go on."""
        exam = self._run.exams[-1]
        warned, self._warned = self._warned, exam.step > self._since and abs(exam.predicted) >= self._limit
        if warned or not self._warned or not exam.loss:
            return ""
        return (
            f"The values have run away: it expects {number(exam.predicted * self._points_per_unit, 0)} "
            f"points, but no move can be worth more than ±{number(self._most, 0)}. Each guess is "
            "feeding on other guesses. Lower the learning rate or the discount, or use the frozen copy, "
            "before going on."
        )
