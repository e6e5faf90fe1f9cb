"""Any Gymnasium task with discrete moves, as a `Task`."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from gymnasium import registry

from qengine.errors import InputError
from qengine.gym.games import GymGames
from qengine.gym.source import AnyTask, Source, SourceKind
from qengine.network.architecture import Architecture
from qengine.network.brain import Brain
from qengine.training.gym_settings import GymSettings
from qengine.training.task import CLASSIC as CLASSIC_AGENT
from qengine.typed import quoted

CLASSIC = CLASSIC_AGENT | {"rescale": False, "masks": False}
"""The textbook recipe, for comparison: `GymRun(task, **CLASSIC)`."""

MAX_MEMORY_BYTES = 8_000_000_000
SEED_STRIDE = 1_000_003
"""Keeps the practice games of neighbouring seeds apart."""

NAMED = GymSettings.kinds()["task"]
TASK = SourceKind(default=NAMED.default, label=NAMED.label, help=NAMED.help)


@dataclass(frozen=True)
class GymTask(GymSettings):
    """Its `task` is the task itself, where the plain settings hold only a name."""

    task: Source = dataclasses.field(default=TASK.default, metadata={"kind": TASK})  # type: ignore[assignment]

    @property
    def architecture(self) -> Architecture:
        games = self.exam_games([0])
        scaling = {name: row * self.stack for name, row in self.task.scaling.items()} if self.rescale else {}
        return self.network_for(games.eyes.size, games.moves, **scaling)

    @property
    def pass_mark(self) -> float:
        mark = getattr(self.task.spec, "reward_threshold", None)
        return super().pass_mark if mark is None else float(mark)

    def practice_games(self, steps: int) -> GymGames:
        seeds = [(self.seed + SEED_STRIDE * (steps + place)) % 2**32 for place in range(self.games)]
        games = GymGames(self.task.fresh(self.games), seeds, self)
        if self.memory > (most := MAX_MEMORY_BYTES // (8 * games.eyes.size)):
            raise InputError(f"with {games.eyes.size:,} senses, at most {most:,} memories fit: lower memory")
        return games

    def exam_games(self, seeds: Sequence[int]) -> GymGames:
        return GymGames(self.task.spare(len(seeds)), seeds, self)

    @classmethod
    def of_brain(cls, brain: Brain, task: "AnyTask | None" = None) -> Self:
        """A file never says what code to run: without `task`, it must name one that Gymnasium knows."""
        settings = cls.written_in(brain)
        if task is None and brain.senses not in registry:
            raise InputError(f"this brain plays {quoted(brain.senses)}, so that task must be given with it")
        settings = dataclasses.replace(settings, task=TASK.accept(brain.senses if task is None else task))
        settings.check_fits(brain)
        return settings

    def check_fits(self, brain: Brain) -> None:
        """The brain keeps the scaling that it learned with, and may play any task of the same shape."""
        games, own = self.exam_games([0]), brain.network.architecture
        brain.check_plays(self.GAME)
        if (own.inputs, own.moves) != (games.eyes.size, games.moves):
            raise InputError(
                f"this brain learned {quoted(brain.senses)}, with {own.inputs} senses and {own.moves} moves, "
                f"but {quoted(self.task.name)} has {games.eyes.size} and {games.moves}"
            )
        if own != self.network_for(own.inputs, own.moves, centres=own.centres, spreads=own.spreads):
            raise InputError("this brain was built with other settings for its network")
