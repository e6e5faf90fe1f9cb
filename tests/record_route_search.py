"""Measures how much of a Four ghosts brain's skill is the route search behind its two rooms.

    python tests/record_route_search.py

A sense is taken away by zeroing the weights that leave it. The figures go into the Four ghosts evidence.
"""

import json

from qengine.files import write_atomically
from qengine.network.brain import Brain
from qengine.training.four_ghosts.exam import examine
from qengine.training.four_ghosts.pilot import GAME, SENSES_NAME
from qengine.training.four_ghosts.recipe import Recipe
from qengine.training.four_ghosts.trainer import Trainer
from qengine.worlds.four_ghosts.senses import SENSE_NAMES
from qworkshop.paths import static_dir

SEEDS = range(50)
SHORT_RUN = Recipe(steps=2_000_000)
SURE, LIKELY = (
    [row for row, name in enumerate(SENSE_NAMES) if name.startswith(room)]
    for room in ("Sure room", "Likely room")
)


def with_sure_room_twice(brain):
    """The brain, shown the sure room where it expects the likely one."""
    weights = (brain := brain.copy()).network.dense_layers[0].weights
    weights[SURE] += weights[LIKELY]
    weights[LIKELY] = 0
    return brain


def trained_without(senses):
    trainer = Trainer(SHORT_RUN)
    learner = trainer.agent.learner
    for _ in range(SHORT_RUN.steps // SHORT_RUN.games):
        trainer.play_round()
        for network in (learner.live, learner.frozen):
            network.dense_layers[0].weights[senses] = 0
    return Brain(GAME, SENSES_NAME, learner.live)


def measure(final):
    brains = {
        "short_run": trained_without([]),
        "short_run_without_rooms": trained_without(SURE + LIKELY),
        "final_without_likely_room": with_sure_room_twice(final),
    }
    return {"steps": SHORT_RUN.steps} | {
        name: examine(each, SEEDS).summary() for name, each in brains.items()
    }


if __name__ == "__main__":
    path = static_dir() / "evidence/four-ghosts.json"
    figures = measure(Brain.load(static_dir() / "brains/four-ghosts-final.npz"))
    print(json.dumps(figures, indent=2))
    write_atomically(
        path, json.dumps(json.loads(path.read_bytes()) | {"without_search": figures}).encode() + b"\n"
    )
