"""The Ripple Tank's page: the board, and the main controls."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from panel.viewable import Viewable

from qengine.worlds.grid.layout import CHERRY, CLIFF, GHOST
from qworkshop.components.layout import Part, box, stack
from qworkshop.components.markup.html import Markup
from qworkshop.stations.station import Station
from qworkshop.stations.tank.drawers import comparisons, methods, stepping, truth, worlds
from qworkshop.stations.tank.grid_pane import GridPane
from qworkshop.stations.tank.panes import board_card, controls
from qworkshop.stations.tank.panes.last_update import textbook_names
from qworkshop.stations.tank.pointer import touch
from qworkshop.stations.tank.settings import BOXES
from qworkshop.stations.tank.state import TankState

SMALL = ["tank-knob"]
REWARDS = {
    "goal_reward": (CHERRY, -20, 20),
    "hazard_reward": (GHOST, -20, 20),
    "cliff_reward": (CLIFF, -200, 0),
}
"""What pays each, and its slider's ends."""


class Tank(Station[TankState]):
    keeper_class = TankState

    def try_out(self, name: str) -> None:
        self.state.try_out(name)
        self.update.reveal()

    def layout(self) -> Part:
        state = self.state
        board = self.live(lambda: board_card.boards_html(state), partial(touch, state), GridPane)
        update = self.update = self.live(lambda: board_card.update_html(state), style="tank-arithmetic")
        picture = box(
            "card tank-picture projected",
            self.controls(lambda: controls.title(state)),
            board,
            box(
                "tank-bar",
                self.controls(lambda: controls.buttons(state)),
                self.live(lambda: board_card.counters_html(state)),
            ),
            self.live(lambda: board_card.square_html(state)),
            self.controls(lambda: controls.guidance(state)),
        )
        code = self.show_code(lambda: textbook_names(state.boards))
        heading = box("tank-heading", Markup("<h2>The last update</h2>"), code)
        panel = box(
            "card tank-panel",
            box("projected", heading, update),
            box("tank-knobs projected", *self._world_knobs(), self._slider("speed", label="Steps a second")),
            self.controls(lambda: controls.tools(state)),
        )
        steps = partial(stepping.build, self, board, update)
        more = stack(
            self.things_to_try(),
            self.drawer("Methods", lambda: methods.build(self), "All eighteen, ε, α and networks"),
            self.drawer("Truth", lambda: truth.build(self, board), "Numbers, exact values, error"),
            self.drawer("Step by step", steps, "Steer, run exactly, rewind"),
            worlds.drawer(self, board),
            self.drawer("Side by side", partial(methods.side_by_side, self), "Two boards at once"),
        )
        return stack(box("tank", box("tank-main", picture, panel), more), comparisons.drawer(self))

    def _slider(self, name: str, **options: Any) -> Viewable:
        return self.knob(name, help=False, css_classes=SMALL, **options)

    def _world_knobs(self) -> Iterator[Part]:
        """The discount, and the rewards that this world can pay."""
        state = self.state

        def charge(cost: float) -> None:
            with state.undoable("the change to “Move cost”", gesture="cost"):
                state.change(step_reward=0 - cost)

        def has(cell: str) -> bool:
            return cell in state.settings.layout.cells

        yield self._slider("gamma")
        yield self.dial(
            BOXES["cost"], lambda: 0 - state.settings.step_reward, charge, low=0, high=2, css_classes=SMALL
        )
        for name, (cell, low, high) in REWARDS.items():
            yield self.bind(self._slider(name, low=low, high=high), visible=partial(has, cell))
