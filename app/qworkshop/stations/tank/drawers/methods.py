"""Choosing a method, and its own knobs."""

from functools import partial

from qengine.learners.tabular.methods import METHODS
from qworkshop.components.layout import Part, grid, stack
from qworkshop.components.markup.controls import Group, Piece, choices
from qworkshop.components.markup.html import html
from qworkshop.stations.station import Station
from qworkshop.stations.tank.panes.method_card import method_card
from qworkshop.stations.tank.state import TankState


def build(tank: Station[TankState]) -> Part:
    state = tank.state

    def in_use(name: str) -> bool:
        return any(name in board.run.method.own_settings for board in state.boards)

    def chooser() -> Group:
        parts: list[Piece] = []
        for family in dict.fromkeys(method.family for method in METHODS.values()):
            labels = {name: method.label for name, method in METHODS.items() if method.family == family}
            buttons = choices(
                family, labels, state.settings.method, lambda name: state.change(method=name), "compact"
            )
            parts += [html('<span class="label">{}</span>', family), buttons]
        return Group("tank-families", *parts)

    names = dict.fromkeys(name for method in METHODS.values() for name in method.own_settings)
    return stack(
        tank.controls(chooser),
        tank.live(lambda: method_card(state.settings.method, state.boards[0].glows)),
        grid(*(tank.bind(tank.knob(name), visible=partial(in_use, name)) for name in names)),
    )
