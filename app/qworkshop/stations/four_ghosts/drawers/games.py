"""Choosing a game, and the games that have finished."""

from qworkshop.components.layout import Part, grid, stack
from qworkshop.stations.four_ghosts.panes.first_screen import finished_games
from qworkshop.stations.four_ghosts.state import FourGhostsState
from qworkshop.stations.station import Station


def build(station: Station[FourGhostsState]) -> Part:
    finished = station.live(lambda: finished_games(station.state.finished))
    return stack(grid(station.knob("seed"), station.knob("again")), finished)
