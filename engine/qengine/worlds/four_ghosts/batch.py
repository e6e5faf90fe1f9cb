"""Many games at once, under numba if it is installed and otherwise as plain Python."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from qengine.games import Moved, Results, View
from qengine.td import Array
from qengine.worlds.four_ghosts.game import start_game
from qengine.worlds.four_ghosts.moves import Rewards, is_finished, play_move
from qengine.worlds.four_ghosts.room_to_run import Room
from qengine.worlds.four_ghosts.routes import Routes, routes
from qengine.worlds.four_ghosts.senses import SENSES, write_senses
from qengine.worlds.four_ghosts.state import Game

NO_MOVE = -1

Deal = Callable[[Array], tuple[ArrayLike, ArrayLike]]
"""Gives the seed and the first level of a new game, for each of these places."""


def can_compile() -> bool:
    return find_spec("numba") is not None


class Outcomes(NamedTuple):
    """Where `_advance` writes what followed one move in each game."""

    rewards: Array
    discounts: Array
    finished: Array
    senses: Array
    allowed: Array

    @classmethod
    def blank(cls, count: int) -> "Outcomes":
        return cls(
            np.zeros(count, np.float32),
            np.zeros(count, np.float32),
            np.zeros(count, bool),
            np.empty((count, 4, SENSES), np.int8),
            np.empty((count, 4), bool),
        )

    def as_moved(self, which: Array) -> Moved:
        return Moved(self.rewards, self.discounts, self.finished, View(which, self.senses, self.allowed))


class Batch:
    """Games side by side, with the sticky stick.

    Moving the games lets other threads run, but only one thread at a time may use a Batch.
    """

    def __init__(
        self, size: int, rewards: Rewards, deal: Deal, search: bool = True, *, compile: bool | None = None
    ) -> None:
        self.rewards, self.deal, self.search = rewards, deal, search
        self.games: Any = [Game() for _ in range(size)]
        self._routes: Any = routes()
        self._room: Any = Room()
        self._start: Callable[..., None] = _start
        self._advance: Callable[..., None] = _advance
        if can_compile() if compile is None else compile:
            from qengine.worlds.four_ghosts.compiled import as_records, compiled

            self.games = as_records(self.games)
            self._routes, self._room = as_records([self._routes])[0], as_records([self._room])[0]
            self._start, self._advance = compiled(_start), compiled(_advance)

    def __len__(self) -> int:
        return len(self.games)

    def start(self, which: Array) -> View:
        self._start(self.games, which, *map(np.asarray, self.deal(which)))
        return self.look(which)

    def look(self, which: Array) -> View:
        return self._moved(which, np.full(len(which), NO_MOVE)).view

    def play(self, which: Array, moves: Array) -> Moved:
        return self._moved(which, moves)

    def _moved(self, which: Array, moves: Array) -> Moved:
        out = Outcomes.blank(len(which))
        self._advance(self.games, which, moves, self.rewards, self.search, self._routes, self._room, out)
        return out.as_moved(which)

    def results(self, which: Array) -> Results:
        return Results(self.read("score", which), self.read("boards_cleared", which))

    def read(self, name: str, which: Array) -> Array:
        """One of a game's numbers, such as its score."""
        if isinstance(self.games, list):
            return np.array([getattr(self.games[index], name) for index in which], np.int64)
        return np.array(self.games[name][which])


def advance(games: list[Game], moves: Array, rewards: Rewards, search: bool, room: Room) -> Outcomes:
    """One move in each of some games that are played apart from their batch."""
    out = Outcomes.blank(len(games))
    _advance(games, np.arange(len(games)), moves, rewards, search, routes(), room, out)
    return out


def _start(games: list[Game], which: Array, seeds: Array, levels: Array) -> None:
    for row, index in enumerate(which):
        start_game(games[index], int(seeds[row]), int(levels[row]))


def _advance(
    games: list[Game],
    which: Array,
    moves: Array,
    rewards: Rewards,
    search: bool,
    routes: Routes,
    room: Room,
    out: Outcomes,
) -> None:
    for row, index in enumerate(which):
        game = games[index]
        if moves[row] != NO_MOVE:
            outcome = play_move(game, int(moves[row]), True, rewards)
            out.rewards[row], out.discounts[row] = outcome.reward, outcome.discount
            out.finished[row] = is_finished(game)
        write_senses(game, routes, room, search, out.senses[row], out.allowed[row])
