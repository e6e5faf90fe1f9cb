"""How the brain's skill grew."""

from qworkshop.components.chart import Chart
from qworkshop.components.layout import Part, box, stack
from qworkshop.stations.four_ghosts.state import FourGhostsState
from qworkshop.stations.station import Station


def build(station: Station[FourGhostsState]) -> Part:
    run = station.state.record
    chart = Chart("Score during training", "Decisions (log scale)", "Points", height=320, log_x=True)
    chart.draw(run.marks())
    return stack(run.introduction(), chart, box("columns four-pair", run.practice(), run.brains()))
