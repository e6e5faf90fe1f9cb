"""A run in the small maze: its games can be watched, and its memories outlast a change of rewards."""

from typing import Self, cast

import numpy as np

from qengine.network.brain import Brain
from qengine.training.arcade.brains import worth
from qengine.training.arcade.settings import ArcadeSettings
from qengine.training.run import EXAM_EVERY, TaskRun
from qengine.worlds.maze.batch import MazeGames
from qengine.worlds.maze.rules import Game, Position, Rewards


class ArcadeRun(TaskRun[ArcadeSettings]):
    shown: Game
    """The game to draw: the first one, kept for one more round after it ends."""

    def __init__(
        self, settings: ArcadeSettings | None = None, brain: Brain | None = None, exam_every: int = EXAM_EVERY
    ) -> None:
        self._prices_changed = False
        super().__init__(settings or ArcadeSettings(), brain, exam_every)

    @classmethod
    def resume(cls, brain: Brain, **changes: object) -> Self:
        """Carry on with a brain's own settings, apart from any changes."""
        return cls(ArcadeSettings.of_brain(brain).changed(**changes), brain)

    examine = TaskRun.sit_exam

    @property
    def games(self) -> list[Game]:
        return list(self._batch.games.values())

    def values(self, position: Position) -> list[float]:
        """What the live network makes of each move."""
        values: list[float] = self.network.values(self.settings.eyes([position]))[0].tolist()
        return values

    def reprice_memories(self) -> None:
        """Apply a changed discount or reward to old memories, which would go on teaching the old one."""
        if not self._prices_changed:
            return
        self._prices_changed = False
        self.agent.close_windows()
        if count := len(self.agent.memory):
            stored = self.agent.memory.stored
            assert stored.story is not None
            prices = [worth(story, self.settings, self.settings.gamma) for story in stored.story[:count]]
            stored.reward[:count], stored.discount[:count] = np.array(prices).T

    @property
    def _batch(self) -> MazeGames:
        return cast(MazeGames, self._in_play.games)

    def _play_round(self) -> None:
        self.reprice_memories()
        self.shown = self._batch.games[0]
        super()._play_round()

    def _change_games(self, changed: set[str]) -> None:
        self._batch.rules, self._batch.gamma = self.settings, self.settings.gamma
        for game in self.games:
            game.aggression = self.settings.aggression
        self._prices_changed |= bool(changed & {"gamma", *Rewards.kinds()})
        if changed & {"games", "maze"}:
            self._new_games(forget="maze" in changed)

    def _new_games(self, forget: bool) -> None:
        super()._new_games(forget)
        self.shown = self._batch.games[0]
