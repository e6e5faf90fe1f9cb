"""The Arcade station: the first screen, and its drawers."""

from functools import partial

from qworkshop.components.layout import Part, box, card, stack
from qworkshop.components.markup.controls import Press
from qworkshop.components.markup.html import join
from qworkshop.stations.arcade.model.reports import Mode
from qworkshop.stations.arcade.panes import first_screen
from qworkshop.stations.arcade.parts import ArcadeParts
from qworkshop.stations.arcade.state import ArcadeState
from qworkshop.stations.arcade.tries import EXPERT


class Arcade(ArcadeParts):
    keeper_class = ArcadeState

    def layout(self) -> Part:
        state = self.state
        controls = (
            box(
                "row arcade-play",
                self._mode_button("training", "Start training", "Pause", "primary"),
                self.knob("speed", help=False, css_classes=["arcade-speed"]),
            ),
            box(
                "row arcade-more",
                self._mode_button("driving", "Test drive", "End the drive"),
                self.button("Start over", state.start_over),
                self.button("Load trained brain", state.load_trained),
                self.button("Send to Bench", self._send_to_bench),
            ),
            self.live(lambda: join([first_screen.status(state), first_screen.bars_near_board(state)])),
            self.live(self.reminder),
            self.controls(lambda: first_screen.latest_brain(state)),
        )
        results = (
            self.figures,
            self.progress_chart("Score as it learns", height=255),
            self.controls(lambda: first_screen.pins(state)),
            self.live(lambda: self.calm(first_screen.bars(state.report.frame))),
        )
        return stack(
            box("arcade-top", card("", self.board, *controls), card("", *results)),
            self.things_to_try(),
            self.drawer_from("knobs", "Knobs", "Change how it learns, while it runs"),
            self.drawer_from("experiments", "Experiments", "Break it on purpose, and test the folklore"),
            self.races.layout(),
            self.drawer_from("family", "The DQN family", "Later refinements, and whether they help here"),
            self.drawer_from(
                "senses", "Senses and shape", "What it sees, and the network that it thinks with"
            ),
            self.drawer_from(
                "game", "Your own game", "Rewards, the ghost and the maze. Play it yourself, too"
            ),
            self.drawer_from("inside", "Look inside", "Its errors, its memories, and exact reruns"),
            self.drawer_from("saved", "Saved brains", "Download, open or delete what you have trained"),
        )

    async def try_out(self, name: str) -> None:
        if name == EXPERT:
            await self.state.fetch_trained("board")
        self.state.try_out(name)
        self.board.reveal()

    def _mode_button(self, mode: Mode, start: str, stop: str, style: str = "") -> Part:
        toggle = partial(self.state.toggle, mode)
        return self.controls(
            lambda: Press(stop if self.state.mode == mode else start, toggle, mode, style), "changing-button"
        )

    async def _send_to_bench(self) -> None:
        await self.to_bench(*await self.state.worker.call("snapshot"))
