"""The buttons and tools under the board."""

from functools import partial

from qworkshop.components.markup import controls
from qworkshop.components.markup.controls import Group, Piece, Press
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.maze import PIECES
from qworkshop.components.markup.sprites import icon
from qworkshop.components.markup.tries import reminder
from qworkshop.components.markup.words import MOVE_NAMES
from qworkshop.stations.tank.settings import BOXES
from qworkshop.stations.tank.state import TankState

BUTTONS = Markup(
    '<p class="hint"><b>Sweep</b> lets every square learn at once. <b>One step</b> makes one move and learns '
    "from it, and <b>Explore</b> keeps on stepping.</p>"
)
TOOLS: dict[str, str] = {
    "look": "Look",
    "cherry": html("{}Cherry", icon("cherry")),
    "ghost": PIECES["ghost"],
    "wall": PIECES["wall"],
    "erase": "Erase",
    "steer": "Steer",
    "start": Markup('<i class="swatch tank-start"></i>Start'),
    "cliff": Markup('<i class="swatch tank-cliff"></i>Cliff'),
    "reward": Markup('<i class="swatch tank-end"></i>End square'),
}
EVERYDAY_TOOLS = 5


def explore(state: TankState) -> Press:
    label, action = ("Pause", state.halt) if state.busy else ("Explore", state.explore)
    return Press(label, action, key="explore")


def guidance(state: TankState) -> Piece:
    """How far a replay has got, what to look for, or what the buttons do until one is pressed."""
    if state.replaying:
        return controls.progress_line(state.replayed, "Replaying the link")
    return reminder(state.tries.get(state.trying)) or (None if state.log else BUTTONS)


def tools(state: TankState) -> Group:
    held, label = state.tools, "Tap to look or place"
    extra: Piece = None
    if held.chosen == "reward":
        set_reward = partial(setattr, held, "reward")
        extra = controls.number_field(BOXES["reward"], held.reward, set_reward, "It pays", style="inline")
    elif not held.all_showing:
        extra = Press("More tools", partial(setattr, held, "all_showing", True), style="quiet")
    shown = dict(list(TOOLS.items())[: None if held.all_showing else EVERYDAY_TOOLS])
    return Group(
        "tank-tools",
        html('<span class="label">{}</span>', label),
        extra,
        controls.choices(label, shown, held.chosen, partial(setattr, held, "chosen"), "compact"),
        _steering(state) if held.chosen == "steer" else None,
    )


def _steering(state: TankState) -> Piece:
    if not state.can_steer:
        return Markup('<p class="hint">This method never plays, so there is nobody to steer.</p>')
    run = state.boards[0].run
    over = "The game is over: the next move is from the start."
    hint = over if run.over else "Or tap the board, or use its arrow keys."
    arrows = controls.pad(lambda move: state.act(MOVE_NAMES[move]), run.world.moves)
    return Group("tank-steering", arrows, html("<small>{}</small>", hint))
