"""DQN's update (Mnih and others, 2015): nudge a network's guess towards the TD target.

    guess  = Q(s, a)                          from the live network
    target = reward + discount × next value   with the next value from a frozen copy

This file is only the update. `agent.py` adds the memory and the schedule around it.
"""

import copy
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from qengine.learners.transitions import Transitions
from qengine.network.losses import LOSSES
from qengine.network.network import Network
from qengine.network.optimisers import Adam, Optimiser
from qengine.network.tricks import largest_size
from qengine.td import Array, Update, best_value, double_value, td_target

WILDEST_GAP = 1e6
"""Far beyond any honest mistake, and far short of overflow."""


class Diverged(ArithmeticError):
    """The values have run away. The message is a sentence for people."""


@dataclass
class DQN:
    """Every field can be changed between updates, as can `optimiser.learning_rate`."""

    live: Network
    optimiser: Optimiser = field(default_factory=Adam)
    loss: str = "huber"
    double: bool = True
    use_frozen: bool = True
    frozen: Network = field(init=False)

    def __post_init__(self) -> None:
        self.frozen = self.live.copy()

    def next_value(self, senses: Array, allowed: Array | None = None) -> Array:
        """How good the position after the move looks."""
        value: Array
        if not self.use_frozen:
            value = best_value(self.live.values(senses, allowed), allowed)
        elif not self.double:
            value = best_value(self.frozen.values(senses, allowed), allowed)
        elif self.live.architecture.design == "state":
            value = double_value(self.live.values(senses), self.frozen.values(senses), allowed)
        else:
            # The same rule, for networks that pay for each move they value: only the pick is valued.
            value = self.frozen.value_of(senses, self.live.best_moves(senses, allowed))
        return value

    def assess(self, batch: Transitions) -> Update:
        """The update's arithmetic, with no weight changed."""
        batch.check(self.live.architecture)
        return self._assess(batch)[0]

    def learn(self, batch: Transitions, importance: Array | None = None) -> Update:
        """`descend`, for a batch that a program made. Raises InputError for a slip in it."""
        batch.check(self.live.architecture)
        return self.descend(batch, importance)

    def descend(self, batch: Transitions, importance: Array | None = None) -> Update:
        """One step down the batch's mean loss. Returns the arithmetic from before the step.

        `importance` weighs each transition's loss. Raises Diverged rather than learn from nonsense.
        """
        update, slopes = self._assess(batch, importance)
        if not largest_size(update.gap) < WILDEST_GAP:
            raise Diverged("The values have run away: a guess and its target are over a million apart.")
        self.optimiser.step(self.live.parameters, self.live.backward(slopes / len(slopes)))
        return update

    def sync(self, tau: float = 1.0) -> None:
        """Move the frozen copy a share τ of the way to the live network. 1 is a plain copy."""
        soft_update(self.frozen.parameters, self.live.parameters, tau)

    def copy(self) -> Self:
        return copy.deepcopy(self)

    def state(self) -> dict[str, Array]:
        """Copies of all that learning changes, fit for `numpy.savez`."""
        networks = {"live": self.live.parameters.copy(), "frozen": self.frozen.parameters.copy()}
        return networks | self.optimiser.state()

    def restore(self, state: Mapping[str, Array]) -> None:
        self.live.parameters[:], self.frozen.parameters[:] = state["live"], state["frozen"]
        self.optimiser.restore(state)

    def _assess(self, batch: Transitions, importance: Array | None = None) -> tuple[Update, Array]:
        next_value = self.next_value(batch.next_senses, batch.next_allowed)
        target = td_target(batch.reward, batch.discount, next_value)
        guess = self.live.value_of(batch.senses, batch.move)
        loss, slopes = LOSSES[self.loss](guess - target)
        if importance is not None:
            loss, slopes = importance * loss, importance * slopes
        return Update(guess, batch.reward, batch.discount, next_value, target, loss), slopes


def soft_update(frozen: Array, live: Array, tau: float) -> None:
    """frozen ← (1 − τ) × frozen + τ × live, in place."""
    frozen *= 1 - tau
    frozen += tau * live
