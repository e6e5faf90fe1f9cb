"""What the Arcade's first screen and its drawers share."""

from collections.abc import Sequence

from panel.viewable import Viewable

from qengine.network.brain import Brain
from qengine.td import Array
from qworkshop.components.layout import Layout, Part
from qworkshop.components.markup.html import Markup, html
from qworkshop.runtime import page
from qworkshop.stations.arcade.panes import first_screen
from qworkshop.stations.arcade.races import Races
from qworkshop.stations.arcade.settings import MAZE
from qworkshop.stations.arcade.state import ArcadeState
from qworkshop.stations.station import Station


class ArcadeParts(Station[ArcadeState]):
    def __init__(self, state: ArcadeState) -> None:
        super().__init__(state)
        self.board = self.live(lambda: self.reminder() + first_screen.board(state), style="arcade-screen")
        self.races = Races(self, self.board.reveal)

    def in_the_maze(self, part: Part, only: bool = True) -> Viewable:
        """Shown only there or, if not `only`, only elsewhere."""
        whole = part if isinstance(part, Viewable) else Layout(part)
        return self.bind(whole, visible=lambda: (self.state.settings.task == MAZE) == only)

    def outside_the_maze(self, part: Part) -> Viewable:
        return self.in_the_maze(part, only=False)

    async def to_bench(self, brain: Brain, frozen: Array, memory: Sequence[object] = ()) -> None:
        (await self.state.host.station("bench")).take_brain(brain, frozen, memory)
        page.go("#bench")


def prose(words: str) -> Markup:
    return html('<p class="prose">{}</p>', words)


def hint(words: str) -> Markup:
    return html('<p class="hint">{}</p>', words)
