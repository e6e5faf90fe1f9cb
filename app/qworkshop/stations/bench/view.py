"""The Bench on the page."""

import asyncio
import math
from collections.abc import Sequence
from functools import partial

from qengine.errors import InputError
from qengine.network.brain import Brain
from qengine.td import Array
from qengine.training.arcade.brains import GAME
from qengine.worlds.maze.rules import MazeStep
from qworkshop.components.chart import Chart
from qworkshop.components.layout import Part, Swap, joined
from qworkshop.components.markup.maze import read_place
from qworkshop.components.maze_board import MazeBoard
from qworkshop.runtime import page
from qworkshop.runtime.router import router
from qworkshop.stations.bench.model.from_arcade import ArcadeBrain
from qworkshop.stations.bench.model.history import SYNC
from qworkshop.stations.bench.model.positions import place, write_position
from qworkshop.stations.bench.panes.board_card import board_card
from qworkshop.stations.bench.panes.layout import PANES, framed
from qworkshop.stations.bench.panes.steps import brain_row, four_steps, tally
from qworkshop.stations.bench.panes.story import curve, story
from qworkshop.stations.bench.settings import STEPS_TO_REVEAL, BenchSettings
from qworkshop.stations.bench.state import TRAINED_BRAIN, BenchState
from qworkshop.stations.bench.tries import TRIES, set_up
from qworkshop.stations.station import Arrival, Station, report_link_problems

NUDGES = {"Nudge": 1, "×10": 10, "×100": 100}
PATIENCE = 0.25
"""Seconds of nudging between redraws, for a brain from the Arcade."""


class Bench(Station[BenchSettings]):
    settings_class = BenchSettings
    tries = TRIES

    async def load(self, arrival: Arrival[BenchSettings]) -> None:
        self.state = BenchState(Brain.from_bytes(await page.fetch(TRAINED_BRAIN), GAME))
        self._working: asyncio.Task[None] | None = None
        self._piece = "player"
        self._chart: Chart | None = None
        if arrival.named:
            await self.follow(arrival)

    async def follow(self, arrival: Arrival[BenchSettings]) -> None:
        if arrival.settings.brain == "arcade" and not self.state.from_arcade:
            self.state.from_arcade = await _ask_the_arcade()
        self._pace(arrival.settings)
        report_link_problems(self.state.open(arrival.settings))
        self._keep_up()

    @property
    def replaying(self) -> bool:
        return bool(self.state.queue)

    async def try_out(self, name: str) -> None:
        self._pace(BenchSettings())
        set_up(self.state, name)
        self._keep_up()
        self._panes[TRIES[name].pane].reveal()

    def retune(self, old: BenchSettings, new: BenchSettings) -> None:
        if new.brain == "fresh" and new.seed != self.state.settings.seed:
            self.state.switch(seed=new.seed)
        elif new != self.state.settings:
            self.state.change(new)
        self._keep_up()

    def take_brain(self, brain: Brain, frozen: Array, memory: Sequence[MazeStep] = ()) -> None:
        """The Arcade hands over its brain, its frozen copy's parameters and perhaps one of its memories."""
        from_arcade = ArcadeBrain.of(brain, frozen, memory)
        self._borrow(from_arcade, reveal=STEPS_TO_REVEAL, **from_arcade.settings())

    def layout(self) -> Part:
        self._steps: dict[str, str] = {}
        self.on_redraw(self._work_out_steps)
        self._panes = {
            name: self.live(partial(self._pane_html, name), self.act) for name in (*PANES, "story")
        }
        self._chart_place = Swap(visible=False)
        self.on_change(
            lambda: (self.state.version, len(self.state.curve), self.settings.reveal), self._draw_chart
        )
        double = self.bind(self.knob("double", help=False), disabled=lambda: not self.settings.frozen)
        parts: dict[str, Sequence[Part]] = {
            "board": [self.live(lambda: board_card(self.state, self._piece), self.act, MazeBoard)],
            "brain": [self.live(lambda: brain_row(self.state), self.act)],
            **{name: [pane] for name, pane in self._panes.items()},
            **{name: [self.knob(name, help=False)] for name in ("frozen", "gamma", "learning_rate")},
            "double": [double],
            "tally": [self.live(lambda: tally(self.state))],
            "nudges": [
                self.button(
                    label,
                    partial(self.do, times),
                    "bench-nudge " + ("primary" if times == 1 else "bench-snug"),
                )
                for label, times in NUDGES.items()
            ],
            "undo": [
                self.button("Sync the frozen copy", partial(self.do, SYNC)),
                self.button("Undo all", self._undo),
            ],
            "chart": [self._chart_place],
            "more": [
                self.things_to_try(),
                self.drawer_from("rewards", "Rewards", "What each event pays"),
                self.drawer_from("network", "Inside the network", "Watch the weights move"),
                self.drawer_from("real_games", "Is the guess right?", "Check it against real games"),
                self.drawer_from("loss", "Two kinds of loss", "Squared or Huber"),
                self.drawer_from("n_step", "Look further ahead", "n-step targets"),
                self.drawer_from("soft_update", "Sync gently", "Soft updates"),
            ],
        }
        return joined(framed(parts))

    def do(self, what: int | str) -> None:
        self.tuner.change(reveal=STEPS_TO_REVEAL)
        self._pace(self.settings)
        self.state.do(what)
        self._keep_up()

    def _undo(self) -> None:
        self.trying = ""
        self.state.undo()
        self._keep_up()

    def act(self, name: str, value: str) -> object:
        bench = self.state
        if name in ("position", "square", "brain"):
            self.trying = ""
        if name == "piece":
            self._piece = value
        elif name == "square":
            placed = place(bench.maze, bench.position, self._piece, bench.maze.square_at[read_place(value)])
            self.tuner.change(position=write_position(placed))
        elif name == "position":
            self.tuner.change(position=value, **BenchSettings.preset({"position": value}))
        elif (name, value) == ("brain", "arcade"):
            return self._choose_the_arcades()
        elif name == "brain" and value != self.settings.brain:
            bench.switch(brain=value)
            self._keep_up()
        elif name == "reveal" and int(value) < STEPS_TO_REVEAL:
            self.tuner.change(reveal=value, overlay="none")
            self._panes[PANES[int(value)]].reveal("button")
        else:
            self.tuner.change(**{name: value})
        return None

    def _keep_up(self) -> None:
        """Makes the knobs and the address say what the Bench now holds."""
        if (nudges := self.state.link_to_presses() or "") != self.state.settings.nudges:
            self.state.settings = self.state.settings.changed(nudges=nudges)
        self.tuner.replace(self.state.settings)
        self.refresh()
        if self.state.queue and (not self._working or self._working.done()):
            self._working = page.start(self._work_through_queue())

    def _pace(self, settings: BenchSettings) -> None:
        """The Bench's own brains are small, so their nudges are done at once. The Arcade's may be huge."""
        self.state.queue.patience = PATIENCE if settings.brain == "arcade" else math.inf

    async def _work_through_queue(self) -> None:
        while self.state.queue:
            await asyncio.sleep(0.01)
            self.state.queue.work()
            self._keep_up()

    async def _choose_the_arcades(self) -> None:
        if not (from_arcade := await _ask_the_arcade()):
            raise InputError(
                "the Arcade has no brain of yours yet. Train one there, then come back and choose it"
            )
        self._borrow(from_arcade)

    def _borrow(self, from_arcade: ArcadeBrain, **changes: object) -> None:
        rate, self.trying = self.settings.learning_rate, ""
        self.state.borrow(from_arcade, **changes)
        self._keep_up()
        if self.settings.learning_rate != rate:
            page.notify("The learning rate was lowered, as nudges would have overshot with this brain.")

    def _work_out_steps(self) -> None:
        self._steps = dict(zip(PANES, four_steps(self.state, self.state.worked("bench")), strict=True))

    def _pane_html(self, name: str) -> str:
        html = story(self.state) if name == "story" else self._steps[name]
        return html + self.reminder() if self.trying and TRIES[self.trying].pane == name else html

    def _draw_chart(self) -> None:
        marks = curve(self.state)
        if self._chart:
            self._chart.draw(marks)
        elif marks:
            page.start(self._build_chart())

    async def _build_chart(self) -> None:
        """This takes a while, so it waits for the first nudge, and then for that nudge's numbers to show."""
        await asyncio.sleep(0.05)
        if not self._chart:
            self._chart = Chart(
                "Guess and target", "Nudges", "Value", height=220, whole_x=True, empty="No nudges to show."
            )
            self._draw_chart()
            self._chart_place.put(self._chart)
            self._chart_place.visible = True


async def _ask_the_arcade() -> ArcadeBrain | None:
    lent = await (await router.station("arcade")).brain_for_bench()
    return ArcadeBrain.of(*lent) if lent else None
