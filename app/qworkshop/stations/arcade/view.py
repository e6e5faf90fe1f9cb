"""The Arcade station: the first screen, and its drawers."""

from functools import partial
from pkgutil import resolve_name

from qengine.training.exam import EXAM_SEEDS
from qworkshop.components.chart import Chart
from qworkshop.components.layout import Part, Swap, box
from qworkshop.components.markup.controls import Group, Press
from qworkshop.components.markup.html import html
from qworkshop.components.markup.tries import things_to_try
from qworkshop.machine.component import Machine
from qworkshop.stations.arcade.maze.task import REWARDS
from qworkshop.stations.arcade.model.reports import Mode
from qworkshop.stations.arcade.panes import charts, first_screen
from qworkshop.stations.arcade.parts import ArcadeParts, hint
from qworkshop.stations.arcade.settings import MAZE, OWN
from qworkshop.stations.arcade.state import ArcadeState

NO_SCORES = f"It sits an exam now and then: the same {len(EXAM_SEEDS)} games, with no random moves."


class Arcade(ArcadeParts):
    keeper_class = ArcadeState

    def layout(self) -> Part:
        """The run's card stays in view, so that every knob and experiment has the chart beside it."""
        state = self.state
        train = self._mode_button("training", "Start training", "Pause", "primary")
        run = (
            box("row arcade-play", train, self.knob("speed", help=False, css_classes=["arcade-speed"])),
            self.live(lambda: first_screen.figures(state), style="arcade-figures"),
            self._chart(),
            self.live(lambda: first_screen.status(state), style="arcade-words"),
        )
        drive = self._mode_button("driving", "Test drive", "End the drive")
        rewards = (self._slider(name, low=-reach, high=reach) for name, reach in REWARDS.items())
        task = (
            self.knob("task", help=False, css_classes=["arcade-task"]),
            self.in_the_maze(self.live(lambda: html("<h2>Rewards</h2>"), style="arcade-paid")),
            *map(self.in_the_maze, rewards),
            self.outside_the_maze(self.live(lambda: hint(state.task.words["about"]), style="arcade-about")),
            self._slider("gamma"),
        )
        more = (
            self.button("Start over", state.start_over),
            self.bind(self.button("Load trained brain", state.load_trained), visible=lambda: not self._own),
            self.in_the_maze(self.button("Send to Bench", self._send_to_bench, "unprojected")),
            self.controls(lambda: first_screen.pins(state), "arcade-pins unprojected"),
        )
        rest = (
            self.controls(lambda: first_screen.latest_brain(state)),
            self._own_card(),
            self._machine(),
            self.controls(self._things_to_try),
            self.drawer_from("knobs", "Knobs", "Change how it learns"),
            *self.races.parts(),
            self.drawer_from("senses", "Senses and shape", "What it sees and thinks with"),
            self._maze_drawer(),
            self.drawer_from("inside", "Look inside", "Its errors and memories"),
            self.drawer_from("saved", "Saved brains", "Download, open or delete"),
        )
        self.bind(self.board, css_classes=lambda: ["arcade-screen", *["gym"] * (state.settings.task != MAZE)])
        return box(
            "arcade",
            box("card arcade-stage projected", self.board, drive),
            box("card arcade-rewards projected", *task),
            box("card stack arcade-run projected", *run),
            box("row arcade-more projected", *more),
            box("stack arcade-rest", *rest),
        )

    async def try_out(self, name: str) -> None:
        await self.state.fetch_and_try(name)
        self.board.reveal()

    def _things_to_try(self) -> Group | None:
        tries = self.state.tries_here
        return things_to_try(tries, self.state.trying, self.try_out) if tries else None

    def _slider(self, name: str, **reach: float) -> Part:
        return self.knob(name, False, "", css_classes=["arcade-reward", name], **reach)

    @property
    def _own(self) -> bool:
        return self.state.settings.task == OWN

    def _own_card(self) -> Swap:
        """It is built when that task is first chosen."""
        place = self.bind(Swap(css_classes=["own-place"]), visible=lambda: self._own)

        def fill() -> None:
            if self._own and place.content is None:
                place.put(resolve_name("qworkshop.stations.arcade.own.card:build")(self))

        self.on_redraw(fill)
        return place

    def _maze_drawer(self) -> Part:
        drawer = self.drawer_from("game", "Your own game", "Draw a maze, or play")
        self.in_the_maze(drawer)
        return self.bind(drawer, open=lambda: drawer.open and drawer.visible)

    def _machine(self) -> Part:
        state = self.state
        machine = Machine()
        self.on_change(lambda: state.machine, lambda: setattr(machine, "frame", first_screen.machine(state)))
        code = self.show_code(lambda: first_screen.code(state.settings))
        return box(
            "card stack arcade-machine",
            box("row level", html("<h2>How it learns: DQN</h2>"), code),
            self.bind(machine, running=lambda: state.mode == "training" and not state.flat_out),
        )

    def _chart(self) -> Chart:
        state = self.state
        chart = Chart("Score as it learns", "Steps", "Points", empty=NO_SCORES, run=self.run_shown)
        chart.css_classes = ["arcade-chart"]
        self.on_change(
            lambda: (state.curves, state.saved.pins, state.settings.task),
            lambda: chart.draw(
                charts.progress(state.curves, state.settings.recipe, state.saved.pins_of(state.settings.task))
            ),
        )
        return chart

    def _mode_button(self, mode: Mode, start: str, stop: str, style: str = "") -> Part:
        toggle = partial(self.state.toggle, mode)
        return self.controls(
            lambda: Press(stop if self.state.mode == mode else start, toggle, mode, style), "changing-button"
        )

    async def _send_to_bench(self) -> None:
        await self.to_bench(*await self.state.worker.call("snapshot"))
