"""Noticing that values have left reality behind, which happens long before the engine's numbers blow up."""

from qengine.training.arcade.run import ArcadeRun
from qworkshop.components.markup.words import number
from qworkshop.stations.arcade.maze.task import POINTS_PER_UNIT, most_points, opening_values

MARGIN = 5


class RunawayWatch:
    """Judges the exams from now on, under the rewards, discount and world that the run has now."""

    def __init__(self, run: ArcadeRun) -> None:
        self._run, self._since, self._warned = run, run.steps, False
        self._most = most_points(run.settings)
        # What it learned under bigger rewards takes time to unlearn, and is no runaway.
        inherited = max(map(abs, opening_values(run))) * POINTS_PER_UNIT
        self._limit = MARGIN * max(self._most, inherited, 1000)

    def warning(self) -> str:
        """Given only when it begins, so that whoever wants to see what comes next can go on."""
        exam = self._run.exams[-1]
        predicted = exam.predicted * POINTS_PER_UNIT
        warned, self._warned = self._warned, exam.step > self._since and abs(predicted) >= self._limit
        if warned or not self._warned or not exam.loss:
            return ""
        return (
            f"The values have run away: it expects {number(predicted, 0)} points, in a game that can’t win "
            f"or lose more than {number(self._most, 0)}. Each guess is feeding on other guesses. Lower the "
            "learning rate or the discount, or use the frozen copy, before going on."
        )
