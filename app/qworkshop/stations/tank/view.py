"""The Ripple Tank's page: the board, and the main controls."""

from functools import partial

from qworkshop.components.layout import Part, box, card, grid, row, stack
from qworkshop.components.markup.words import brief
from qworkshop.stations.station import Station
from qworkshop.stations.tank.drawers import comparisons, methods, stepping, truth, worlds
from qworkshop.stations.tank.grid_pane import GridPane
from qworkshop.stations.tank.panes import board_card, controls
from qworkshop.stations.tank.pointer import touch
from qworkshop.stations.tank.settings import BOXES
from qworkshop.stations.tank.state import TankState


class Tank(Station[TankState]):
    keeper_class = TankState

    def try_out(self, name: str) -> None:
        self.state.try_out(name)
        self.board.reveal()

    def layout(self) -> Part:
        state = self.state
        board = self.board = self.live(lambda: board_card.boards_html(state), partial(touch, state), GridPane)
        update = self.live(lambda: board_card.update_html(state))
        sweep = self.button("Sweep", lambda: state.act("sweep"), "primary snug")
        buttons = (
            self.bind(sweep, disabled=lambda: not state.can_sweep),
            self.button("One step", lambda: state.act("step"), "snug"),
            self.controls(lambda: controls.explore(state), "changing-button"),
            self.button("Forget", state.forget, "quiet snug"),
        )
        picture = card(
            "",
            board,
            box("tank-buttons", *buttons),
            self.controls(lambda: controls.guidance(state)),
            self.live(lambda: board_card.counters_html(state)),
            self.controls(lambda: controls.tools(state)),
            self.live(lambda: board_card.square_html(state)),
        )
        knobs = grid(
            *(self.knob(name) for name in ("gamma", "epsilon", "alpha")),
            self._cost_knob(),
            self.knob("speed", help=False, label="Speed, steps a second"),
            row(self.knob("brain", help=False), self.knob("numbers", help=False)),
        )
        tuned = self.bind(self.knob("tuned"), visible=lambda: state.settings.tunable)
        steps = partial(stepping.build, self, board, update)
        beside = stack(
            card("The last update", update),
            card("", knobs, tuned, self.live(lambda: board_card.rates_html(state))),
            self.things_to_try(),
            self.drawer("Methods", lambda: methods.build(self), "Sixteen ways to learn"),
            self.drawer("Truth", lambda: truth.build(self, board), "The exact values, and the error"),
            self.drawer("Step by step", steps, "Steer, run exactly, rewind"),
            worlds.drawer(self, board),
            self.drawer(
                "Side by side", partial(methods.side_by_side, self), "Two methods or settings at once"
            ),
        )
        return stack(box("tank", box("tank-picture", picture), beside), comparisons.drawer(self))

    def _cost_knob(self) -> Part:
        state, help = self.state, "Charged for each ordinary move, which makes its reward {}."

        def turn(cost: float) -> None:
            with state.undoable("the change to “Move cost”", gesture="cost"):
                state.change(step_reward=0 - cost)

        slider = self.dial(BOXES["cost"], lambda: 0 - state.settings.step_reward, turn, low=0, high=2)
        return self.bind(slider, help=lambda: help.format(brief(state.settings.step_reward)))
