"""The worlds to choose from, and the form that edits one as text."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from qengine.worlds.grid.layout import LARGEST_SIDE, Layout
from qengine.worlds.grid.presets import PRESETS
from qengine.worlds.grid.text import read_layout, write_layout
from qworkshop.components.markup.controls import action, choices
from qworkshop.stations.tank.model.own_worlds import MOST_KEPT
from qworkshop.stations.tank.panes.grid_drawing import thumbnail

if TYPE_CHECKING:
    pass


def presets_html(world: str) -> str:
    labels = {name: preset.label for name, preset in PRESETS.items()}
    buttons = choices("Ready-made worlds", "preset", labels, world, "compact")
    note = f"<p>{PRESETS[world].note}</p>" if world in PRESETS else ""
    return f'<div class="stack">{buttons}{note}</div>'


def own_html(worlds: list[str], showing: str) -> str:
    if not worlds:
        return ""
    buttons = "".join(
        action(
            f'<span class="unseen">Your world {place}, </span>{thumbnail(read_layout(world))}',
            "own",
            world,
            pressed=world == showing,
        )
        for place, world in enumerate(worlds, 1)
    )
    return (
        f'<div class="stack"><h3>Your worlds</h3><div class="tank-tools tank-own">{buttons}</div>'
        f'<p class="hint">This browser keeps your latest {MOST_KEPT}, with their rules.</p></div>'
    )


def editor_html(layout: Layout) -> str:
    sizes = "".join(
        f'<label>{name.title()} <input type="number" min="1" max="{LARGEST_SIDE}" data-action="{name}" '
        f'value="{getattr(layout, name)}"></label>'
        for name in ("columns", "rows")
    )
    return (
        f'<div class="stack"><div class="tank-tools">{sizes}</div><form class="stack" data-action="text">'
        '<label class="label" for="tank-text">The world as text</label>'
        f'<textarea id="tank-text" rows="{min(max(layout.rows, 3), 12)}" wrap="off" spellcheck="false">'
        f"{escape(write_layout(layout))}</textarea>"
        '<p class="hint"><code>.</code> open, <code>#</code> wall, <code>S</code> start, '
        "<code>G</code> cherry, <code>H</code> ghost, <code>C</code> cliff. "
        "Separate the cells with commas or spaces to use a number: an end square with that reward. "
        "Spreadsheets and Gymnasium’s maps paste as they are.</p>"
        '<div class="row"><button>Use this text</button></div></form></div>'
    )
