"""Inside the network: its picture, and one weight's part in the next nudge."""

from functools import partial

from qworkshop.components.layout import Part, box, stack
from qworkshop.components.live import LiveHtml
from qworkshop.components.markup.controls import choices
from qworkshop.stations.bench.model.weights import Inside, Pick
from qworkshop.stations.bench.panes.network_picture import network_picture
from qworkshop.stations.bench.panes.weight_card import layer_moves, weight_card
from qworkshop.stations.bench.state import BenchState
from qworkshop.stations.station import Station

WAYS = {False: "Forwards →", True: "← Backwards"}


def build(station: Station[BenchState]) -> Part:
    return NetworkDrawer(station).layout()


class NetworkDrawer:
    inside: Inside
    pick: Pick
    backwards = False

    def __init__(self, station: Station[BenchState]) -> None:
        self.station, self.state = station, station.state

    def layout(self) -> Part:
        station, state = self.station, self.state
        # The panes that follow are drawn from what these two leave.
        station.on_redraw(self._look)
        station.on_change(self._subject, lambda: self._choose(self.inside.beside(self.inside.busiest(0), 0)))
        picture = LiveHtml(lambda _, part: self._choose(self.inside.tapped(self.pick, part)))
        station.on_change(
            lambda: (self._subject(), state.model.version, self.pick, self.backwards, state.settings.hiding),
            lambda: picture.put(network_picture(self.inside, self.pick, self.backwards)),
        )
        turn = partial(setattr, self, "backwards")
        return box(
            "bench-inside",
            stack(station.controls(lambda: choices("Direction", WAYS, self.backwards, turn)), picture),
            stack(
                station.controls(lambda: weight_card(self.inside, self.pick, self._choose)),
                station.live(lambda: layer_moves(self.inside)),
            ),
        )

    def _subject(self) -> object:
        return self.state.model.unnudged, self.state.model.position, self.state.model.settings.move

    def _look(self) -> None:
        self.inside = Inside(self.state.model)

    def _choose(self, pick: Pick) -> None:
        self.pick = pick
