"""What a world must offer to be learned and examined: a batch of games, played side by side.

Every array has a row for each game that `which` names.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from qengine.td import Array


class View(NamedTuple):
    """What some of a batch's games show."""

    which: Array
    senses: Array
    allowed: Array | None = None
    """Which moves may be made, if not all. At least one in each row."""

    def only(self, rows: Array) -> "View":
        return View(self.which[rows], self.senses[rows], None if self.allowed is None else self.allowed[rows])

    @staticmethod
    def joined(views: Sequence["View"]) -> "View":
        columns = zip(*views, strict=True)
        return View._make(None if parts[0] is None else np.concatenate(parts) for parts in columns)


class Moved(NamedTuple):
    """What came of one move in each game."""

    reward: Array
    discount: Array
    """What the future now counts for: 0 at game over, but not when a time limit cuts a game short."""
    ended: Array
    """True if the game is over or was cut short."""
    view: View
    story: Array | None = None
    """A tuple for each game, never learned from, that says what happened."""


class Results(NamedTuple):
    """How games ended."""

    scores: Array
    cleared: Array
    """How many boards, in a game that has them."""


class Games(Protocol):
    def __len__(self) -> int: ...

    def start(self, which: Array) -> View:
        """Begins a new game in each of these places."""

    def play(self, which: Array, moves: Array) -> Moved: ...

    def results(self, which: Array) -> Results: ...
