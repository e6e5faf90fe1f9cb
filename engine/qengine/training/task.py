"""A task is a game with the settings of the agent that learns it. One subclass adds one."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self, TypeVar

from qengine.errors import InputError
from qengine.games import Games
from qengine.learners.dqn_settings import DQNSettings
from qengine.network.architecture import Architecture
from qengine.network.brain import MISMATCH, Brain
from qengine.settings import whole


@dataclass(frozen=True)
class Task(DQNSettings):
    GAME: ClassVar[str]
    """Its name in brain files."""
    NEW_BRAIN: ClassVar[tuple[str, ...]] = ("seed", "hidden", "design", "dueling", "noisy", "gain")
    """Settings that take effect only in a new brain."""
    EXAM_AT_ONCE: ClassVar[int] = 250
    VALIDATION_SEEDS: ClassVar[range] = range(10**10, 10**10 + 2000)
    """Games for choosing between brains, which no exam can reach."""
    VALIDATION_GAMES: ClassVar[int] = 100

    games: int = whole(
        1, 1, 64, label="Games at once",
        help="One pass of the network picks a move in each game, which saves time.")  # fmt: skip

    @property
    def architecture(self) -> Architecture:
        raise NotImplementedError

    @property
    def time_limit(self) -> int:
        """The most moves that a game can last."""
        raise NotImplementedError

    @property
    def pass_mark(self) -> float:
        """The mean score at which it counts as solved, if there is one."""
        return math.inf

    @property
    def race_games(self) -> int:
        """How many games each exam of a race has."""
        return 20

    def playable(self) -> "Task":
        """Itself, unless these settings only name their game."""
        return self

    def practice_games(self, steps: int) -> Games:
        """As many as `games`, with luck that the seed and the steps already trained fix."""
        raise NotImplementedError

    def exam_games(self, seeds: Sequence[int]) -> Games:
        """One for each seed, with luck that the seed alone fixes."""
        raise NotImplementedError

    @property
    def senses_name(self) -> str:
        return self.GAME

    def new_brain(self) -> Brain:
        return Brain(self.GAME, self.senses_name, self.new_network(self.architecture), self.write())

    @classmethod
    def of_brain(cls, brain: Brain) -> Self:
        """The settings that a brain was trained with. Raises InputError unless it suits this task."""
        task = cls.written_in(brain)
        if task.senses_name != brain.senses or task.architecture != brain.network.architecture:
            raise InputError(MISMATCH)
        return task

    @classmethod
    def written_in(cls, brain: Brain) -> Self:
        brain.check_plays(cls.GAME)
        try:
            return cls.of(**brain.settings)
        except InputError as error:
            raise InputError(f"the brain file's settings can't be used: {error}") from None

    def needs_new_brain(self, other: Self) -> list[str]:
        """Which of the differences from `other` a running brain can't take up."""
        return [name for name in self.NEW_BRAIN if getattr(self, name) != getattr(other, name)]

    def check_fits(self, brain: Brain) -> None:
        """Raises InputError unless the brain can play under these settings."""
        if clashes := [
            name for name in self.of_brain(brain).needs_new_brain(self) if name not in ("seed", "gain")
        ]:
            raise InputError(f"this brain was built with another setting for {' and '.join(clashes)}")


T = TypeVar("T", bound=Task)

CLASSIC = {name: kind.default for name, kind in Task.kinds().items() if name != "seed"}
"""The textbook recipe, for comparison: `ArcadeSettings.of(**CLASSIC)`."""


def with_defaults(recipe: Mapping[str, Any]) -> Callable[[type[T]], type[T]]:
    """Declares some of the agent's settings again, with a task's own defaults. It goes under `@dataclass`."""

    def declare(task: type[T]) -> type[T]:
        for name, value in recipe.items():
            kind = replace(Task.kinds()[name], default=Task.accept(name, value))
            setattr(task, name, field(default=kind.default, metadata={"kind": kind}))
            task.__annotations__[name] = type(kind.default)
        return task

    return declare
