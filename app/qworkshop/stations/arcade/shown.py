"""What the page asks of a task. It never plays one, so it never needs Gymnasium."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from qengine.network.architecture import Architecture
from qengine.network.brain import GYMNASIUM, Brain
from qengine.training.arcade.memories import Memory
from qengine.training.task import Task
from qworkshop.components.markup.html import Markup
from qworkshop.components.markup.marks import Level
from qworkshop.stations.arcade.gym.task import GymFrame, ShownGym
from qworkshop.stations.arcade.maze.frame import MazeFrame
from qworkshop.stations.arcade.maze.task import ShownMaze
from qworkshop.stations.arcade.own.shown import ShownOwn
from qworkshop.stations.arcade.settings import MAZE, OWN, Recipe, task_name

Frame: TypeAlias = MazeFrame | GymFrame
"""The game on show, and what the brain makes of it. Each has a `score`, `moves` and an `outcome`."""


class ShownTask(Protocol):
    """It is made from a recipe of its own kind, and is given only its own kind of frame."""

    @property
    def rules(self) -> Collection[str]:
        """The settings that change the exam itself."""

    @property
    def title(self) -> str:
        """What a saved brain is called after."""

    @property
    def trained_brain(self) -> str:
        """The file's path in the site."""

    @property
    def random_score(self) -> float | None: ...

    @property
    def truth(self) -> Level | None:
        """What is known of the true values."""

    @property
    def words(self) -> Mapping[str, str]:
        """What differs in the sentences that all tasks share. Each ending is under its outcome."""

    def has_won(self, score: float, cleared: float) -> bool:
        """From an exam's figures."""

    def check_fits(self, brain: Brain) -> None: ...
    def opening(self) -> Frame: ...
    def architecture(self, frame: Any) -> Architecture: ...

    def signs(self, frame: Any) -> Sequence[str]:
        """A character or two for each move."""

    def board(self, frame: Any, title: str) -> Markup: ...
    def senses(self, frame: Any) -> Markup: ...

    def remembered(self, frame: Any, memory: Memory) -> tuple[Markup, Markup, str]:
        """Pictures of before and after, and what came of the move."""


def shown_task(settings: Any) -> ShownTask:
    """From a recipe, or from the page's settings."""
    recipe: Task = getattr(settings, "recipe", settings)
    kind: Any = {MAZE: ShownMaze, OWN: ShownOwn}.get(task_name(recipe), ShownGym)
    shown: ShownTask = kind(recipe)
    return shown


def recipe_in(brain: Brain) -> Recipe:
    """The settings that a brain was trained with. Raises InputError unless it suits the Arcade."""
    return (ShownGym if brain.game == GYMNASIUM else ShownMaze).recipe_in(brain)
