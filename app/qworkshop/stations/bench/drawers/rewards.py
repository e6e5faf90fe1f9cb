"""What each event pays."""

from qengine.worlds.maze.rules import REWARD_PER_POINT, Rewards
from qworkshop.components.layout import Part, box, stack
from qworkshop.components.markup.html import Markup
from qworkshop.components.markup.update_steps import GUESS, TARGET
from qworkshop.stations.bench.state import BenchState
from qworkshop.stations.station import Station


def build(station: Station[BenchState]) -> Part:
    return stack(
        Markup(
            f"<p>These are in game points, and the brain sees points × {REWARD_PER_POINT}. They affect only "
            f"the Bench. A new reward moves the {TARGET} at once, but the {GUESS} waits for a nudge.</p>"
        ),
        box("columns bench-knobs bench-pair", *map(station.knob, Rewards.kinds())),
    )
