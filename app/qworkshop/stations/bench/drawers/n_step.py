"""Targets that look several moves ahead."""

from qworkshop.components.layout import Part, stack
from qworkshop.components.markup.html import Markup
from qworkshop.components.markup.update_steps import TARGET
from qworkshop.stations.bench.panes import variants
from qworkshop.stations.bench.state import BenchState
from qworkshop.stations.station import Station


def build(station: Station[BenchState]) -> Part:
    return stack(
        Markup(
            f"<p>A {TARGET} can wait for several real rewards before it trusts a value. After your move, the "
            "brain plays on with the moves that it liked best before any nudge.</p>"
        ),
        station.knob("n_step"),
        station.live(lambda: variants.n_step_figures(station.state.model)),
    )
