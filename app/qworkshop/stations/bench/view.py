"""The Bench on the page."""

import asyncio
from collections.abc import Sequence
from functools import partial

from qworkshop.components.chart import Chart
from qworkshop.components.controls import Controls
from qworkshop.components.layout import Part, Swap, joined
from qworkshop.components.live import LiveHtml
from qworkshop.components.markup.controls import Group, Piece
from qworkshop.components.markup.maze import read_place
from qworkshop.components.maze_board import MazeBoard
from qworkshop.runtime import page
from qworkshop.stations.bench.drawers import variants
from qworkshop.stations.bench.model.presses import NUDGE, SYNC
from qworkshop.stations.bench.panes.board_card import board, board_choices, outcome, presets
from qworkshop.stations.bench.panes.layout import PANES, framed
from qworkshop.stations.bench.panes.steps import brain_row, one_step, tally
from qworkshop.stations.bench.panes.story import curve, progress, story
from qworkshop.stations.bench.settings import STEPS_TO_REVEAL
from qworkshop.stations.bench.state import BenchState
from qworkshop.stations.bench.tries import TRIES
from qworkshop.stations.station import Station

NUDGES = (("Nudge", 1, "primary"), ("×10", 10, "bench-snug"), ("×100", 100, "bench-snug"))


class Bench(Station[BenchState]):
    keeper_class = BenchState

    def try_out(self, name: str) -> None:
        self.state.try_out(name)
        self._panes[TRIES[name].pane].reveal()

    def layout(self) -> Part:
        state = self.state
        self._piece = "player"
        self._board = MazeBoard(lambda _, at: state.place(self._piece, read_place(at)))
        self._presets, self._choices, self._brain = Controls(), Controls(), Controls()
        self._outcome = LiveHtml()
        self._panes = {name: Controls() for name in (*PANES, "story")}
        self.on_redraw(self._draw_sums)
        self.on_change(self._apart_from_sliders, self._draw_the_rest)
        self._chart: Chart | None = None
        self._chart_place = Swap(visible=False)
        self.on_change(
            lambda: (state.model.version, state.model.curve, state.settings.hiding), self._draw_chart
        )
        parts: dict[str, Sequence[Part]] = {
            "board": [self._presets, self._board, self._choices, self._outcome],
            "brain": [self._brain],
            **{name: [pane] for name, pane in self._panes.items()},
            **{name: [self.knob(name, help=False)] for name in ("frozen", "gamma", "learning_rate")},
            "double": [self.knob("double", help=False, disabled=lambda: not state.settings.frozen)],
            "tally": [self.live(lambda: tally(state.model))],
            "nudges": [
                self.button(label, partial(state.press, NUDGE, times), f"bench-nudge {style}")
                for label, times, style in NUDGES
            ],
            "undo": [
                self.button("Sync the frozen copy", partial(state.press, SYNC)),
                self.button("Undo all", state.undo_all),
            ],
            "chart": [self._chart_place],
            "more": [
                self.things_to_try(),
                self.drawer("Rewards", partial(variants.rewards, self), "What each event pays"),
                self.drawer_from("network", "Inside the network", "Watch the weights move"),
                self.drawer_from("real_games", "Is the guess right?", "Check it against real games"),
                self.drawer("Two kinds of loss", partial(variants.loss, self), "Squared or Huber"),
                self.drawer("Look further ahead", partial(variants.n_step, self), "n-step targets"),
                self.drawer("Sync gently", partial(variants.soft_update, self), "Soft updates"),
            ],
        }
        return joined(framed(parts))

    def _draw_sums(self) -> None:
        state = self.state
        self._worked = state.model.worked("bench")
        self._put_steps("target", "gap")
        self._put("story", progress(state.replayed, state.stop) if state.replaying else story(state.model))

    def _apart_from_sliders(self) -> object:
        """What the rest depends on. A dragged discount or learning rate needn't wait for it."""
        bench = self.state.model
        sliders = {"gamma": bench.settings.gamma == bench.own.gamma, "learning_rate": None}
        return bench.version, vars(bench.settings) | sliders, self._piece

    def _draw_the_rest(self) -> None:
        bench, change = self.state.model, self.state.change
        self._presets.put(presets(bench, change))
        self._board.put(board(bench))
        self._choices.put(board_choices(bench, change, self._piece, self._pick_up))
        self._brain.put(brain_row(bench, self.state.choose_brain, change, self._reveal))
        self._outcome.put(outcome(bench))
        self._put_steps("guess", "look_ahead")

    def _put_steps(self, *names: str) -> None:
        for name in names:
            self._put(name, one_step(self.state.model, PANES.index(name), self._worked, self._reveal))

    def _put(self, name: str, piece: Piece) -> None:
        trying = self.state.trying and TRIES[self.state.trying].pane == name
        self._panes[name].put(Group("", piece, self.reminder() if trying else None))

    def _pick_up(self, piece: str) -> None:
        self._piece = piece

    def _reveal(self, steps: int) -> None:
        self.state.change(reveal=steps)
        if steps < STEPS_TO_REVEAL:
            self._panes[PANES[steps]].reveal("button")

    def _draw_chart(self) -> None:
        marks = curve(self.state.model)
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
