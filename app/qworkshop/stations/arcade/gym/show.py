"""A Gymnasium task in the trainer's worker."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from qengine.games import Games, Moved, Results, View
from qengine.gym.games import GymGames
from qengine.gym.source import Source
from qengine.gym.task import GymTask
from qengine.network.brain import Brain
from qengine.td import Array, masked
from qengine.training.recipes import ACROBOT, CART_POLE, MOUNTAIN_CAR
from qengine.training.run import TaskRun
from qworkshop.stations.arcade.gym.drawings.looks import LOOKS, Look
from qworkshop.stations.arcade.gym.drawings.value_map import grid
from qworkshop.stations.arcade.gym.task import GymFrame, ShownGym, width
from qworkshop.stations.arcade.settings import ArcadePageSettings
from qworkshop.stations.arcade.worker.show import FIRST, Show

STRIDES = {CART_POLE: 6, MOUNTAIN_CAR: 6, ACROBOT: 3}


@dataclass
class Overheard:
    """Games that tell of their moves, before any that has ended is replaced."""

    games: Games
    tell: Callable[[Games, Array, Moved], None]

    def __len__(self) -> int:
        return len(self.games)

    def start(self, which: Array) -> View:
        return self.games.start(which)

    def play(self, which: Array, moves: Array) -> Moved:
        self.tell(self.games, moves, moved := self.games.play(which, moves))
        return moved

    def results(self, which: Array) -> Results:
        return self.games.results(which)


class WatchedRun(TaskRun[GymTask]):
    def watch_round(self, tell: Callable[[int, Games, Array, Moved], None]) -> None:
        """`tell` also hears which move looked best in the first game."""
        practice, view = self._in_play, self._in_play.look()
        games, best = practice.games, int(self.network.best_moves(view.senses, view.allowed)[0])
        practice.games = Overheard(games, partial(tell, best))
        try:
            self.advance_round()
        finally:
            practice.games = games


class GymShow(Show):
    run: WatchedRun
    run_class = WatchedRun

    def __init__(self, source: Source, look: Look) -> None:
        self._source, self._look = source, look
        self.stride = STRIDES.get(look.name, 1)

    @property
    def ended(self) -> bool:
        return bool(self._frame.outcome)

    @property
    def exam_every(self) -> int:
        return task.exam_every if (task := self.run.settings.built_in) else super().exam_every

    def change(self, settings: ArcadePageSettings) -> None:
        old, new = self.run.settings, self._playable(settings)
        self.run.change(new)
        if any(getattr(old, name) != getattr(new, name) for name in ShownGym.rules):
            self.next_game()

    def frame(self, whole: bool) -> GymFrame:
        if whole:
            self._grid = self.map_values()
        _, senses, allowed = self._view
        values = masked(self.run.network.values(senses), allowed)[0].tolist()
        known = [value if math.isfinite(value) else None for value in values]
        newest = senses[0, : width(self._look)].tolist()
        return replace(self._frame, senses=newest, values=known, grid=self._grid)

    def map_values(self) -> Array:
        """As if each cell had filled every frame of a stack."""
        settings, cells = self.run.settings, grid(self._look).copy()
        cells[:, list(settings.hidden_senses)] = 0
        return self.run.network.values(np.tile(cells, settings.stack))

    def most_points(self) -> float:
        settings = self.run.settings
        if not (task := settings.built_in):
            return math.inf
        return task.largest_reward * (1 / (1 - settings.gamma) if settings.gamma < 1 else task.time_limit)

    def _new_run(self, settings: ArcadePageSettings, brain: Brain | None) -> WatchedRun:
        self._env = self._source.fresh(1)  # A copy that no exam resets.
        self._grid = GymFrame(self._look, []).grid
        return self.run_class(self._playable(settings), brain, exam_every=0)

    def _playable(self, settings: ArcadePageSettings) -> GymTask:
        return GymTask.of(**settings.recipe.write() | {"task": self._source})

    def _deal(self, seed: int) -> None:
        # Its discount is only to tell game over from the time limit.
        self._game = GymGames(self._env, [seed], replace(self.run.settings, gamma=1, limit_is_over=False))
        self._view, self._frame = self._game.start(FIRST), GymFrame(self._look, [])

    def _play_best_move(self) -> None:
        moves = self.run.network.best_moves(self._view.senses, self._view.allowed)
        self._note(int(moves[0]), self._game, moves, self._game.play(FIRST, moves))

    def _watch_round(self) -> None:
        self.run.watch_round(self._note)

    def _note(self, best: int, games: Games, moves: Array, moved: Moved) -> None:
        score, move, outcome = float(games.results(FIRST).scores[0]), int(moves[0]), ""
        if moved.ended[0]:
            passed = ShownGym(self.run.settings).has_won(score, 0)
            outcome = "cleared" if passed else "cut short" if moved.discount[0] else "over"
        self._view = moved.view.only(FIRST)
        self._frame = GymFrame(self._look, [], score, self._frame.moves + 1, move, move != best, outcome)


@cache  # A source surveys its task once, and keeps the copies that exams are played in.
def _source_of(name: str) -> Source:
    return Source(name)


def built_in(name: str) -> GymShow:
    return GymShow(_source_of(name), LOOKS[name])
