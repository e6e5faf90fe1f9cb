"""The Arcade's settings: the maze's, the agent's, and what joins the two."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from qengine.errors import InputError
from qengine.learners.dqn_settings import DQNSettings
from qengine.network.network import Architecture
from qengine.settings import choice, whole
from qengine.worlds.maze.layout import MOVES
from qengine.worlds.maze.rules import MazeSettings
from qengine.worlds.maze.senses import BoardSenses, ScreenSenses, Senses, make_senses

CLASSIC = {
    **{name: kind.default for name, kind in DQNSettings.kinds().items() if name != "seed"},
    "games": 1,
}
"""The textbook recipe, for comparison: `ArcadeSettings.of(**CLASSIC)`."""

RECIPES: dict[str, dict[str, Any]] = {
    "board": {
        "hidden": "128",
        "gain": 0.3,
        "gamma": 0.9,
        "learning_rate": 0.003,
        "final_rate": 0.2,
        "settle_steps": 150_000,
        "games": 8,
        "update_every": 4,
        "explore_steps": 5000,
        "sync_every": 500,
        "memory": 50_000,
    },
}
"""The defaults that each kind of senses brings. All name the same settings."""
RECIPES["compass"] = RECIPES["board"] | {"hidden": "32", "explore_steps": 2000, "settle_steps": 30_000}
RECIPES["screen"] = RECIPES["board"] | {"memory": 20_000, "learning_rate": 0.001}

NEW_BRAIN = ("seed", "senses", "frames", "hidden", "design", "dueling", "noisy", "gain")
"""Settings that take effect only in a new brain. So does `maze`, unless the senses are the compass."""

FILTERS = (8,)
MAX_MEMORY_BYTES = 320_000_000


def _tuned(name: str) -> Any:
    """One of the agent's settings, with the board recipe's value as its default."""
    kind = DQNSettings.kinds()[name]
    default = kind.accept(RECIPES["board"][name])
    return dataclasses.field(default=default, metadata={"kind": dataclasses.replace(kind, default=default)})


@dataclass(frozen=True)
class ArcadeSettings(DQNSettings, MazeSettings):
    senses: str = choice(
        "board",
        {"board": "Board", "compass": "Compass", "screen": "Screen"},
        label="Senses",
        help="What the brain sees: every square, a few facts about each direction, or pictures.",
    )
    frames: int = whole(
        4, 1, 4, label="Frames", help="How many pictures screen senses stack. One alone shows no motion."
    )
    games: int = whole(
        RECIPES["board"]["games"],
        1,
        64,
        label="Games at once",
        help="One pass of the network picks a move in each game, which saves time.",
    )

    hidden: str = _tuned("hidden")
    gain: float = _tuned("gain")
    gamma: float = _tuned("gamma")
    learning_rate: float = _tuned("learning_rate")
    final_rate: float = _tuned("final_rate")
    settle_steps: int = _tuned("settle_steps")
    update_every: int = _tuned("update_every")
    explore_steps: int = _tuned("explore_steps")
    sync_every: int = _tuned("sync_every")
    memory: int = _tuned("memory")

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

    def needs_new_brain(self, other: "ArcadeSettings") -> list[str]:
        """Which of the differences from `other` a running brain can't take up."""
        names = NEW_BRAIN if self.senses == "compass" else (*NEW_BRAIN, "maze")
        return [name for name in names if getattr(self, name) != getattr(other, name)]
