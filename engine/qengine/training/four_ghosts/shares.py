"""Practice games that are played in shares, wherever there is a core to spare.

A share carries its games out and back, so whoever plays it needs to remember nothing, and how a round is
shared out makes no difference to what comes of it.
"""

from collections import deque
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from qengine.games import Moved
from qengine.learners.practice import Played, Practice
from qengine.td import Array
from qengine.training.four_ghosts.recipe import Recipe
from qengine.worlds.four_ghosts.batch import Batch, Deal, Outcomes, advance
from qengine.worlds.four_ghosts.moves import Rewards
from qengine.worlds.four_ghosts.room_to_run import Room
from qengine.worlds.four_ghosts.state import Game

_room = cache(Room)


class PlayedShare(NamedTuple):
    places: slice
    games: list[Game]
    outcomes: Outcomes


class Share(NamedTuple):
    """Some of a round's games, and the move that each is to make."""

    places: slice
    games: list[Game]
    moves: Array
    rewards: Rewards
    search: bool

    def play(self) -> PlayedShare:
        outcomes = advance(self.games, self.moves, self.rewards, self.search, _room())
        return PlayedShare(self.places, self.games, outcomes)


class SharedBatch(Batch):
    """`set_out` a round's moves, `take` back every `share` of it once played, and then `play` reports it."""

    def __init__(self, recipe: Recipe, deal: Deal) -> None:
        super().__init__(recipe.games, recipe.rewards, deal, recipe.search, compile=False)

    def set_out(self, moves: Array) -> None:
        self.moves, self._outcomes = moves, Outcomes.blank(len(self))

    def share(self, places: slice) -> Share:
        return Share(places, self.games[places], self.moves[places], self.rewards, self.search)

    def take(self, played: PlayedShare) -> None:
        self.games[played.places] = played.games
        for whole, part in zip(self._outcomes, played.outcomes, strict=True):
            whole[played.places] = part

    def play(self, which: Array, moves: Array) -> Moved:
        return self._outcomes.as_moved(which)


class PracticeInShares(Practice):
    """The shares are played while the agent learns, so it hears of each move a round late."""

    games: SharedBatch

    def __init__(self, games: SharedBatch, hand_out: Callable[[], object], rounds_kept: int) -> None:
        super().__init__(games)
        self._hand_out = hand_out
        self.recent: deque[Played] = deque(maxlen=rounds_kept)

    def play(self, moves: Array) -> Played | None:
        self.games.set_out(moves)
        self._hand_out()
        return self.recent[-1] if self.recent else None

    def finish(self) -> None:
        """Once every share is back."""
        played = super().play(self.games.moves)
        assert played
        self.recent.append(played)

    def carry_on(self, games: list[Game], recent: list[Played]) -> None:
        self.games.games = games
        self.recent.extend(recent)
        self._view = self.games.look(np.arange(len(games)))
