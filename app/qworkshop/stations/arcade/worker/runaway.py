"""Noticing that values have left reality behind, which happens long before the engine's numbers blow up."""

from qengine.training.arcade.run import ArcadeRun
from qengine.worlds.maze.rules import REWARD_PER_POINT, opening, time_limit
from qworkshop.components.markup.words import number

MARGIN = 5


class RunawayWatch:
    """Judges the exams from now on, under the rewards, discount and maze that the run has now."""

    def __init__(self, run: ArcadeRun) -> None:
        self._run, self._since, self._warned = run, run.steps, False
        settings = run.settings
        # The values look past the time limit, as far as the discount lets them.
        moves = max(time_limit(settings.layout), 1 / (1 - settings.gamma) if settings.gamma < 1 else 0)
        self._most = (
            abs(settings.move_reward) * moves
            + abs(settings.pellet_reward) * len(settings.layout.pellet_squares)
            + max(abs(settings.caught_reward), abs(settings.cleared_reward))
        )
        # What it learned under bigger rewards takes time to unlearn, and is no runaway.
        inherited = max(map(abs, run.values(opening(settings.layout)))) / REWARD_PER_POINT
        self._limit = MARGIN * max(self._most, inherited, 1000)

    def warning(self) -> str:
        """Given only when it begins, so that whoever wants to see what comes next can go on."""
        exam = self._run.exams[-1]
        predicted = exam.predicted / REWARD_PER_POINT
        warned, self._warned = self._warned, exam.step > self._since and abs(predicted) >= self._limit
        if warned or not self._warned or not exam.loss:
            return ""
        return (
            f"The values have run away: it expects {number(predicted, 0)} points, in a game that can’t win "
            f"or lose more than {number(self._most, 0)}. Each guess is feeding on other guesses. Lower the "
            "learning rate or the discount, or use the frozen copy, before going on."
        )
