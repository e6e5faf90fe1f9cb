"""Inside the network: its pictures, and one weight's part in the next nudge."""

from qworkshop.components.layout import Part, stack
from qworkshop.components.live import LiveHtml
from qworkshop.components.markup.html import html
from qworkshop.stations.bench.model.weights import Inside, Pick
from qworkshop.stations.bench.panes.network_picture import network_pictures
from qworkshop.stations.bench.panes.weight_card import layer_moves, weight_card
from qworkshop.stations.bench.state import BenchState
from qworkshop.stations.station import Station


def build(station: Station[BenchState]) -> Part:
    return NetworkDrawer(station).layout()


class NetworkDrawer:
    inside: Inside
    pick: Pick

    def __init__(self, station: Station[BenchState]) -> None:
        self.station, self.state = station, station.state

    def layout(self) -> Part:
        station, state = self.station, self.state
        # The panes that follow are drawn from what these two leave.
        station.on_redraw(self._look)
        station.on_change(self._subject, lambda: self._choose(self.inside.busiest(0)))
        pictures = LiveHtml(lambda _, dot: self._choose(self.inside.tapped(self.pick, dot)))
        station.on_change(
            lambda: (self._subject(), state.model.version, self.pick, state.settings.hiding),
            lambda: pictures.put(network_pictures(self.inside, self.pick)),
        )
        return stack(
            html(
                "<p>The board goes in at the top as a list of numbers, its senses, and the guesses come out "
                "at the bottom. Each dot is a unit. Weights join it to the next layer, and the busiest are "
                "drawn as lines. Tap a dot to pick one of its weights.</p>"
            ),
            pictures,
            station.controls(lambda: weight_card(self.inside, self.pick, self._choose)),
            station.live(lambda: layer_moves(self.inside)),
        )

    def _subject(self) -> object:
        return self.state.model.unnudged, self.state.model.position, self.state.model.settings.move

    def _look(self) -> None:
        self.inside = Inside(self.state.model)

    def _choose(self, pick: Pick) -> None:
        self.pick = pick
