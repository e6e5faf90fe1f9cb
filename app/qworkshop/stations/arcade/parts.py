"""What the Arcade's first screen and its drawers share."""

from collections.abc import Sequence

from qengine.network.brain import Brain
from qengine.td import Array
from qworkshop.components.chart import Chart
from qworkshop.components.markup.html import Markup, html
from qworkshop.runtime import page
from qworkshop.stations.arcade.panes import charts, first_screen
from qworkshop.stations.arcade.race_card import RaceCard
from qworkshop.stations.arcade.state import ArcadeState
from qworkshop.stations.station import Station

NO_SCORES = "The scores appear once training starts."


class ArcadeParts(Station[ArcadeState]):
    def __init__(self, state: ArcadeState) -> None:
        super().__init__(state)
        self.races = RaceCard(self)
        self.board = self.live(lambda: self.calm(first_screen.board(state)), style="arcade-screen")
        self.figures = self.live(lambda: first_screen.figures(state), style="arcade-figures")

    def progress_chart(self, title: str, height: int) -> Chart:
        state = self.state
        chart = Chart(title, "Steps", "Points", height=height, empty=NO_SCORES)
        self.on_change(
            lambda: (state.curves, state.saved.pins),
            lambda: chart.draw(charts.progress(state.curves, state.settings, state.saved.pins.values())),
        )
        return chart

    def calm(self, picture: Markup) -> Markup:
        """Gliding pieces are repainted 60 times a second, and Turbo has a better use for the processor."""
        turbo = self.state.mode == "training" and self.state.settings.speed == "turbo"
        return html('<div class="{}">{}</div>', "arcade-calm" * turbo, picture)

    async def to_bench(self, brain: Brain, frozen: Array, memory: Sequence[object] = ()) -> None:
        (await self.state.host.station("bench")).take_brain(brain, frozen, memory)
        page.go("#bench")


def prose(words: str) -> Markup:
    return html('<p class="prose">{}</p>', words)


def hint(words: str) -> Markup:
    return html('<p class="hint">{}</p>', words)
