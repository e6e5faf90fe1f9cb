"""The exact values, and how far the learned ones are from them."""

import time
from typing import TYPE_CHECKING

from qworkshop.components.chart import Chart
from qworkshop.components.layout import Part, stack
from qworkshop.components.markup.marks import Series
from qworkshop.stations.tank.panes.board_card import tables_html, truth_html

if TYPE_CHECKING:
    from qworkshop.stations.tank.view import Tank


SECONDS_BETWEEN_CHARTS = 0.3


def build(tank: "Tank") -> Part:
    chart = Chart(
        "Error as it learns", "Steps and sweeps", "Error (RMS)", height=200, empty="No exact values."
    )
    drawn_at = 0.0

    def draw() -> None:
        nonlocal drawn_at
        if tank.state.job and time.monotonic() - drawn_at < SECONDS_BETWEEN_CHARTS:
            return
        drawn_at = time.monotonic()
        curves = zip(tank.state.settings.board_names(), tank.state.boards, strict=True)
        chart.draw(
            [
                Series(name, [x for x, _ in points], [y for _, y in points], f"series-{index}")
                for index, (name, board) in enumerate(curves, 1)
                if (points := board.error_curve())
            ]
        )

    def table() -> Part:
        return tank.live(lambda: tables_html(tank.state))

    tank.on_redraw(draw)
    return stack(
        tank.knob("show"),
        tank.live(lambda: truth_html(tank.state)),
        chart,
        tank.drawer("The grid as a table", table),
    )
