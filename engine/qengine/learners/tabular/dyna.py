"""Planning with a model that is learned by playing."""

from collections.abc import Callable

import numpy as np

from qengine.learners.tabular.learner import Learner
from qengine.learners.tabular.records import Lesson, Turn
from qengine.learners.tabular.values import Values


class DynaQ(Learner):
    """Q-learning that remembers what each move did last time, and replays some after each real move (8.2)."""

    def prepare(self, make_values: Callable[[int], Values]) -> None:
        shape = self.values.everywhere().shape
        self.runs = np.arange(shape[0])
        self.tried, self.goes_on = np.zeros(shape, bool), np.zeros(shape, bool)
        self.reward, self.next_square = np.zeros(shape), np.zeros(shape, int)

    def learn(self, step: Turn) -> list[Lesson]:
        lessons = super().learn(step)
        made = (self.runs, step.square, step.move)
        self.tried[made] = step.playing
        self.reward[made], self.next_square[made], self.goes_on[made] = (
            step.reward,
            step.next_square,
            step.goes_on,
        )
        for remembered in self._recall(step):
            if step.next_move is not None:  # The rule needs one, so imagine it.
                remembered = remembered._replace(next_move=self.act(remembered.next_square))
            lessons += super().learn(remembered)
        return lessons

    def _recall(self, step: Turn) -> list[Turn]:
        """Each is a random square that has been visited, and a random move that was tried there."""
        count = self.settings.planning
        if count == 0:
            return []
        visited = self.tried.any(axis=2)
        visited_first = np.argsort(~visited, axis=1, kind="stable")
        picks = (self.rng.random((count, len(self.runs))) * visited.sum(axis=1)).astype(int)
        squares = np.where(step.playing, visited_first[self.runs, picks], step.square)
        tried = self.tried[self.runs, squares]
        moves = (self.rng.random(tried.shape) + tried).argmax(axis=2)
        recalled = (self.runs, squares, moves)
        goes_on = self.goes_on[recalled]
        columns = (self.reward[recalled], self.settings.gamma * goes_on, self.next_square[recalled], goes_on)
        return [
            Turn(square, move, reward, discount, next_square, on, step.playing, step.time)
            for square, move, reward, discount, next_square, on in zip(squares, moves, *columns, strict=True)
        ]
