"""Inside the network: its pictures, and one weight's part in the next nudge."""

from typing import TYPE_CHECKING

from qworkshop.components.layout import Part, stack
from qworkshop.components.live import LiveHtml
from qworkshop.stations.bench.model.weights import Inside
from qworkshop.stations.bench.panes.network_picture import network_pictures
from qworkshop.stations.bench.panes.weight_card import layer_moves, weight_card

if TYPE_CHECKING:
    from qworkshop.stations.bench.view import Bench


def build(station: "Bench") -> Part:
    return NetworkDrawer(station).layout()


class NetworkDrawer:
    def __init__(self, station: "Bench") -> None:
        self.station, self.bench = station, station.state
        self.inside = Inside(self.bench)
        self.pick = self.inside.busiest(0)
        # The panes that follow are drawn from what these two leave.
        station.on_redraw(self._look)
        station.on_change(self._subject, self._pick_afresh)
        self._pictures = LiveHtml(on_action=self._repick)
        station.on_change(
            lambda: (self._subject(), self.bench.version, self.pick, station.settings.hiding),
            self._draw_pictures,
        )

    def layout(self) -> Part:
        return stack(
            "<p>The board goes in at the top as a list of numbers, its senses, and the guesses come out at "
            "the bottom. Each dot is a unit. Weights join it to the next layer, and the busiest are drawn as "
            "lines. Tap a dot to pick one of its weights.</p>",
            self._pictures,
            self.station.live(lambda: weight_card(self.inside, self.pick), self._repick),
            self.station.live(lambda: layer_moves(self.inside)),
        )

    def _subject(self) -> object:
        return self.bench.unnudged, self.bench.position, self.bench.settings.move

    def _repick(self, field: str, value: str) -> None:
        self.station.refresh()
        self.pick = self.inside.repick(self.pick, field, value)

    def _look(self) -> None:
        self.inside = Inside(self.bench)

    def _pick_afresh(self) -> None:
        self.pick = self.inside.busiest(0)

    def _draw_pictures(self) -> None:
        self._pictures.html = network_pictures(self.inside, self.pick)
