"""The Arcade's settings: the small maze as a task."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Self

from qengine.errors import InputError
from qengine.network.architecture import Architecture
from qengine.network.brain import Brain
from qengine.settings import choice, whole
from qengine.training.task import CLASSIC as CLASSIC
from qengine.training.task import Task, with_defaults
from qengine.worlds.maze.batch import MazeGames
from qengine.worlds.maze.layout import MOVES
from qengine.worlds.maze.rules import MazeSettings, time_limit
from qengine.worlds.maze.senses import BoardSenses, ScreenSenses, Senses, make_senses

BOARD_RECIPE: dict[str, Any] = {
    "hidden": "256",
    "gain": 0.1,
    "gamma": 0.9,
    "loss": "squared",
    "learning_rate": 0.003,
    "final_rate": 0.15,
    "settle_steps": 45_000,
    "games": 16,
    "update_every": 6,
    "epsilon": 0.01,
    "explore_steps": 5000,
    "sync_every": 500,
    "memory": 20_000,
    "learn_after": 1000,
    "prioritized": True,
}

_BOARD = {**BOARD_RECIPE, "double": True, "frames": 4}
RECIPES = {
    "board": _BOARD,
    "compass": {
        **_BOARD,
        "hidden": "32",
        "gain": 0.5,
        "learning_rate": 0.005,
        "settle_steps": 8000,
        "games": 8,
        "update_every": 4,
        "epsilon": 0.02,
        "explore_steps": 1000,
        "sync_every": 200,
        "learn_after": 300,
        "prioritized": False,
    },
    "screen": {
        **_BOARD,
        "hidden": "128",
        "gain": 1,
        "gamma": 0.8,
        "learning_rate": 0.004,
        "sync_every": 1000,
        # A pass over pictures is slow, so there are fewer updates, each with fewer passes and pictures.
        "update_every": 16,
        "double": False,
        "frames": 2,
    },
}
"""The defaults that each kind of senses brings."""

USUAL_STEPS = {"board": 200_000, "compass": 30_000, "screen": 300_000}

FILTERS = (8,)
MAX_MEMORY_BYTES = 320_000_000


@dataclass(frozen=True)
@with_defaults(BOARD_RECIPE)
class ArcadeSettings(Task, MazeSettings):
    GAME = "arcade"
    NEW_BRAIN = (*Task.NEW_BRAIN, "senses", "frames")
    """So does `maze`, unless the senses are the compass."""

    senses: str = choice(
        "board",
        {"board": "Board", "compass": "Compass", "screen": "Screen"},
        label="Senses",
        help="What the brain sees: every square, a few facts about each direction, or pictures.",
    )
    frames: int = whole(
        4, 1, 4, label="Frames", help="How many pictures screen senses stack. One alone shows no motion."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.senses == "screen" and self.design != "state":
            raise InputError("screen senses need the design with a value for each move")
        if self.senses != "compass" and self.memory > (most := MAX_MEMORY_BYTES // (2 * self.eyes.size)):
            raise InputError(f"with {self.senses} senses in this maze, at most {most:,} memories fit")

    @classmethod
    def preset(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        return dict(RECIPES[given["senses"]]) if "senses" in given else {}

    @property
    def eyes(self) -> Senses:
        """Call this with a list of positions to get what the brain sees."""
        return make_senses(self.senses, self.layout, self.frames)

    @property
    def architecture(self) -> Architecture:
        eyes = self.eyes
        if isinstance(eyes, ScreenSenses):
            return self.network_for(eyes.size, len(MOVES), picture=eyes.picture, filters=FILTERS)
        if isinstance(eyes, BoardSenses):
            return self.network_for(eyes.size, len(MOVES), one_hot=(3, self.layout.size))
        return self.network_for(eyes.size, len(MOVES))

    @property
    def senses_name(self) -> str:
        return self.senses

    @property
    def time_limit(self) -> int:
        return time_limit(self.layout)

    def practice_games(self, steps: int) -> MazeGames:
        return MazeGames(self, self.eyes, self.gamma, [Random(f"practice {self.seed} {steps}")] * self.games)

    def exam_games(self, seeds: Sequence[int]) -> MazeGames:
        return MazeGames(self, self.eyes, self.gamma, seeds)

    def needs_new_brain(self, other: Self) -> list[str]:
        return super().needs_new_brain(other) + ["maze"] * self._is_lost_in(other.maze)

    def check_fits(self, brain: Brain) -> None:
        if (own := self.of_brain(brain))._is_lost_in(self.maze):
            raise InputError(
                f"this brain learned another maze, and its {own.senses} senses are tied to that maze's "
                "squares: only a compass brain can move"
            )
        super().check_fits(brain)

    def _is_lost_in(self, maze: str) -> bool:
        return self.senses != "compass" and maze != self.maze
