"""Measures how much of a Four ghosts brain's skill is the route search, for the Four ghosts evidence.

qworkshop train four-ghosts --set plan=unsearched --out unsearched.npz
python tests/record_route_search.py unsearched.npz
"""

import json
import sys

from qengine.network.brain import Brain
from qengine.training.four_ghosts.exam import examine
from qengine.worlds.four_ghosts.senses import SENSE_NAMES
from qworkshop.paths import static_dir
from record_four_ghosts import FINAL_SEEDS, STAGE_SEEDS, add_to_evidence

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


def measure(final, unsearched):
    trained = {"recipe": unsearched.settings, "steps": unsearched.record["steps"]}
    return {
        "trained": trained | examine(unsearched, FINAL_SEEDS).summary(),
        "final_without_likely_room": examine(with_sure_room_twice(final), STAGE_SEEDS).summary(),
    }


if __name__ == "__main__":
    figures = measure(Brain.load(static_dir() / "brains/four-ghosts-final.npz"), Brain.load(sys.argv[1]))
    print(json.dumps(figures, indent=2))
    add_to_evidence(static_dir(), {"without_search": figures})
