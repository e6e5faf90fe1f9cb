"""How a Four ghosts brain is trained."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from qengine.network.architecture import Architecture
from qengine.settings import Settings, any_seed, choice, number, switch, whole
from qengine.worlds.four_ghosts.game import DOT_POINTS
from qengine.worlds.four_ghosts.moves import GAMMA_FRAMES, Rewards
from qengine.worlds.four_ghosts.senses import SCALE, SENSES

QUICK = {
    "steps": 160_000,
    "life_reward": -30,
    "n_step": 5,
    "width": 64,
    "layers": 1,
    "learning_rate": 0.005,
    "final_rate": 0.02,
    "batch": 128,
    "games": 32,
    "updates": 2,
    "memory": 40_000,
    "sync_every": 100,
    "epsilon_most": 0.07,
    "epsilon_least": 0.003,
    "latest_start": 14,
    "validation_games": 10,
}
"""For the page, where a decision costs far more than learning from it."""
UNSEARCHED = {
    "search": False,
    "steps": 20_000_000,
    "life_reward": -8,
    "gamma": 0.96,
    "n_step": 4,
    "learning_rate": 0.001,
    "batch": 256,
    "memory": 500_000,
    "epsilon_most": 0.1,
    "epsilon_least": 0.001,
    "latest_start": 8,
}
"""A brain without the route search can't be as safe, and does better for being bolder."""
PLANS: dict[str, dict[str, Any]] = {"full": {}, "quick": QUICK, "unsearched": UNSEARCHED}


@dataclass(frozen=True)
class Recipe(Settings):
    plan: str = choice(
        "full",
        {name: name.capitalize() for name in PLANS},
        label="Plan",
        help="Brings other defaults: the page’s, or the best found without the route search.",
    )
    seed: int = any_seed(0, help="Fixes the starting weights and every game.")
    steps: int = whole(45_000_000, 1, 10**11, label="Decisions", help="How long to train, across all games.")
    search: bool = switch(
        True, label="Route search", help="Without it, the brain senses nothing of its room to run."
    )

    point_reward: float = number(
        0.1, 0.001, 10, label="Reward for points", help="A move earns this × the square root of its points."
    )
    life_reward: float = number(
        -100, -1000, 0, label="Reward for a lost life", help="Losing a life also ends the target."
    )
    hunger_reward: float = number(
        -0.008,
        -10,
        0,
        label="Reward for going hungry",
        help="Each second, for each second since the last dot.",
    )
    gamma: float = number(
        0.975, 0, 0.999, label="Discount γ", help="What the future counts for, per 8 frames."
    )
    n_step: int = whole(8, 1, 50, label="Steps in a target", help="Real rewards before the next value.")

    width: int = whole(128, 4, 512, label="Units in a layer", help="The size of each hidden layer.")
    layers: int = whole(2, 1, 4, label="Hidden layers", help="One network scores each open direction.")
    loss: str = choice(
        "squared",
        {"squared": "Squared", "huber": "Huber"},
        label="Loss",
        help="Huber’s loss plays down rare big gaps, and here those are the lost lives.",
    )
    learning_rate: float = number(
        0.0007, 1e-6, 0.1, log=True, label="Learning rate", help="Adam’s step at the start."
    )
    final_rate: float = number(
        0.01, 0, 1, label="Final rate", help="The learning rate falls evenly to this share of itself."
    )
    batch: int = whole(512, 1, 8192, label="Batch", help="Memories in each update.")
    games: int = whole(256, 1, 4096, label="Games at once", help="Each makes one decision in a round.")
    updates: int = whole(1, 1, 4096, label="Updates in a round", help="At most one for each game.")
    memory: int = whole(1_000_000, 100, 5_000_000, label="Memory", help="How many recent decisions are kept.")
    sync_every: int = whole(250, 1, 100_000, label="Frozen copy", help="Updates between copies.")

    epsilon_most: float = number(
        0.01, 1e-6, 1, log=True, label="Most exploration ε", help="The first game’s share of random moves."
    )
    epsilon_least: float = number(
        0.0001, 1e-6, 1, log=True, label="Least exploration ε", help="The last game’s. The rest lie between."
    )
    late_starts: float = number(
        0.75, 0, 1, label="Late starts", help="The share of practice games that start on a random level."
    )
    latest_start: int = whole(28, 1, 255, label="Latest start", help="The highest of those levels.")
    validation_games: int = whole(
        40, 1, 1000, label="Validation games", help="Played now and then, to pick the brain to keep."
    )

    @classmethod
    def preset(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        return PLANS[given.get("plan", "full")]

    @property
    def rewards(self) -> Rewards:
        return Rewards(self.point_reward, self.life_reward, self.hunger_reward, self.gamma)

    @property
    def reward_words(self) -> str:
        words = (
            f"A move earns {self.point_reward:g} × the square root of its points, so a dot is worth "
            f"{self.point_reward * DOT_POINTS**0.5:.2f}. A lost life earns {self.life_reward:g}, and each "
            f"second earns {self.hunger_reward:g} for every second since the last dot. "
            f"The future is discounted by {self.gamma:g} for every {GAMMA_FRAMES} frames."
        )
        return words.replace("-", "−")

    @property
    def architecture(self) -> Architecture:
        return Architecture(SENSES, 4, (self.width,) * self.layers, design="move", scale=SCALE)
