"""The drawer of comparisons over many runs."""

from qworkshop.components.chart import Chart
from qworkshop.components.layout import Drawer, Part, columns, grid, stack
from qworkshop.components.markup.html import Markup
from qworkshop.stations.station import Station
from qworkshop.stations.tank.panes.comparison import cards, status
from qworkshop.stations.tank.state import TankState


def drawer(tank: Station[TankState]) -> Drawer:
    """It opens by itself when a link starts a comparison."""
    comparisons = tank.state.comparisons
    made = tank.drawer("Compare over many runs", lambda: _build(tank), "Yours, and the textbook’s")
    tank.on_change(lambda: comparisons.current, lambda: comparisons.current and made.param.update(open=True))
    return made


def _build(tank: Station[TankState]) -> Part:
    state, comparisons = tank.state, tank.state.comparisons

    def made_with() -> dict[str, str]:
        """A textbook's comparison takes only the seed from the page."""
        own, texts = state.settings.study == "own", state.settings.write()
        return texts if own else {name: texts[name] for name in ("study", "seed")}

    charts = [Chart("", "", "", log_x=log_x, run=made_with) for log_x in (False, False, False, True)]
    findings = tank.controls(lambda: status(state))

    def choose(name: str) -> None:
        state.compare(name)
        findings.reveal()

    def lead_to_it() -> None:
        """It waits for the first result, by when the page is drawn."""
        if (comparison := comparisons.current) and comparison.sought and comparison.progress:
            comparison.sought = False
            findings.reveal()

    def draw() -> None:
        free = charts[:]
        for plot in comparisons.current.plots if comparisons.current else ():
            chart = free.pop(-1 if plot.log_x else 0)
            chart.retitle(plot.title)
            chart.label_axes(plot.x_label, plot.y_label)
            chart.draw(plot.marks)
        for chart in charts:
            chart.visible = chart not in free

    tank.on_redraw(lead_to_it)
    tank.on_change(lambda: comparisons.current and (comparisons.current, comparisons.current.seconds), draw)
    return stack(
        Markup(
            '<p class="prose">One run is mostly luck, so these make many. '
            "Here the <b>return</b> of a game (an episode) is its total reward.</p>"
        ),
        tank.controls(lambda: cards(state, choose)),
        grid(
            tank.knob("runs", help=False, label="Runs, for your own"),
            tank.knob("games", help=False, label="Games in each of them"),
        ),
        findings,
        columns(*charts),
    )
