"""The Gymnasium tasks that come with a recipe and a trained brain, and the recipe for any other."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from qengine.worlds import betting

CART_POLE, MOUNTAIN_CAR, ACROBOT = "CartPole-v1", "MountainCar-v0", "Acrobot-v1"
BETTING = "QWorkshop/Betting-v0"

GENERAL: dict[str, Any] = {
    "gamma": 0.99,
    "n_step": 5,
    "loss": "squared",
    "gain": 0.5,
    "learning_rate": 0.004,
    "final_rate": 0.1,
    "games": 8,
    "update_every": 8,
    "batch": 64,
    "sync_every": 400,
    "explore_steps": 8000,
    "memory": 50_000,
}
USUAL_STEPS = 100_000


class BuiltIn(NamedTuple):
    title: str
    recipe: Mapping[str, Any]
    """Where its defaults differ from the general ones."""
    steps: int
    """How long the recipe is meant to run."""
    exam_every: int
    pass_mark: float
    random_score: float
    """The mean score of random play."""
    largest_reward: float
    """The size of one move's reward, or of nearly all where they are noisy."""
    time_limit: int
    brain: str
    """The file of its trained brain."""
    speeds: tuple[int, ...] = ()
    """Which of its senses are speeds."""


BUILT_IN = {
    CART_POLE: BuiltIn(
        "CartPole",
        {
            "hidden": "24-24",
            "gain": 1,
            "learning_rate": 0.012,
            "final_rate": 0.03,
            "settle_steps": 40_000,
            "sync_every": 200,
            "epsilon": 0.2,
            "explore_steps": 4000,
            "memory": 20_000,
            "learn_after": 300,
        },
        steps=50_000,
        exam_every=2500,
        pass_mark=475,
        random_score=22,
        largest_reward=1,
        time_limit=500,
        brain="cart-pole.npz",
        speeds=(1, 3),
    ),
    MOUNTAIN_CAR: BuiltIn(
        "MountainCar",
        # Random moves never reach the flag. Every move costs 1, so what hasn't been tried looks best, and
        # with γ so near 1 that goes on driving it to new places.
        {
            "hidden": "32-32",
            "gain": 2,
            "gamma": 0.999,
            "n_step": 16,
            "double": False,
            "learning_rate": 0.03,
            "final_rate": 0.03,
            "settle_steps": 60_000,
            "games": 2,
            "sync_every": 1000,
            "epsilon": 0.01,
            "explore_steps": 0,
            "memory": 10_000,
            "learn_after": 200,
        },
        steps=80_000,
        exam_every=5000,
        pass_mark=-110,
        random_score=-200,
        largest_reward=1,
        time_limit=200,
        brain="mountain-car.npz",
        speeds=(1,),
    ),
    ACROBOT: BuiltIn(
        "Acrobot",
        {
            "hidden": "32-32",
            "gain": 1,
            "gamma": 0.995,
            "learning_rate": 0.016,
            "final_rate": 0.03,
            "settle_steps": 50_000,
            "sync_every": 200,
            "epsilon": 0.1,
            "explore_steps": 0,
        },
        steps=60_000,
        exam_every=5000,
        pass_mark=-100,
        random_score=-499,
        largest_reward=1,
        time_limit=500,
        brain="acrobot.npz",
        speeds=(4, 5),
    ),
    BETTING: BuiltIn(
        "The betting game",
        # A small, slow network averages the luck of many bets, where a quick one would chase it.
        {
            "hidden": "8-8",
            "gain": 0.2,
            "gamma": 0.9,
            "n_step": 1,
            "learning_rate": 0.001,
            "final_rate": 0.05,
            "settle_steps": 30_000,
            "sync_every": 200,
            "epsilon": 0.2,
            "explore_steps": 4000,
        },
        steps=40_000,
        exam_every=2000,
        pass_mark=0,
        random_score=-1.1,
        largest_reward=3,
        time_limit=betting.TIME_LIMIT,
        brain="betting.npz",
    ),
}
