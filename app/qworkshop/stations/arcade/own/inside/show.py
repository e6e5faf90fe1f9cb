"""The visitor's task on show: its names and ranges, and a map that claims only what is known."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from itertools import islice
from string import ascii_letters
from typing import Any

import numpy as np
from gymnasium import spaces

from qengine.errors import InputError
from qengine.games import View
from qengine.gym.games import GymGames
from qengine.gym.source import Source, range_in_random_play
from qengine.network.brain import Brain
from qengine.td import Array, masked
from qengine.training.exam import EXAM_SEEDS, greedy_player, rounds
from qengine.training.gym_settings import GymSettings
from qengine.training.recipes import BUILT_IN
from qworkshop.stations.arcade.gym.drawings.looks import Look, Sense
from qworkshop.stations.arcade.gym.drawings.value_map import cells_of, grid
from qworkshop.stations.arcade.gym.show import GymShow, WatchedRun
from qworkshop.stations.arcade.own.shown import MOST_MOVES, MOST_SENSES
from qworkshop.stations.arcade.settings import OWN, ArcadePageSettings
from qworkshop.stations.arcade.worker.show import FIRST

LONGEST_NAME, MOST_MAPPED = 24, 4000
WIDEST = 1e6
"""Bounds beyond this only say that there are none."""


def source_of(make: Callable[[], Any]) -> Source:
    source = Source(make)
    if source.name in BUILT_IN:  # Or else its brains would reopen on our version of that task.
        source.name = make.__name__
    return source


class OwnRun(WatchedRun):
    fingerprint = ""

    def brain(self) -> Brain:
        """It notes which code it learned on, so that its exams never stand for another's."""
        brain = super().brain()
        return replace(brain, record=brain.record | {"code": self.fingerprint})


class OwnShow(GymShow):
    run_class = OwnRun

    def __init__(self, source: Source) -> None:
        super().__init__(source, replace(look_of(source), advice=source.reward_advice()))

    def start(self, settings: ArcadePageSettings, brain: Brain | None) -> None:
        try:
            if brain:
                self._playable(settings).check_fits(brain)
        except InputError as error:
            raise InputError(f"{error}. Open its .py file, or press “Run my task” for a new brain") from None
        super().start(settings, brain)

    def map_values(self) -> Array:
        if not self._look.held:
            return super().map_values()
        values = np.full((len(grid(self._look)), len(self._look.moves)), np.nan, np.float32)
        if len(values):
            senses, allowed = self._visited()
            cells, rows = np.unique(cells_of(self._look, senses), return_index=True)
            if len(cells):
                found = self.run.network.values(senses[rows])
                values[cells] = masked(found, None if allowed is None else allowed[rows])
        return values

    def _visited(self) -> tuple[Array, Array | None]:
        """Real states, and the moves that each allows."""
        if not len(memory := self.run.agent.memory):
            return self._first_games.senses, self._first_games.allowed
        some = memory.stored.take(np.arange(0, len(memory), len(memory) // MOST_MAPPED + 1))
        if some.next_allowed is None:
            return some.senses, None
        has_future = some.discount > 0  # Only a next state's mask is remembered. A game's end has no value.
        return some.next_senses[has_future], some.next_allowed[has_future]

    @cached_property
    def _first_games(self) -> View:
        """For a brain that has just been opened, and so has no memories."""
        games = self.run.settings.exam_games(EXAM_SEEDS)
        played = islice(rounds(greedy_player(self.run.network), games), MOST_MAPPED // len(games))
        return View.joined([view for view, _ in played])


def look_of(source: Source) -> Look:
    """With masks or a third sense, no plain grid is sure to hold real states, so memories fill the map."""
    games = GymGames(source.spare(1), [0], GymSettings())
    if games.eyes.size > MOST_SENSES or games.moves > MOST_MOVES:
        raise InputError(
            f"the page takes up to {MOST_SENSES:,} senses and {MOST_MOVES} moves, "
            f"but this task has {games.eyes.size:,} and {games.moves:,}"
        )
    task, space = getattr(games.envs[0], "unwrapped", games.envs[0]), games.eyes.space
    signs = tuple(ascii_letters.swapcase()[: games.moves])
    plain = [f"move {games.first_move + move}" for move in range(games.moves)]
    moves = tuple(
        f"{sign}: {name}" for sign, name in zip(signs, _names(task, "move_names", plain), strict=True)
    )
    has_masks = games.start(FIRST).allowed is not None
    if isinstance(space, spaces.Discrete):
        [name] = _names(task, "sense_names", ["State"])
        state = Sense(name, int(space.start), int(space.start + space.n - 1))
        return Look(OWN, (state,), moves, signs, int(space.n), held="where it has been" * has_masks)
    names = _names(task, "sense_names", _plain_names(space))
    senses = tuple(map(Sense, names, *_ranges(games)))
    return Look(OWN, senses, moves, signs, held="where it has been" * (has_masks or len(senses) > 2))


def _plain_names(space: spaces.Space[Any], name: str = "Sense") -> list[str]:
    """One for each number of a flattened observation. A dictionary's go by its keys."""
    if isinstance(space, spaces.Dict):
        return [each for key, part in space.items() for each in _plain_names(part, str(key))]
    first, size = int(space.start) if isinstance(space, spaces.Discrete) else 0, spaces.flatdim(space)
    return [name] if size == 1 else [f"{name} {first + at}" for at in range(size)]


def _names(task: object, attribute: str, plain: list[str]) -> list[str]:
    names = getattr(task, attribute, plain)
    if not isinstance(names, list | tuple) or len(names) != len(plain):
        raise InputError(f"“{attribute}” must be a list of {len(plain)}, one for each, or be left out")
    return [str(name)[:LONGEST_NAME] for name in names]


def _ranges(games: GymGames) -> list[list[float]]:
    """The space's own bounds, or failing those what random play sees."""
    box: Any = spaces.flatten_space(games.eyes.space)
    bounds = np.array([box.low, box.high], float)
    if not (bounded := np.abs(bounds) <= WIDEST).all():
        bounds = np.where(bounded, bounds, range_in_random_play(games))
    ranges: list[list[float]] = bounds.tolist()
    return ranges
