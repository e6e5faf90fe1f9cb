"""Steering by hand, running an exact length, and rewinding."""

from qworkshop.components.layout import Part, grid, row, stack
from qworkshop.components.live import LiveHtml
from qworkshop.components.markup.html import Markup
from qworkshop.stations.station import Station
from qworkshop.stations.tank.panes.board_card import totals_html
from qworkshop.stations.tank.settings import BOXES
from qworkshop.stations.tank.state import TankState


def build(tank: Station[TankState], board: LiveHtml, update: LiveHtml) -> Part:
    state, length = tank.state, {name: BOXES[name].default for name in ("count", "unit")}

    def steer_by_hand() -> None:
        state.tools.choose("steer")
        state.tools.all_showing = True
        update.reveal()
        board.reveal(".tank-board")

    def run_exactly() -> None:
        state.run(**length)
        board.reveal()

    def knob(name: str) -> Part:
        return tank.dial(BOXES[name], lambda: length[name], lambda new: length.update({name: new}))

    return stack(
        Markup("<p>Make the moves yourself, and watch each update.</p>"),
        row(tank.button("Steer by hand", steer_by_hand)),
        Markup("<h3>Run exactly</h3>"),
        grid(*map(knob, length)),
        row(tank.button("Run", run_exactly), tank.button("Rewind", state.rewind)),
        Markup(
            '<p class="hint">Rewind goes back to the world, settings and luck that this run began with, '
            "so the same presses give the same numbers.</p>"
        ),
        tank.live(lambda: totals_html(state)),
        grid(tank.knob("seed"), tank.knob("time_limit")),
    )
