"""The exact values, and how far the learned ones are from them."""

from qworkshop.components.chart import Chart
from qworkshop.components.layout import Part, stack
from qworkshop.components.live import LiveHtml
from qworkshop.components.markup.marks import Series
from qworkshop.stations.station import Station
from qworkshop.stations.tank.panes.board_card import tables_html, truth_html
from qworkshop.stations.tank.state import TankState

SECONDS_BETWEEN_CHARTS = 0.3


def build(tank: Station[TankState], board: LiveHtml) -> Part:
    state, drawn_at = tank.state, 0.0
    chart = Chart(
        "Error as it learns", "Steps and sweeps", "Error (RMS)", height=200, empty="No exact values."
    )

    def draw() -> None:
        nonlocal drawn_at
        if state.busy and state.host.now() - drawn_at < SECONDS_BETWEEN_CHARTS:
            return
        drawn_at = state.host.now()
        curves = zip(state.settings.board_names(), state.boards, strict=True)
        chart.draw(
            [
                Series(name, [x for x, _ in points], [y for _, y in points], f"series-{index}")
                for index, (name, each) in enumerate(curves, 1)
                if (points := each.error_curve())
            ]
        )

    def show(what: str) -> None:
        state.change(show=what)
        board.reveal()

    tank.on_redraw(draw)
    return stack(
        tank.dial(state.settings.kinds()["show"], lambda: state.settings.show, show),
        tank.live(lambda: truth_html(state)),
        chart,
        tank.drawer("The grid as a table", lambda: tank.live(lambda: tables_html(state))),
    )
