"""Working values out from the world's rules: value iteration, policy evaluation and policy iteration."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from qengine.learners.policy import greedy_chances
from qengine.learners.tabular.learner import Learner
from qengine.learners.tabular.values import Values
from qengine.mdp.exact import NoFiniteValues, policy_values
from qengine.mdp.model import Model
from qengine.td import Array, Update, expected_value, td_target


class Backup(NamedTuple):
    """One square's share of a sweep: a target for each direction it may go in, and their weighted mean."""

    move: int | None
    """The best move. None under a fixed policy, which averages over its moves."""
    directions: Array
    """Just one, if they all come to the same."""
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
    solved: Array | None = None
    """The policy's exact values, if the targets came from those and not from `before`."""

    def backup(self, square: int) -> Backup:
        model, move = self.model, int(self.targets[square].argmax())
        drift = model.drift_from(square)
        chances = drift[move] if self.policy is None else self.policy[square] @ drift
        if not (np.ptp(model.leads_to[square]) or np.ptp(model.reward[square])):
            chances = np.eye(len(chances))[chances.argmax()]
        directions = np.flatnonzero(chances)
        ways, chances = (square, directions), chances[directions]
        ahead = model.next_values(self.before if self.solved is None else self.solved)
        terms = model.reward[ways], self.gamma * model.goes_on[ways], ahead[ways]
        update = Update(self.before[square], *terms, td_target(*terms), loss=None)
        best = move if self.policy is None else None
        return Backup(best, directions, chances, model.goes_on[ways], update, float(chances @ update.target))


def sweep(learner: Learner, model: Model, solved: Array | None = None) -> Sweep:
    """Updates every square at once from the previous values.

    This is value iteration (section 4.4), or policy evaluation (section 4.1) if the policy is fixed.
    """
    before = learner.best_everywhere()[0] * model.open
    targets = model.look_ahead(before if solved is None else solved, learner.settings.gamma)
    wanted = targets if learner.policy is None else expected_value(targets, learner.policy)[:, None]
    learner.values.fit(np.flatnonzero(model.open), wanted)
    after = np.where(model.open, learner.best_everywhere()[0], 0.0)
    return Sweep(before, after, targets, model, learner.policy, learner.settings.gamma, solved)


class Improvement(NamedTuple):
    """A change of policy. No value changes."""

    look: Sweep
    """Every move's value, from looking one move ahead."""
    before: Array
    """[square, move]: the policy's chances."""
    after: Array
    settled: bool
    """Whether the values were already those of the old policy."""

    @property
    def changed(self) -> Array:
        return np.asarray((self.before != self.after).any(axis=1))

    @property
    def final(self) -> bool:
        return self.settled and not self.changed.any()


class PolicyIteration(Learner):
    """Evaluates its policy, makes it greedy by those values, and so on until it holds (section 4.3)."""

    policy: Array

    def prepare(self, make_values: Callable[[int], Values]) -> None:
        self.policy = random_policy(self.values.squares, self.moves)
        self.evaluations = self.improvements = 0
        """The evaluations of this policy, and the improvements that changed anything."""

    @property
    def improves_next(self) -> bool:
        return self.evaluations >= max(self.settings.evaluation_sweeps, 1)

    def advance(self, model: Model) -> Sweep | Improvement:
        return self._improve(model) if self.improves_next else self._evaluate(model)

    def _evaluate(self, model: Model) -> Sweep:
        """With γ = 1 a policy may have no finite values. Then one sweep has to do."""
        self.evaluations += 1
        with suppress(NoFiniteValues):
            if self.settings.evaluation_sweeps == 0:
                solved = policy_values(model, self.policy, self.settings.gamma)
                return sweep(self, model, None if np.isnan(solved).any() else solved)
        return sweep(self, model)

    def _improve(self, model: Model) -> Improvement:
        """A square keeps its moves unless another is really better, or ties could be swapped for ever."""
        values, old, gamma = self.best_everywhere()[0] * model.open, self.policy, self.settings.gamma
        targets = model.look_ahead(values, gamma)
        rounding = 1e-11 * np.abs(targets).max()
        best = targets >= targets.max(axis=1, keepdims=True) - rounding
        keeps = (best | (old == 0)).all(axis=1, keepdims=True)
        self.policy = np.where(keeps, old, greedy_chances(best * 1.0))
        settled = np.allclose(expected_value(targets, old), values, rtol=0, atol=1000 * rounding)
        made = Improvement(Sweep(values, values, targets, model, None, gamma), old, self.policy, settled)
        self.improvements += not keeps.all()
        self.evaluations *= made.final  # A final policy has nothing left to evaluate.
        return made


def random_policy(squares: int, moves: int) -> Array:
    return np.full((squares, moves), 1 / moves)
