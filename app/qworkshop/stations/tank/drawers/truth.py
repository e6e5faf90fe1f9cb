"""The exact values, and how far the learned ones are from them."""

import numpy as np

from qworkshop.components.chart import Chart
from qworkshop.components.layout import Part, stack
from qworkshop.components.live import LiveHtml
from qworkshop.components.markup.html import Markup
from qworkshop.components.markup.marks import Series
from qworkshop.stations.station import Station
from qworkshop.stations.tank.panes.board_card import tables_html, truth_html
from qworkshop.stations.tank.state import TankState

SECONDS_BETWEEN_CHARTS = 0.3
ABOUT = Markup(
    "<p>The true values are solved from the rules. The error is how far off a typical square is "
    "(root mean square, RMS).</p>"
    '<p class="hint">If your homework gets other numbers, its rewards may be paid on leaving a square, as in '
    "Berkeley’s CS188. Choose that in the Worlds drawer.</p>"
)


def build(tank: Station[TankState], board: LiveHtml) -> Part:
    state, drawn_at = tank.state, 0.0
    chart = Chart(
        "Error as it learns",
        "Steps and sweeps",
        "Error (RMS)",
        height=200,
        empty="No exact values.",
        run=tank.run_shown,
    )

    def draw() -> None:
        nonlocal drawn_at
        if state.busy and state.host.now() - drawn_at < SECONDS_BETWEEN_CHARTS:
            return
        drawn_at = state.host.now()
        curves = [np.reshape(each.error_curve(), (-1, 2)).T for each in state.boards]
        named = enumerate(zip(state.settings.board_names(), curves, strict=True), 1)
        chart.draw([Series(name, x, y, f"series-{index}") for index, (name, (x, y)) in named if len(x)])

    def knob(name: str) -> Part:
        def show(value: object) -> None:
            state.change(**{name: value})
            board.reveal()

        return tank.dial(state.settings.kinds()[name], lambda: getattr(state.settings, name), show)

    tank.on_redraw(draw)
    return stack(
        knob("show"),
        knob("numbers"),
        ABOUT,
        tank.live(lambda: truth_html(state)),
        chart,
        tank.drawer("The grid as a table", lambda: tank.live(lambda: tables_html(state))),
    )
