"""The Arcade's experiments, and the comparisons within the DQN family. Each is a race between settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from qengine.training.arcade.settings import ArcadeSettings
from qengine.training.gym_settings import GymSettings
from qengine.training.recipes import BETTING, CART_POLE, MOUNTAIN_CAR

RACE_STEPS = {"board": 50_000, "compass": 10_000, "screen": 60_000}
"""Long enough for the defaults to show what they can do, and short enough for a class to wait."""
TASK_STEPS = {CART_POLE: 12_000, MOUNTAIN_CAR: 24_000, BETTING: 10_000}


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
        {"senses": "screen", "frames": 4, "maze": "loops"},  # Pictures are slow, so the maze is smaller.
        length=20_000,
    ),
    "senses": _between(
        "The three senses", "senses", {"board": "Board", "compass": "Compass", "screen": "Screen"}
    ),
    "reward": Experiment(
        "A badly chosen reward", {"Each move costs 100": {"move_reward": -100}}, {"senses": "compass"}
    ),
}


def _on(task: str, title: str, name: str, labels: Mapping[Any, str], **common: Any) -> Experiment:
    """One length for each task, so that races share the run of its recipe."""
    return replace(_between(title, name, labels, task=task, **common), length=TASK_STEPS[task])


def _of_values(race: Experiment, truth: Truth) -> Experiment:
    return replace(race, judged_by="predicted", truth=truth)


FROZEN = {False: "No frozen copy", True: "Frozen copy"}
DOUBLE = {False: "Plain DQN", True: "Double DQN"}
REPLAY = {False: "No replay", True: "Replay"}
LIMIT = {True: "As game over", False: "As cut short"}
WALKING_AWAY = Truth(0, "The true value")

ON_TASKS = {
    "pole-frozen": _of_values(
        _on(
            CART_POLE, "Classic targets", "frozen", FROZEN,
            n_step=1, loss="huber", double=False, learning_rate=0.006, sync_every=400, gain=0.5,
        ),
        Truth(100, "No value can pass 100", at_most=True),
    ),
    "pole-frozen-recipe": _on(CART_POLE, "Five-move targets", "frozen", FROZEN),
    "betting-double": _of_values(
        _on(
            BETTING, "A quick learner", "double", DOUBLE,
            hidden="32", gain=0.5, gamma=0.95, learning_rate=0.01, final_rate=1,
        ),
        WALKING_AWAY,
    ),
    "betting-double-recipe": _of_values(_on(BETTING, "A slow learner", "double", DOUBLE), WALKING_AWAY),
    "pole-replay": _on(CART_POLE, "Moves in a row", "replay", REPLAY),
    "betting-replay": _of_values(_on(BETTING, "Unrelated moves", "replay", REPLAY), WALKING_AWAY),
    "pole-explore": Experiment(
        "Stuck in a rut",
        {"Never exploring": {"epsilon": 0, "explore_steps": 0}, "Exploring": {}},
        {"task": CART_POLE, "games": 1, "learn_after": 0, "update_every": 4, "n_step": 3, "gain": 0.5},
        length=6000,
    ),
    "pole-discount": _on(CART_POLE, "Looking ahead", "gamma", {0.3: "γ = 0.3", 0.99: "γ = 0.99"}),
    "car-n-step": _on(MOUNTAIN_CAR, "A distant flag", "n_step", {1: "1 move", 16: "16 moves"}),
    "pole-limit": _of_values(
        _on(CART_POLE, "25-move games", "limit_is_over", LIMIT, most_moves=25, gamma=0.95),
        Truth(20, "A pole that stays up is worth 20"),
    ),
    "pole-limit-recipe": _on(CART_POLE, "500-move games", "limit_is_over", LIMIT),
    "pole-frames": _on(CART_POLE, "No speeds", "stack", {1: "1 frame", 4: "4 frames"}, speeds=False),
    "pole-linear": _on(CART_POLE, "Raw senses", "hidden", {"none": "Linear Q", "24-24": "Hidden layers"}),
    "compass-linear": _between(
        "Helpful senses", "hidden", {"none": "Linear Q", "32": "A hidden layer"}, senses="compass"
    ),
}  # fmt: skip
"""The races behind the lessons. Each lists its cure last."""

RACES = EXPERIMENTS | FAMILY | ON_TASKS


class Lesson(NamedTuple):
    """One idea: a race in which its problem really occurs, and races in which it does little or harm."""

    title: str
    shows: str
    elsewhere: tuple[str, ...]


LESSONS = {
    "discount": Lesson("The discount", "pole-discount", ("short-sight",)),
    "explore": Lesson("Exploration", "pole-explore", ("never-explore",)),
    "replay": Lesson("Replay", "pole-replay", ("betting-replay",)),
    "frozen": Lesson("The frozen copy", "pole-frozen", ("pole-frozen-recipe", "no-frozen")),
    "double": Lesson("Double DQN", "betting-double", ("betting-double-recipe", "double")),
    "n-step": Lesson("n-step returns", "car-n-step", ("n_step",)),
    "time-limit": Lesson("A time limit is not game over", "pole-limit", ("pole-limit-recipe",)),
    "frames": Lesson("Four frames against one", "pole-frames", ("frames",)),
    "linear": Lesson("Hidden layers", "pole-linear", ("compass-linear",)),
}
