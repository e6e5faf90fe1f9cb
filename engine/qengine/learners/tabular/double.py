"""Double Q-learning (section 6.7).

The largest of several noisy guesses is too large on average, and Q-learning's target takes just that. So keep
two sets of guesses, each learned from half of the moves. One picks the next move, and the other values it.
"""

from collections.abc import Callable

import numpy as np

from qengine.learners.tabular.learner import Learner
from qengine.learners.tabular.records import Lesson, Split, Turn
from qengine.learners.tabular.values import Values
from qengine.td import Array, Numbers, Update, double_value, masked, td_target


class Pair(Values):
    """Two sets of values, seen as their mean. Whatever is done to the pair is done to both."""

    def __init__(self, first: Values, second: Values) -> None:
        self.both, self.squares, self.columns = (first, second), first.squares, first.columns

    def everywhere(self) -> Array:
        return np.asarray(sum(each.everywhere() for each in self.both) / 2)

    def of(self, squares: Array) -> Array:
        return np.asarray(sum(each.of(squares) for each in self.both) / 2)

    def at(self, squares: Array, columns: Numbers) -> Array:
        return np.asarray(sum(each.at(squares, columns) for each in self.both) / 2)

    def nudge(self, squares: Array, columns: Numbers, amounts: Array) -> None:
        for each in self.both:
            each.nudge(squares, columns, amounts)

    def nudge_square(self, squares: Array, amounts: Array) -> None:
        for each in self.both:
            each.nudge_square(squares, amounts)

    def nudge_everywhere(self, amounts: Array) -> None:
        for each in self.both:
            each.nudge_everywhere(amounts)

    def fit(self, squares: Array, targets: Array) -> None:
        for each in self.both:
            each.fit(squares, targets)


class DoubleQ(Learner):
    """It plays by the mean of its two sets. After each move, a coin chooses the set that learns."""

    def prepare(self, make_values: Callable[[int], Values]) -> None:
        self.sets = self.values, make_values(self.moves)
        self.values = Pair(*self.sets)

    def learn(self, step: Turn) -> list[Lesson]:
        learns = (self.rng.random(len(step.square)) < 0.5).astype(int)
        ahead, options = [each.of(step.next_square) for each in self.sets], self.options(step.next_square)
        picker, valuer = np.choose(learns[:, None], ahead), np.choose(1 - learns[:, None], ahead)
        next_value = double_value(picker, valuer, options)
        target = td_target(step.reward, step.discount, next_value)
        update = Update(self._own(step, learns), step.reward, step.discount, next_value, target, loss=None)
        for index, values in enumerate(self.sets):
            if (mine := learns == index).any():
                values.nudge(step.square, step.move, self.alpha * update.td_error * mine)
        split = Split(learns, masked(picker, options).argmax(axis=1))
        return [Lesson(step, update, step, self._own(step, learns), split=split, rate=self.alpha)]

    def _own(self, step: Turn, learns: Array) -> Array:
        """The learning set's guess for the move made."""
        return np.choose(learns, [each.at(step.square, step.move) for each in self.sets])
