"""Waiting for more real rewards before guessing the rest: n-step methods and Monte Carlo."""

import math
from collections import deque
from collections.abc import Callable

import numpy as np

from qengine.learners.tabular.learner import Learner
from qengine.learners.tabular.records import Lesson, Turn
from qengine.learners.tabular.values import Values
from qengine.returns import as_one_move
from qengine.td import Array


class NStepLearner(Learner):
    """Each move waits in a window until n rewards have followed it (sections 7.1 and 7.2)."""

    def prepare(self, make_values: Callable[[int], Values]) -> None:
        self.window: deque[Turn] = deque()

    @property
    def n(self) -> float:
        return self.settings.n

    def learn(self, step: Turn) -> list[Lesson]:
        self.window.append(step)
        lessons = []
        while len(self.window) >= self.n:
            window = tuple(self.window)
            reward, discount = as_one_move([s.reward for s in window], [s.discount for s in window])
            oldest = self.window.popleft()
            update = self.assess(oldest, reward, discount, self.next_value(self, step))
            lessons.append(self.teach(oldest, update, step)._replace(window=window))
        return lessons

    def end_game(self) -> list[Lesson]:
        """The moves still waiting learn, oldest first, from as many rewards as there were."""
        if not self.window:
            return []
        window, last = tuple(self.window), self.window[-1]
        next_value = self.next_value(self, last)
        tails, reward, discount = [], 0.0, 1.0
        while self.window:
            step = self.window.pop()
            reward, discount = as_one_move([step.reward, reward], [step.discount, discount])
            tails.append((step, np.asarray(reward), np.asarray(discount)))
        return [
            self.teach(step, self.assess(step, reward, discount, next_value), last)._replace(window=window)
            for step, reward, discount in reversed(tails)
        ]

    def credit(self) -> Array:
        """[square]: how much of the next surprise would reach each square, in the first run."""
        credit, weight = np.zeros(self.values.squares), 1.0
        for step in reversed(self.window):
            credit[step.square[0]] = max(credit[step.square[0]], weight)
            weight *= step.discount[0]
        return credit


class MonteCarlo(NStepLearner):
    """The window is the whole game, so every visit learns from its real return (sections 5.1 and 6.1)."""

    @property
    def n(self) -> float:
        return math.inf
