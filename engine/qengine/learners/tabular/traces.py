"""Eligibility traces: each surprise is shared among recent moves, the latest getting most (chapter 12)."""

from collections.abc import Callable

import numpy as np

from qengine.learners.tabular.learner import Learner
from qengine.learners.tabular.records import Lesson, Turn
from qengine.learners.tabular.values import Values
from qengine.returns import fade_trace, mark_trace
from qengine.td import Array, Update


class TraceLearner(Learner):
    """every guess ← guess + α × TD error × its trace"""

    def prepare(self, make_values: Callable[[int], Values]) -> None:
        self.traces = np.zeros_like(self.values.everywhere())
        self.runs = np.arange(len(self.traces))

    def teach(self, step: Turn, update: Update, last: Turn) -> Lesson:
        visited = (self.runs, step.square, self.column(step))
        self.traces = fade_trace(self.traces, self.settings.gamma, self.settings.lam)
        self.traces[visited] = mark_trace(self.traces[visited], self.settings.traces == "replacing")
        self.values.nudge_everywhere((self.alpha * update.td_error)[:, None, None] * self.traces)
        after = self.values.at(step.square, self.column(step))
        return Lesson(step, update, last, after, self.traces[visited], rate=self.alpha)

    def end_game(self) -> list[Lesson]:
        self.traces[:] = 0
        return []

    def credit(self) -> Array:
        """[square]: how much of the next surprise would reach each square, in the first run."""
        return np.asarray(self.traces[0].max(axis=1))


class WatkinsLearner(TraceLearner):
    """Q(λ) learns about greedy play, so credit must not flow back past a non-greedy move."""

    def teach(self, step: Turn, update: Update, last: Turn) -> Lesson:
        self.traces[update.guess < self.best(step.square)] = 0
        return super().teach(step, update, last)
