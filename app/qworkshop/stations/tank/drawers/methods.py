"""Choosing a method with its own knobs, and a second board that differs in one setting."""

from functools import partial

from qengine.learners.tabular.methods import METHODS
from qworkshop.components.layout import Part, grid, stack
from qworkshop.components.markup.controls import Group, Piece, choices
from qworkshop.components.markup.html import Markup, html
from qworkshop.stations.station import Station
from qworkshop.stations.tank.panes.board_card import rates_html
from qworkshop.stations.tank.panes.method_card import TERMS, method_card
from qworkshop.stations.tank.settings import COMPARABLE
from qworkshop.stations.tank.state import TankState

OPTIONAL = dict.fromkeys(name for method in METHODS.values() for name in method.own_settings)
SHARED = Markup(
    '<p class="hint">Both boards share the world, the seed and every other setting, and each button '
    "acts on both. One run is mostly luck, so to see which is better, compare over many runs.</p>"
)


def build(tank: Station[TankState]) -> Part:
    state = tank.state

    def in_use(name: str) -> bool:
        return any(name in board.run.method.own_settings for board in state.boards)

    def choose(name: str) -> None:
        state.change(method=name)

    def chooser() -> Group:
        parts: list[Piece] = []
        for family in dict.fromkeys(method.family for method in METHODS.values()):
            labels = {name: method.label for name, method in METHODS.items() if method.family == family}
            buttons = choices(family, labels, state.settings.method, choose, "compact")
            parts += [html('<span class="label">{}</span>', family), buttons]
        return Group("tank-families", *parts)

    return stack(
        tank.controls(chooser),
        tank.live(lambda: method_card(state.settings.method, state.boards[0].glows)),
        grid(
            *map(tank.knob, ("epsilon", "alpha")),
            *(tank.bind(tank.knob(name), visible=partial(in_use, name)) for name in OPTIONAL),
            tank.knob("brain"),
            tank.bind(tank.knob("tuned"), visible=lambda: state.settings.tunable),
        ),
        tank.live(lambda: rates_html(state)),
        TERMS,
    )


def side_by_side(tank: Station[TankState]) -> Part:
    state = tank.state

    def knob_for_b(name: str) -> Part:
        return tank.bind(tank.knob(f"b_{name}", help=False), visible=lambda: name == state.settings.compare)

    def hint() -> Markup:
        compare, method = state.settings.compare, METHODS[state.settings.method]
        unused = compare in OPTIONAL and compare not in method.own_settings
        if unused or (compare == "tuned" and not state.settings.tunable):
            return html('<p class="note">{} ignores this setting, so the boards match.</p>', method.label)
        return SHARED

    return stack(grid(tank.knob("compare"), *map(knob_for_b, COMPARABLE)), tank.live(hint))
