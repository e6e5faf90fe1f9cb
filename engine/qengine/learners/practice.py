"""Practice: a batch of games that never runs out, because each game that ends is replaced at once."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from qengine.games import Games, View
from qengine.learners.transitions import Transitions
from qengine.td import Array


class Played(NamedTuple):
    """One move in every game, and which games it ended."""

    transitions: Transitions
    ended: Array


class Practice:
    """`on_end` hears which games have ended, just before they are replaced."""

    def __init__(self, games: Games, on_end: Callable[[Array], object] | None = None) -> None:
        self.games, self._on_end = games, on_end
        self._view = games.start(np.arange(len(games)))

    def look(self) -> View:
        return self._view

    def play(self, moves: Array) -> Played | None:
        """Makes the moves. Only games that are played elsewhere can have nothing to report yet."""
        which, senses, _ = self._view
        reward, discount, ended, after, story = self.games.play(which, moves)
        self._view = self._replaced(which[ended], after) if np.count_nonzero(ended) else after
        if senses.ndim == 3:  # Each move has senses of its own, and only the chosen one's are learned from.
            senses = senses[which, moves]
        return Played(Transitions(senses, moves, reward, discount, after.senses, after.allowed, story), ended)

    def _replaced(self, which: Array, last: View) -> View:
        if self._on_end:
            self._on_end(which)
        fresh, view = self.games.start(which), last.only(last.which)  # A copy: `last` is still to be learned.
        view.senses[which] = fresh.senses
        if view.allowed is not None:
            view.allowed[which] = fresh.allowed
        return view
