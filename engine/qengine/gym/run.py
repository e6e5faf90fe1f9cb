"""A run on a Gymnasium task."""

from typing import Any, Self

import numpy as np

from qengine.errors import InputError
from qengine.gym.source import AnyTask
from qengine.gym.task import GymTask
from qengine.network.brain import Brain
from qengine.training.exam import greedy_player, mean_score
from qengine.training.run import TaskRun

EXAM_EVERY = 5000


class GymRun(TaskRun[GymTask]):
    """Takes a task, its name or a function that makes it, and any of `GymTask`'s settings by name."""

    def __init__(
        self, task: AnyTask, brain: Brain | None = None, exam_every: int = EXAM_EVERY, **settings: object
    ) -> None:
        chosen = GymTask.of(task=task, **settings) if brain is None else GymTask.of_brain(brain, task)
        super().__init__(chosen.changed(**settings), brain, exam_every)
        self._reader = self.settings.exam_games([0])

    @classmethod
    def resume(cls, brain: Brain, task: "AnyTask | None" = None, **changes: Any) -> Self:
        """Carry on with a brain's own settings, apart from any changes. A task of your own must be given."""
        return cls(GymTask.of_brain(brain, task).task, brain, **changes)

    def best_move(self, observation: Any, info: dict[str, Any] | None = None) -> int:
        """A task with masks needs its `info` too, as the values of forbidden moves are never learned.

        With `stack` above 1, give a list of that many observations, the newest first.
        """
        reader, allowed = self._reader, None
        if self._in_play.look().allowed is not None:
            if info is None:
                raise InputError("this task masks its moves, so best_move needs the info that it gave")
            allowed = np.array([reader.mask_in(info)])
        stack = self.settings.stack
        if stack > 1 and not (isinstance(observation, list) and len(observation) == stack):
            raise InputError(f"best_move needs a list of the last {stack} observations, the newest first")
        senses = reader.eyes.frames(observation if stack > 1 else [observation]).reshape(1, -1)
        return reader.first_move + int(self.network.best_moves(senses, allowed)[0])

    def examine(self, games: int = 10, first_seed: int = 0, most_moves: int | None = None) -> float:
        """The mean total reward, with no random moves and no learning. The run is unaffected."""
        task = self.settings if most_moves is None else self.settings.changed(most_moves=most_moves)
        return mean_score(greedy_player(self.network), task, games, first_seed)

    def _play_round(self) -> None:
        try:
            super()._play_round()
        except InputError:  # The round is lost, so its games can't be learned from any further.
            self.steps = self.agent.steps
            self._new_games(forget=False)
            raise
