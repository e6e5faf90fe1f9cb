"""The Bench on the page."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Any

from qengine.worlds.maze.rules import Rewards
from qworkshop.components.chart import Chart
from qworkshop.components.controls import Controls
from qworkshop.components.layout import Part, Swap, joined
from qworkshop.components.live import LiveHtml
from qworkshop.components.markup.controls import Group, Piece, Press
from qworkshop.components.markup.maze import read_place
from qworkshop.components.markup.tries import things_to_try
from qworkshop.components.maze_board import MazeBoard
from qworkshop.runtime import page
from qworkshop.stations.bench.drawers import variants
from qworkshop.stations.bench.model.presses import NUDGE
from qworkshop.stations.bench.panes.board_card import board, board_tools, outcome
from qworkshop.stations.bench.panes.layout import PANES, framed
from qworkshop.stations.bench.panes.refinements import NAMES, refinements, that_matter
from qworkshop.stations.bench.panes.steps import about_the_brain, brain_row, one_step
from qworkshop.stations.bench.panes.story import curve, progress, story
from qworkshop.stations.bench.settings import STEPS_TO_REVEAL
from qworkshop.stations.bench.state import BenchState
from qworkshop.stations.bench.tries import TRIES
from qworkshop.stations.station import Station

NUDGES = (("Nudge", 1, "primary"), ("×10", 10, "bench-snug"), ("×100", 100, "bench-snug"))
SLIDERS = dict.fromkeys(["gamma", "learning_rate", *Rewards.kinds()])


class Bench(Station[BenchState]):
    keeper_class = BenchState

    def try_out(self, name: str) -> None:
        self.state.try_out(name)
        self._panes[TRIES[name].pane].reveal()

    def layout(self) -> Part:
        state = self.state
        self._piece = "player"
        self._met: set[str] = set()
        """The refinements on show. One stays once met, or its switch could vanish under a finger."""
        self._board = MazeBoard(lambda _, at: state.place(self._piece, read_place(at)))
        self._outcome = LiveHtml()
        self._panes = {name: Controls(css_classes=["bench-pane"]) for name in PANES}
        self._panes |= {name: Controls() for name in ("tools", "story", "brain", "refinements")}
        self._links, self._tries = Controls(), Controls()
        self._chart: Chart | None = None
        self._chart_place = Swap(visible=False)
        self._loss_drawer = self.drawer("Two kinds of loss", partial(variants.loss, self))
        # A dragged slider waits only for the sums, and for whatever else it has really changed.
        self.on_redraw(self._draw_sums)
        self.on_change(self._apart_from_sliders, self._draw_the_rest)
        self.on_change(
            lambda: (
                state.model.effect,
                state.model.version,
                state.replaying,
                state.trying,
                state.settings.hiding,
            ),
            self._draw_story,
        )
        self.on_change(lambda: (self._apart_from_sliders(), self._refinements()), self._draw_refinements)
        self.on_change(
            lambda: (state.settings.brain, about_the_brain(state.model)),
            lambda: self._put("brain", brain_row(state.model, state.choose_brain, state.change)),
        )
        self.on_change(
            lambda: (state.model.version, state.model.curve, state.settings.hiding), self._draw_chart
        )
        discount = self.knob("gamma", help=False, css_classes=["bench-slider"])
        parts: dict[str, Sequence[Part]] = {
            **{name: [pane] for name, pane in self._panes.items()},
            "board": [self._board],
            "outcome": [self._outcome],
            "sliders": [*variants.reward_sliders(self, earned=True), discount],
            "nudges": [
                self.button(label, partial(state.press, NUDGE, times), f"bench-nudge {style}")
                for label, times, style in NUDGES
            ],
            "links": [self._links, self.show_code(self._code)],
            "learning_rate": [
                self.bind(self.knob("learning_rate", help=False), visible=lambda: "rate" in self._met)
            ],
            "chart": [self._chart_place],
            "more": [
                self._tries,
                self.drawer_from("network", "Inside the network", "Watch the weights move"),
                self.drawer_from("real_games", "Is the guess right?", "Check it against real games"),
                self.drawer("Rewards", partial(variants.rewards, self)),
                self._loss_drawer,
                self.drawer("Look further ahead", partial(variants.n_step, self), "n-step targets"),
                self.drawer("Sync gently", partial(variants.soft_update, self), "Soft updates"),
            ],
        }
        return joined(framed(parts))

    def _draw_sums(self) -> None:
        self._worked = self.state.model.worked("bench")
        self._met |= that_matter(self.state.model)
        self._put_steps("target", "gap")

    def _draw_story(self) -> None:
        state = self.state
        self._put("story", progress(state.replayed, state.stop) if state.replaying else story(state.model))

    def _refinements(self) -> set[str]:
        return self._met - ({"loss"} if self._loss_drawer.open else set())

    def _draw_refinements(self) -> None:
        meet_all = self._meet_all if self._met < NAMES else None
        self._put("refinements", refinements(self.state, self._refinements(), meet_all))

    def _apart_from_sliders(self) -> object:
        bench = self.state.model
        return bench.version, vars(bench.settings) | SLIDERS, self._piece, self.state.trying

    def _draw_the_rest(self) -> None:
        state, bench = self.state, self.state.model
        self._put("tools", board_tools(bench, state.change, self._piece, partial(setattr, self, "_piece")))
        self._board.put(board(bench))
        self._outcome.put(outcome(bench))
        self._put_steps("guess", "look_ahead")
        self._tries.put(things_to_try(TRIES, state.trying, self.try_out))
        label, steps = (
            ("Show the numbers", STEPS_TO_REVEAL) if state.settings.hiding else ("Hide the numbers", 0)
        )
        undo_all = Press("Undo all", state.undo_all, style="quiet") if state.log else None
        hide = Press(label, partial(self._change, reveal=steps), "hide or show", "quiet")
        self._links.put(Group("bench-links", undo_all, hide))

    def _put_steps(self, *names: str) -> None:
        for name in names:
            self._panes[name].put(one_step(self.state.model, PANES.index(name), self._worked, self._change))

    def _put(self, name: str, piece: Piece) -> None:
        trying = self.state.trying and TRIES[self.state.trying].pane == name
        self._panes[name].put(Group("", self.reminder(), piece) if trying else piece)

    def _change(self, **values: Any) -> None:
        self.state.change(**values)
        if values.get("reveal", STEPS_TO_REVEAL) < STEPS_TO_REVEAL:
            self._panes[PANES[values["reveal"]]].reveal(".primary")

    def _meet_all(self) -> None:
        self._met |= NAMES
        self._panes["refinements"].reveal("input")

    def _code(self) -> list[str]:
        settings = self.state.settings
        target = "double_dqn_targets" if self._worked.picks_differ else "dqn_targets"
        return [
            "n_step_target" if settings.n_step > 1 else target,
            "gradient",
            *["soft_update"] * settings.soft,
        ]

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
                "Guess and target",
                "Nudges",
                "Value",
                height=220,
                whole_x=True,
                empty="No nudges to show.",
                run=self.run_shown,
            )
            self._draw_chart()
            self._chart_place.put(self._chart)
            self._chart_place.visible = True
