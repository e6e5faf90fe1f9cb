"""What a learner is told, and what it reports. Each record holds the numbers that were really used."""

from collections.abc import Sequence
from typing import NamedTuple

from qengine.td import Array, Numbers, Update


class Turn(NamedTuple):
    """One move in each run, and what came of it."""

    square: Array
    move: Array
    reward: Array
    discount: Array
    """γ, or 0 at game over. A game that is only cut short keeps its γ."""
    next_square: Array
    goes_on: Array
    playing: Array
    """False for a run that had already finished."""
    time: int
    """How many moves came before it in this game."""
    next_move: Array | None = None
    """Given only to a rule that needs it."""


class Push(NamedTuple):
    """How a policy was changed: size = rate × fade × advantage."""

    rate: Numbers
    fade: float | None
    """γᵗ, if late pushes are shrunk."""
    advantage: Array
    judge: str
    """What the advantage is, in words."""
    size: Array
    chances: Array
    """[run, move], before the change."""


class Split(NamedTuple):
    """How Double Q-learning's two sets of values shared an update."""

    learns: Array
    """0 or 1: the set that picked the next move and was changed. The other valued that move."""
    picked: Array


class Lesson(NamedTuple):
    """One update, and where it was made."""

    step: Turn
    update: Update
    last: Turn
    """The move whose next value was used: `step` itself, unless the target looks further ahead."""
    after: Array
    """What the guess became. A table lands on `asked`; a network's shared weights may take it elsewhere."""
    trace: Array | None = None
    push: Push | None = None
    split: Split | None = None
    rate: Numbers = None
    window: Sequence[Turn] = ()
    """For a target that looks ahead: the game's moves up to `last`, from `step` or earlier."""

    @property
    def asked(self) -> Numbers:
        """guess + rate × trace × (target − guess)"""
        trace = 1 if self.trace is None else self.trace
        return self.update.guess + self.rate * self.update.td_error * trace

    def _repr_html_(self) -> str:
        return self.update._repr_html_()

    def rewards(self) -> list[tuple[Numbers, Array]]:
        """(weight, reward) for each move that went into the update's reward. γ may differ between moves."""
        terms, weight = [], self.step.discount**0
        for turn in self.window[self.step.time - self.last.time - 1 :] or [self.step]:
            terms.append((weight, turn.reward))
            weight = weight * turn.discount
        return terms
