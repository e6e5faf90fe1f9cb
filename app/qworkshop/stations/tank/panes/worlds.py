"""The worlds to choose from, and the boxes that edit one."""

import json
from collections.abc import Callable
from functools import lru_cache

from qengine.errors import InputError
from qengine.worlds.grid.presets import PRESETS
from qengine.worlds.grid.text import write_layout
from qworkshop.components.markup.controls import Field, Group, Piece, Press, choices, number_field
from qworkshop.components.markup.html import Markup, html
from qworkshop.keeping.saved_list import saved_list
from qworkshop.keeping.store import Thing
from qworkshop.stations.tank.model.own_worlds import OF_THE_WORLD, WORLD, in_saved_world
from qworkshop.stations.tank.panes.scenery import thumbnail
from qworkshop.stations.tank.settings import BOXES, TankPageSettings
from qworkshop.stations.tank.state import TankState

USUAL = TankPageSettings()
LETTERS = Markup(
    '<p class="hint"><code>.</code> open, <code>#</code> wall, <code>S</code> start, '
    "<code>G</code> cherry, <code>H</code> ghost, <code>C</code> cliff. "
    "Separate the cells with commas or spaces to use a number: an end square with that reward. "
    "<code>.+5</code> is an open square that pays 5, <code>^2</code> is wind that blows up by 2 "
    "(also <code>v</code> <code>&lt;</code> <code>&gt;</code>), and <code>A+10</code> pays 10 and jumps to "
    "<code>A'</code>. "
    "A spreadsheet’s blank cells or zeros are open squares, and Gymnasium’s maps paste as they are.</p>"
)


def ready_made(state: TankState, choose: Callable[[str], object]) -> Group:
    world, labels = state.settings.world, {name: preset.label for name, preset in PRESETS.items()}
    note = html("<p>{}</p>", PRESETS[world].note) if world in PRESETS else None
    return Group("stack", choices("Ready-made worlds", labels, world, choose, "compact"), note)


def size_boxes(state: TankState) -> Group:
    def box(side: str) -> Field:
        def resize(length: int) -> None:
            size = dict(zip(("rows", "columns"), state.settings.size, strict=True)) | {side: length}
            state.edit_world(state.settings.layout.resized(**size), f"the change to “{BOXES[side].label}”")

        return number_field(BOXES[side], getattr(state.settings.layout, side), resize, style="inline")

    return Group("tank-tools", box("columns"), box("rows"))


def text_box(state: TankState, take: Callable[[str], object], reveal: Callable[[], object]) -> Group:
    """The box takes its text as soon as anything else is pressed, so the button only leads to the result."""
    text, lines = write_layout(state.settings.layout), min(max(state.settings.layout.rows, 3), 12)
    box = Field("The world as text", text, take, style="tank-text", lines=lines)
    return Group("stack", box, LETTERS, Group("row", Press("Use this text", reveal)))


def as_file(settings: TankPageSettings) -> tuple[str, bytes]:
    return "world.txt", f"{write_layout(settings.layout)}\n".encode()


def saved(state: TankState, open_world: Callable[[Thing], object]) -> Piece:
    listed = saved_list(
        state,
        [WORLD],
        open_world,
        lambda _, content: as_file(USUAL.changed(**json.loads(content))),
        detail=lambda thing: _described(json.dumps(thing.about))[0],
        picture=lambda thing: _described(json.dumps(thing.about))[1],
    )
    return Group("stack", Markup("<h3>Your worlds</h3>"), listed) if listed.parts else None


@lru_cache(maxsize=500)  # The list is described at every redraw.
def _described(about: str) -> tuple[str, Markup | None]:
    """Its unusual rules, and its picture."""
    try:
        settings = in_saved_world(json.loads(about), USUAL)
    except InputError:
        return "Damaged", None
    rules = [name for name in OF_THE_WORLD[1:] if getattr(settings, name) != getattr(USUAL, name)]
    kinds = settings.kinds()
    said = (f"{kinds[name].label} {kinds[name].say(getattr(settings, name))}" for name in rules)
    return ", ".join(said), thumbnail(settings.layout)
