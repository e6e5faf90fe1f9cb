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
        "Keep pressing Sweep: the colour spreads one square each time.",
        {"method": "value-iteration", "numbers": True, "history": "sweep*1"},
    ),
    "cliff": Try(
        "Safe or risky?",
        "Q-learning walks the cliff’s edge. SARSA allows for its random moves, and keeps away.",
        {"world": "cliff", "compare": "method", "history": "step*6000"},
    ),
    "network": Try(
        "One network step",
        "After one cherry, a table has changed one move, and a network many.",
        {"compare": "brain", "history": "right*6~up*4~left*1"},
    ),
    "move": Try(
        "Move the cherry",
        "The cherry has moved. Keep pressing Sweep, and the old values fade.",
        {"method": "value-iteration", "world": _cherry_moved(), "history": "sweep*20~world:cherry"},
    ),
}
