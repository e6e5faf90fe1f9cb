"""The front page's link, and the recipe of its run."""

from dataclasses import dataclass

from qengine.settings import Settings
from qengine.training.arcade.settings import ArcadeSettings
from qworkshop.stations.declarations import like

RECIPE = {
    "senses": "compass",
    "double": False,
    "hidden": "16",
    "games": 1,
    "update_every": 1,
    "learn_after": 0,
    "memory": 1000,
    "sync_every": 100,
    "epsilon": 0.05,
    "settle_steps": 4000,
}
"""Plain DQN with one game and one update a move, as the loop says, and small enough to be drawn whole."""
EXAM_EVERY = 200


@dataclass(frozen=True)
class StartSettings(Settings):
    seed: int = like(ArcadeSettings, "seed")
