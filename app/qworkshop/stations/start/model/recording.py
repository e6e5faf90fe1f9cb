"""The run that the build records, which plays until Python has loaded."""

import gzip
import json

from qworkshop.stations.start.model.show import Show
from qworkshop.stations.start.panes.loop import STAGES
from qworkshop.stations.start.settings import StartSettings

STILL = 60
"""The tick that shows to someone who asked for less motion, and from which the recorded stages go on."""


def recording() -> bytes:
    """Gzip of JSON: every tick to the end of the first winning game, and one turn of the loop in stages."""
    show, slowed = Show(StartSettings().seed), Show(StartSettings().seed)
    ticks, stages = [], []
    while not (show.won and show.game.ended):
        show.tick()
        ticks.append(show.frame())
    for _ in range(STILL):
        slowed.tick()
    for _ in STAGES:
        slowed.stage()
        stages.append(slowed.frame())
    return gzip.compress(json.dumps({"ticks": ticks, "stages": stages}, ensure_ascii=False).encode(), mtime=0)
