"""Moving the frozen copy part of the way."""

from functools import partial

from qworkshop.components.layout import Part, box, row, stack
from qworkshop.components.markup.html import Markup
from qworkshop.components.markup.update_steps import FROZEN, LIVE, TARGET
from qworkshop.stations.bench.model.presses import BLEND
from qworkshop.stations.bench.panes import variants
from qworkshop.stations.bench.state import BenchState
from qworkshop.stations.station import Station


def build(station: Station[BenchState]) -> Part:
    return stack(
        Markup(
            f"<p>A sync copies the whole {LIVE} at once, so the {TARGET} jumps. A soft update moves each of "
            f"the {FROZEN}’s weights only a share τ of the way.</p>"
        ),
        box("columns bench-knobs bench-pair", station.knob("tau"), station.knob("soft")),
        station.live(lambda: variants.soft_update_figures(station.state.model)),
        row(station.button("Soft update", partial(station.state.press, BLEND))),
    )
