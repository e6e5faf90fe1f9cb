"""What a link to the Arcade carries: the task, the engine's settings, and how the page runs them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias, TypeVar

from qengine.settings import Choice, choice, declared, switch, whole
from qengine.training.arcade.experiments import RACES
from qengine.training.arcade.settings import ArcadeSettings
from qengine.training.gym_settings import GymSettings
from qengine.training.recipes import BUILT_IN
from qengine.training.task import Task
from qworkshop.components.markup.words import brief

T = TypeVar("T", bound=Task)
Recipe: TypeAlias = ArcadeSettings | GymSettings
"""Only what the engine knows, and a brain file may hold."""

MAZE, OWN = "maze", "own"
TASK_TITLES = (
    {MAZE: "The maze"} | {name: task.title for name, task in BUILT_IN.items()} | {OWN: "Your own task"}
)
OWN_RECIPE = {"most_moves": 1000}
"""A first task often has no time limit, and then every exam would hold the page up."""
GYM_ONLY = [name for name in GymSettings.kinds() if name not in (*ArcadeSettings.kinds(), "task")]
MAZE_ONLY = [name for name in ArcadeSettings.kinds() if name not in GymSettings.kinds()]
SHORT_LABELS = {"n_step": "Moves per target", "sync_every": "Steps per sync"}
"""For knobs whose own label would wrap."""


class TaskChoice(Choice):
    """Gymnasium's names have capitals, which a link may lack."""

    def accept(self, value: Any) -> str:
        if not (name := {each.lower(): each for each in self.options}.get(str(value).strip().lower())):
            raise self.refuse(value)
        return name


class RaceChoice(Choice):
    @property
    def allowed(self) -> str:
        return "none, or a recorded race’s name"


def with_gym_settings(settings: type[T]) -> type[T]:
    for name in GYM_ONLY:
        kind = GymSettings.kinds()[name]
        setattr(settings, name, declared(kind))
        settings.__annotations__[name] = type(kind.default)
    return settings


@dataclass(frozen=True)
@with_gym_settings
class ArcadePageSettings(ArcadeSettings):
    """The settings of every task. Those that the task in play lacks stay at their defaults."""

    # fmt: off
    task: str = declared(TaskChoice(
        default=MAZE, options=TASK_TITLES, label="Task",
        help="What it learns. Each task brings its own defaults."))
    speed: str = choice(
        "fast", {"watch": "Watch", "fast": "Fast", "turbo": "Turbo"}, label="Speed",
        help="It changes how soon the run gets somewhere, never where it gets.")
    stop_after: int = whole(
        0, 0, 10_000_000, step=500, log=True, label="Stop after N steps",
        help="Training pauses at exactly N steps, and again at each multiple of N. 0 means never.")
    stop_at_win: bool = switch(
        False, label="Stop at the first win",
        help="Training pauses at the first exam that clears nearly every board, or reaches the pass mark.")
    brain: str = choice(
        "new", {"new": "New", "trained": "Trained"}, label="Brain",
        help="Whether the run starts from a new brain or from the trained one.")
    experiment: str = declared(RaceChoice(
        default="none", options={"none": "None"} | {name: race.title for name, race in RACES.items()},
        label="Experiment", help="Opens this experiment’s card."))
    # fmt: on

    def __post_init__(self) -> None:
        object.__setattr__(self, "task", self.accept("task", self.task))
        for name in self._lacking:
            object.__setattr__(self, name, self.kinds()[name].default)
        super().__post_init__()

    @classmethod
    def preset(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        if given.get("task", MAZE) == MAZE:
            return super().preset(given)
        usual = recipe_of(given["task"])
        return {name: getattr(usual, name) for name in usual.kinds() if name not in ("seed", "task")}

    @cached_property
    def recipe(self) -> Recipe:
        return _recipe_class(self.task)(**_recipe_values(self))

    def with_recipe(self, recipe: Recipe, brain: str = "new") -> "ArcadePageSettings":
        return self.changed(**_recipe_values(recipe) | {"task": task_name(recipe)}, brain=brain)

    def with_default_knobs(self) -> "ArcadePageSettings":
        """Everything that a running brain can take up goes back to its default, apart from the maze."""
        kept = {name: value for name, value in _recipe_values(self).items() if name in self._fixed}
        return self.with_recipe(recipe_of(**kept), self.brain)

    def needs_new_brain(self, other: "ArcadePageSettings") -> list[str]:
        if self.task != other.task:
            return ["task"]
        return self.recipe.needs_new_brain(other.recipe)  # type: ignore[arg-type]

    def write(self) -> dict[str, str]:
        return {name: text for name, text in super().write().items() if name not in self._lacking}

    @property
    def _lacking(self) -> list[str]:
        return GYM_ONLY if self.task == MAZE else MAZE_ONLY

    @property
    def _fixed(self) -> tuple[str, ...]:
        return (*self.recipe.NEW_BRAIN, "maze")


def task_name(settings: Task) -> str:
    return str(getattr(settings, "task", MAZE))


def recipe_of(task: str = MAZE, **values: Any) -> Recipe:
    """A task's defaults, apart from these values."""
    values = OWN_RECIPE | values if task == OWN else values
    return ArcadeSettings.of(**values) if task == MAZE else GymSettings.of(task=task, **values)


def recipe_changes(old: Task, new: Task) -> dict[str, Any]:
    """Between two settings for one task."""
    return {name: value for name, value in _recipe_values(new).items() if value != getattr(old, name)}


def describe(changes: dict[str, Any], most: int = 2) -> str:
    """Changed settings in a few words, under their knobs' labels: “Discount γ: 0.5, Replay: off”."""
    phrases = [_phrase(name, value) for name, value in changes.items()]
    more = f" and {len(phrases) - most} more" if len(phrases) > most else ""
    return ", ".join(phrases[:most]) + more


def describe_unusual(recipe: Recipe) -> str:
    unusual = {name: getattr(recipe, name) for name in recipe.write_briefly() if name != "task"}
    return describe(unusual, most=3) or "Defaults"


def label_of(name: str) -> str:
    """A knob's label, without the textbook's term in brackets."""
    return SHORT_LABELS.get(name) or ArcadePageSettings.kinds()[name].label.partition(" (")[0]


def _recipe_class(task: str) -> type[Recipe]:
    return ArcadeSettings if task == MAZE else GymSettings


def _recipe_values(settings: Task) -> dict[str, Any]:
    return {name: getattr(settings, name) for name in _recipe_class(task_name(settings)).kinds()}


def _phrase(name: str, value: Any) -> str:
    if name == "maze" and "/" in value:
        return "Your own maze"
    said = brief(value, 5) if type(value) in (int, float) else ArcadePageSettings.kinds()[name].say(value)
    return f"{label_of(name)}: {said.partition(':')[0]}"
