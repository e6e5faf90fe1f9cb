"""What the trainer asks of a task: a run, and games played for the eye alone."""

from abc import ABC, abstractmethod
from itertools import count
from typing import Any

import numpy as np

from qengine.network.brain import Brain
from qengine.training.run import EXAM_EVERY, TaskRun
from qworkshop.stations.arcade.settings import ArcadePageSettings
from qworkshop.stations.arcade.shown import Frame

LINGER = 5
"""How many turns an ending stays on the board."""
FIRST = np.arange(1)
"""The first game of a batch."""


class Show(ABC):
    """Its games have their own luck, so watching can't change a run."""

    run: TaskRun[Any]
    points_per_unit = 1.0
    """Values are learned in units, and scores are counted in points."""
    stride = 1
    """How many moves a turn shows, in a game whose moves are too small to follow one by one."""

    def start(self, settings: ArcadePageSettings, brain: Brain | None) -> None:
        """Makes the run, which sits no exam yet."""
        self.run, self._seeds = self._new_run(settings, brain), count()
        self.run.exam_every = self.exam_every
        self.next_game()

    def next_game(self) -> None:
        self._lingered, self._in_practice = 0, False
        self._deal(next(self._seeds))

    def play_best_moves(self, count: int) -> None:
        if self._in_practice:  # That game is the run's, and only the run may move in it.
            self.next_game()
        for _ in range(count):
            if not self.ended:
                self._play_best_move()

    def play_on(self) -> None:
        """One turn of an endless series of games."""
        if not (self.ended or self.stuck):
            return self.play_best_moves(self.stride)
        self._lingered += 1
        return self.next_game() if self._lingered >= LINGER else None

    def watch_practice(self) -> None:
        """Plays one round of real training, and shows its first game."""
        if self._in_practice and self.ended and self._lingered < LINGER // 2:
            self._lingered += 1
        else:
            self._lingered, self._in_practice = 0, True
            self._watch_round()

    @property
    def exam_every(self) -> int:
        return EXAM_EVERY

    @property
    def stuck(self) -> bool:
        """Whether the game on show is getting nowhere."""
        return False

    @property
    @abstractmethod
    def ended(self) -> bool: ...

    @abstractmethod
    def change(self, settings: ArcadePageSettings) -> None:
        """Takes up settings that need no new brain."""

    @abstractmethod
    def frame(self, whole: bool) -> Frame:
        """Unless it is `whole`, what takes long to draw may stay as it was."""

    @abstractmethod
    def most_points(self) -> float:
        """More than any game could win or lose, as far ahead as the discount lets values look."""

    @abstractmethod
    def _new_run(self, settings: ArcadePageSettings, brain: Brain | None) -> TaskRun[Any]: ...

    @abstractmethod
    def _deal(self, seed: int) -> None: ...

    @abstractmethod
    def _play_best_move(self) -> None: ...

    @abstractmethod
    def _watch_round(self) -> None: ...
