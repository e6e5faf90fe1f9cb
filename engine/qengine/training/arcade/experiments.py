"""The Arcade's experiments, and the comparisons within the DQN family. Each is a race between settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from qengine.training.arcade.settings import ArcadeSettings
from qengine.training.gym_settings import GymSettings
from qengine.training.recipes import BETTING, CART_POLE

RACE_STEPS = {"board": 50_000, "compass": 10_000, "screen": 60_000}
"""Long enough for the defaults to show what they can do, and short enough for a class to wait."""


class Entrant(NamedTuple):
    label: str
    settings: ArcadeSettings | GymSettings
    trained: bool = False
    """Whether it carries on from the shipped brain instead of starting from scratch."""


class Truth(NamedTuple):
    """What is known of the values that a brain predicts."""

    value: float
    label: str
    at_most: bool = False
    """Whether it is only an upper limit."""


@dataclass(frozen=True)
class Experiment:
    title: str
    options: Mapping[str, Mapping[str, Any]]
    """Each entrant's label, and the settings that it changes."""
    common: Mapping[str, Any] = field(default_factory=dict)
    """What every entrant changes. With no `task` among them, the game is the maze."""
    trained: bool = False
    length: int | None = None
    """In steps, if not the usual for its task or senses."""
    judged_by: Literal["score", "overall", "predicted"] = "score"
    """Where the score ends, its mean on the way, or how near the truth the predicted value ends."""
    truth: Truth | None = None

    @property
    def defaults(self) -> ArcadeSettings | GymSettings:
        return GymSettings.of(**self.common) if "task" in self.common else ArcadeSettings.of(**self.common)

    @property
    def steps(self) -> int:
        defaults = self.defaults
        return self.length or (
            defaults.usual_steps if isinstance(defaults, GymSettings) else RACE_STEPS[defaults.senses]
        )

    @property
    def changes(self) -> Mapping[str, Any]:
        """What to apply to a running brain: the first option that isn't the default."""
        defaults = self.defaults
        return next((each for each in self.options.values() if defaults.changed(**each) != defaults), {})

    @property
    def entrants(self) -> list[Entrant]:
        """The defaults come first, under their own label if they are one of the options."""
        defaults = self.defaults
        named = [
            Entrant(label, defaults.changed(**each), self.trained) for label, each in self.options.items()
        ]
        usual = next((each for each in named if each[1:] == (defaults, False)), Entrant("Defaults", defaults))
        return [usual, *(each for each in named if each is not usual)]


def _one(title: str, **changes: Any) -> Experiment:
    return Experiment(title, {title: changes})


def _between(title: str, name: str, labels: Mapping[Any, str], **common: Any) -> Experiment:
    return Experiment(title, {label: {name: value} for value, label in labels.items()}, common)


EXPERIMENTS = {
    "no-frozen": _one("No frozen copy", frozen=False),
    "short-sight": _one("Short sight", gamma=0.3),
    "no-replay": _one("No replay", replay=False),
    "tiny-memory": _one("A tiny memory", memory=100),
    "huge-memory": _one("A huge, stale memory", memory=200_000),
    "huge-steps": _one("Huge steps", learning_rate=0.1),
    "never-explore": _one("Never explore", epsilon=0, explore_steps=0),
    "keep-training": Experiment("Keep training the trained brain", {"The trained brain": {}}, trained=True),
}

FAMILY = {
    "sync": _between("Hard or soft sync", "sync", {"hard": "Hard sync", "soft": "Soft sync"}),
    "double": _between("Plain or Double DQN", "double", {False: "Plain DQN", True: "Double DQN"}),
    "loss": _between("Squared or Huber loss", "loss", {"squared": "Squared loss", "huber": "Huber loss"}),
    "n_step": _between("n-step returns", "n_step", {1: "1 move", 3: "3 moves"}),
    "dueling": _between("A dueling head", "dueling", {False: "Plain head", True: "Dueling head"}),
    "prioritized": _between("Prioritized replay", "prioritized", {False: "Uniform", True: "Prioritized"}),
    "noisy": Experiment(
        "Noisy layers",
        {
            "Random moves": {"noisy": False},
            "Noisy layers": {"noisy": True, "epsilon": 0, "explore_steps": 0},
        },
        {"senses": "compass"},
    ),
    "hidden": _between("Hidden sizes", "hidden", {"8": "8 units", "32": "32 units"}),
    "design": _between(
        "The two designs",
        "design",
        {"state": "State in", "state-move": "State and move in"},
        senses="compass",
    ),
    "frames": Experiment(
        "One frame or four",
        {"1 frame": {"frames": 1}, "4 frames": {"frames": 4}},
        {"senses": "screen", "maze": "loops"},  # Pictures are slow to learn from, so the maze is smaller.
        length=20_000,
    ),
    "senses": _between(
        "The three senses", "senses", {"board": "Board", "compass": "Compass", "screen": "Screen"}
    ),
    "reward": Experiment(
        "A badly chosen reward", {"Each move costs 100": {"move_reward": -100}}, {"senses": "compass"}
    ),
}

ON_TASKS = {
    "pole-frozen": Experiment(
        "Values that run away",
        {"No frozen copy": {"frozen": False}, "Frozen copy": {"frozen": True}},
        {"task": CART_POLE, "n_step": 1},
        length=10_000,
        judged_by="predicted",
        truth=Truth(100, "No value can pass 100", at_most=True),
    ),
    "betting-double": Experiment(
        "Fooled by luck",
        {"Plain DQN": {"double": False}, "Double DQN": {"double": True}},
        {"task": BETTING},
        length=10_000,
        judged_by="predicted",
        truth=Truth(0, "The true value"),
    ),
}

RACES = EXPERIMENTS | FAMILY


class Lesson(NamedTuple):
    """One idea: a race in which its problem really occurs, and races in which it does little or harm."""

    title: str
    shows: str
    elsewhere: tuple[str, ...]


LESSONS = {
    "frozen": Lesson("The frozen copy", "pole-frozen", ("no-frozen",)),
    "double": Lesson("Double DQN", "betting-double", ("double",)),
}
