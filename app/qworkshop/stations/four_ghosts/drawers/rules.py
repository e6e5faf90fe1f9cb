"""The rules, and this level's figures."""

from qworkshop.components.layout import Part, stack
from qworkshop.stations.four_ghosts.panes.rules import rules, this_level
from qworkshop.stations.four_ghosts.state import FourGhostsState
from qworkshop.stations.station import Station


def build(station: Station[FourGhostsState]) -> Part:
    return stack(station.live(lambda: this_level(station.state.report.game.level)), rules())
