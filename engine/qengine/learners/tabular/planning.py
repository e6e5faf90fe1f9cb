"""Learning from a model of the world: sweeps over a given one, and Dyna-Q's replay of a remembered one."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from qengine.learners.tabular.learner import Learner
from qengine.learners.tabular.records import Lesson, Turn
from qengine.learners.tabular.values import Values
from qengine.mdp.model import Model
from qengine.td import Array, Update, best_value, expected_value, td_target


class Backup(NamedTuple):
    """One square's share of a sweep: a target for each direction it may go in, and their weighted mean."""

    move: int | None
    """The best move. None under a fixed policy, which averages over its moves."""
    directions: Array
    chances: Array
    goes_on: Array
    update: Update
    target: float


class Sweep(NamedTuple):
    """Every square's update at once."""

    before: Array
    after: Array
    targets: Array
    """[square, move]"""
    model: Model
    policy: Array | None
    gamma: float

    def backup(self, square: int) -> Backup:
        model, move = self.model, int(self.targets[square].argmax())
        drift = model.drift_from(square)
        chances = drift[move] if self.policy is None else self.policy[square] @ drift
        directions = np.flatnonzero(chances)
        ways, chances = (square, directions), chances[directions]
        terms = model.reward[ways], self.gamma * model.goes_on[ways], model.next_values(self.before)[ways]
        update = Update(self.before[square], *terms, td_target(*terms), loss=None)
        best = move if self.policy is None else None
        return Backup(best, directions, chances, model.goes_on[ways], update, float(chances @ update.target))


def sweep(learner: Learner, model: Model) -> Sweep:
    """Updates every square at once from the previous values.

    This is value iteration (section 4.4), or policy evaluation (section 4.1) if the policy is fixed.
    """
    before = best_value(learner.values.everywhere()[0]) * model.open
    targets = model.look_ahead(before, learner.settings.gamma)
    wanted = targets if learner.policy is None else expected_value(targets, learner.policy)[:, None]
    learner.values.fit(np.flatnonzero(model.open), wanted)
    after = np.where(model.open, best_value(learner.values.everywhere()[0]), 0.0)
    return Sweep(before, after, targets, model, learner.policy, learner.settings.gamma)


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
