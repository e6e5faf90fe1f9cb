"""The squared loss beside Huber's."""

from qworkshop.components.chart import Chart
from qworkshop.components.layout import Part, stack
from qworkshop.stations.bench.panes import variants
from qworkshop.stations.bench.state import BenchState
from qworkshop.stations.station import Station


def build(station: Station[BenchState]) -> Part:
    chart = Chart("The loss at each gap", "Gap", "Loss", height=220)
    station.on_redraw(lambda: chart.draw(variants.loss_curves(station.state.model)))
    return stack(
        station.knob("loss", help=False),
        station.live(lambda: variants.loss_words(station.state.model)),
        chart,
    )
