"""Steering by hand, running an exact length, and rewinding."""

from typing import TYPE_CHECKING

from qworkshop.components.knobs import knob
from qworkshop.components.layout import Part, grid, row, stack
from qworkshop.stations.tank.panes.board_card import totals_html
from qworkshop.stations.tank.settings import RunLength
from qworkshop.tuner import Tuner

if TYPE_CHECKING:
    from qworkshop.stations.tank.view import Tank


def build(tank: "Tank") -> Part:
    length = Tuner(RunLength())

    def steer_by_hand() -> None:
        tank.tools.chosen, tank.tools.all_showing = "steer", True
        tank.update.reveal()
        tank.board.reveal(".tank-board")

    def run_exactly() -> None:
        tank.run(length.settings.count, length.settings.unit)
        tank.board.reveal()

    return stack(
        "<p>Make the moves yourself, and watch each update.</p>",
        row(tank.button("Steer by hand", steer_by_hand)),
        "<h3>Run exactly</h3>",
        grid(knob(length, "count", help=False), knob(length, "unit", help=False)),
        row(tank.button("Run", run_exactly), tank.button("Rewind", tank.rewind)),
        '<p class="hint">Rewind goes back to the world, settings and luck that this run began with, '
        "so the same presses give the same numbers.</p>",
        tank.live(lambda: totals_html(tank.state)),
        grid(tank.knob("seed"), tank.knob("time_limit")),
    )
