"""Things to try. Each starts from the usual settings, and replays its history."""

from qengine.training.tank.settings import TankSettings
from qengine.worlds.grid.layout import CHERRY, OPEN
from qengine.worlds.grid.text import write_layout
from qworkshop.keeping.keeper import Try


def _cherry_moved() -> str:
    layout = TankSettings().layout
    return write_layout(
        layout.painted(layout.cells.index(CHERRY), OPEN).painted(4 * layout.columns + 2, CHERRY)
    )


TRIES = {
    "sweep": Try(
        "Watch the ripple",
        "One sweep is done. Keep pressing Sweep: the colour spreads exactly one square each time.",
        {"history": "sweep*1"},
    ),
    "discount": Try(
        "Discount 0.5",
        "The value halves with every square, so far away the cherry hardly matters.",
        {"gamma": 0.5, "numbers": True, "history": "sweep*12"},
    ),
    "network": Try(
        "One network step",
        "Each board has eaten the cherry once. The table tints one square, and the network many.",
        {"compare": "brain", "history": "right*6~up*4~left*1"},
    ),
    "move": Try(
        "Move the cherry",
        "It learned everything, then the cherry moved. Keep pressing Sweep, and watch the old knowledge go.",
        {"world": _cherry_moved(), "history": "sweep*20~world:cherry"},
    ),
}
