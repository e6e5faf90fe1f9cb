"""Learning the chances of the moves directly: REINFORCE and actor-critic (chapter 13).

Each square has a preference for each move, and the chances are their softmax. A move that did better than
expected is made more likely:

    preferences ← preferences + rate × advantage × ∇ ln chance(move)

The two methods differ only in how they judge a move: by the whole game's return, or by a one-step target.
The book also multiplies by γᵗ, which `discount_pushes` puts back.
"""

from collections.abc import Callable

import numpy as np

from qengine.learners.tabular.learner import Learner, draw
from qengine.learners.tabular.n_step import MonteCarlo
from qengine.learners.tabular.records import Lesson, Push, Turn
from qengine.learners.tabular.values import Values
from qengine.td import Array, Update, masked


def softmax(preferences: Array) -> Array:
    weights = np.exp(preferences - preferences.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


class ActorCritic(Learner):
    """The critic is TD(0), and its TD error tells the actor how the move went (section 13.5)."""

    def prepare(self, make_values: Callable[[int], Values]) -> None:
        super().prepare(make_values)
        self.preferences = make_values(self.moves)
        self._one_hot = np.eye(self.moves)

    def chances(self, squares: Array) -> Array:
        return softmax(masked(self.preferences.of(squares), self.options(squares)))

    def act(self, squares: Array) -> Array:
        return draw(self.chances(squares), self.rng)

    def likings(self, squares: Array) -> Array:
        return self.preferences.of(squares)

    def judge(self, update: Update) -> tuple[Array, str]:
        """The move's advantage, and its name."""
        return update.td_error, "target − guess"

    def teach(self, step: Turn, update: Update, last: Turn) -> Lesson:
        chances = self.chances(step.square)
        rate, (advantage, judge) = self.settings.policy_rate, self.judge(update)
        fade = self.settings.gamma**step.time if self.settings.discount_pushes else None
        size = rate * advantage * (1 if fade is None else fade)
        # For a softmax, ∇ ln chance(move) is 1 for the move made, less every move's chance.
        self.preferences.nudge_square(step.square, size[:, None] * (self._one_hot[step.move] - chances))
        return (
            super().teach(step, update, last)._replace(push=Push(rate, fade, advantage, judge, size, chances))
        )


class Reinforce(ActorCritic, MonteCarlo):
    """Waits for the game's end, and judges each move by the return that followed (sections 13.3 and 13.4)."""

    def judge(self, update: Update) -> tuple[Array, str]:
        return super().judge(update) if self.settings.baseline else (update.target, "return")
