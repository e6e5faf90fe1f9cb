"""Our drawing of a small maze, as HTML."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape
from typing import Any, Self, TypeAlias

from qengine.worlds.maze.layout import MOVES, Maze
from qengine.worlds.maze.rules import Position
from qworkshop.components.markup.figures import value_key
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.sprites import icon, sprite
from qworkshop.components.markup.words import number, place_name

Place: TypeAlias = tuple[int, int]
"""(row, column), from 0."""

TURNS = (-90, 90, 180, 0)
"""Degrees from facing right, for each move."""
MARGIN = 0.15
"""A wall stops this far short of its square's edge, so that corridors look roomy."""
CROP = 0.68
"""How much of a solid outer wall is left out of the picture."""
WIDEST_WITH_NUMBERS = 11
PIECES = {
    "wall": html('<i class="swatch wall"></i>Wall'),
    "pellet": html('<i class="swatch pellet"></i>Pellet'),
    "player": icon("player") + "Player",
    "ghost": icon("ghost") + "Ghost",
}
"""Labels for the buttons that choose what a tap puts on a board."""
TILE = 'x="-.48" y="-.48" width=".96" height=".96" rx=".14"'
MOVE_ARROW = "M.28-.06h.18v-.12l.23.18-.23.18v-.12h-.18z"


@dataclass(frozen=True)
class Overlay:
    """A tint and a number for each square, and perhaps an arrow."""

    title: str
    values: Mapping[Place, float]
    moves: Mapping[Place, int] = field(default_factory=dict)
    reach: float = 0
    """The value that gets the full tint. By default, the largest."""
    places: int = 2


@dataclass(frozen=True)
class Scene:
    rows: tuple[str, ...]
    """The maze as text, in which only # matters."""
    player: Place | None = None
    ghost: Place | None = None
    pellets: Collection[Place] = ()
    came_from: Place | None = None
    move: int | None = None
    """Drawn as an arrow from the player."""
    facing: int | None = None
    overlay: Overlay | None = None

    @classmethod
    def of(cls, maze: Maze, position: Position, **extras: Any) -> Self:
        at = maze.places
        pellets = [at[square] for square in position.pellet_squares]
        return cls(
            maze.rows, at[position.player], at[position.ghost], pellets, at[position.came_from], **extras
        )

    @classmethod
    def of_text(cls, rows: Sequence[str]) -> Self:
        """A maze's opening, even if it isn't playable yet."""
        marks = [(mark, (y, x)) for y, row in enumerate(rows) for x, mark in enumerate(row)]
        last = dict(marks)
        return cls(tuple(rows), last.get("P"), last.get("G"), [place for mark, place in marks if mark == "."])


def maze_html(scene: Scene, label: str = "The board", taps: str = "") -> Markup:
    """The picture, its legend and its text equivalent.

    With `taps` "open" or "all" (walls too), those squares are buttons. Each picks
    "row,column", which `read_place` reads. Put them in a `MazeBoard` to get the arrow keys.
    """
    height, width = len(scene.rows), len(scene.rows[0])
    crop = CROP if taps != "all" and _framed(scene.rows) else 0
    across, down = width - 2 * crop, height - 2 * crop
    layers = (
        _walls(scene.rows, crop),
        _overlay(scene),
        _pellets(scene, editing=bool(taps)),
        _trail(scene),
        _actors(scene),
    )
    groups = "".join(f"<g>{layer}</g>" for layer in layers)
    picture = (
        f'<svg viewBox="{crop} {crop} {across:g} {down:g}" role="img" '
        f'aria-label="{escape(label)}. {in_words(scene)}">{groups}</svg>'
    )
    sizes = f"--columns:{width};--rows:{height};--across:{across:g};--down:{down:g};--crop:{crop}"
    buttons = _buttons(scene, label, taps) if taps else ""
    legend = _legend(scene.overlay) if scene.overlay else ""
    return Markup(f'<figure class="maze" style="{sizes}"><div>{picture}{buttons}</div>{legend}</figure>')


def read_place(value: str) -> Place:
    row, column = value.split(",")
    return int(row), int(column)


def in_words(scene: Scene) -> str:
    who = (("player", scene.player), ("ghost", scene.ghost))
    facts = [f"The {name} is at {place_name(place)}." for name, place in who if place]
    facts.append(f"Pellets left: {len(scene.pellets)}.")
    if scene.move is not None:
        facts.append(f"The move is {MOVES[scene.move]}.")
    return " ".join(facts)


def _framed(rows: tuple[str, ...]) -> bool:
    return set(rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)) == {"#"}


@lru_cache(maxsize=8)
def _walls(rows: tuple[str, ...], crop: float) -> str:
    """Each wall is a small block, bridged to its neighbours. A thick round stroke fills them out."""
    height, width = len(rows), len(rows[0])
    walls = {(y, x) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"}
    blocks = []
    for y, x in sorted(walls):
        for down, across in ((0, 0), (0, 1), (1, 0), (1, 1)):
            corners = {(y, x), (y + down, x), (y, x + across), (y + down, x + across)}
            inside = any(0 < row < height - 1 and 0 < column < width - 1 for row, column in corners)
            if corners <= walls and (inside or not crop):
                blocks.append(f"M{x}.33 {y}.33h{across}.34v{down}.34h-{across}.34z")
    edge = 1 - MARGIN if crop else 0
    size = f'width="{width - 2 * edge:g}" height="{height - 2 * edge:g}"'
    return (
        (f'<rect width="{width}" height="{height}" fill="var(--wall)"/>' if crop else "")
        + f'<rect x="{edge}" y="{edge}" {size} rx=".2" fill="var(--floor)"/>'
        + f'<path class="maze-walls" d="{"".join(blocks)}"/>'
    )


def _reach(overlay: Overlay) -> float:
    return overlay.reach or max(map(abs, overlay.values.values()), default=0) or 1


def _overlay(scene: Scene) -> str:
    if not (overlay := scene.overlay):
        return ""
    reach, numbered, squares = _reach(overlay), len(scene.rows[0]) <= WIDEST_WITH_NUMBERS, []
    for (y, x), value in overlay.values.items():
        end, strength = "high" if value > 0 else "low", min(abs(value) / reach, 1)
        marks = f'<rect class="{end}" {TILE} opacity="{strength:.2f}"/>'
        if (y, x) not in (scene.player, scene.ghost):
            if (y, x) in overlay.moves:
                fit = "translate(0 -.14)" if numbered else "scale(1.8)"
                turn = f"{fit} rotate({TURNS[overlay.moves[y, x]]})"
                marks += f'<path d="M-.15 0H.15M.03-.12.15 0 .03.12" transform="{turn}"/>'
            if numbered:
                shown = number(value, overlay.places) if abs(value) < 100 else f"{value:.0e}"
                marks += f'<text y="{33 if overlay.moves else 10}" transform="scale(.01)">{shown}</text>'
        squares.append(f'<g class="maze-value" transform="translate({x}.5 {y}.5)">{marks}</g>')
    return "".join(squares)


def _pellets(scene: Scene, editing: bool) -> str:
    """A pellet moves to its square's corner to make way for a number, or to stay in view under the ghost."""
    aside = {place for place in scene.pellets if scene.overlay or (editing and place == scene.ghost)}
    centred = "".join(f"M{x}.5 {y}.5h0" for y, x in scene.pellets if (y, x) not in aside)
    cornered = "".join(f"M{x}.16 {y}.16h0" for y, x in sorted(aside))
    return "".join(
        f'<path class="maze-pellets" d="{dots}" stroke-width="{size}"/>'
        for dots, size in ((centred, 0.22), (cornered, 0.14))
    )


def _trail(scene: Scene) -> str:
    """Speed lines behind the ghost. Where it came from matters, since it never turns back."""
    if not scene.ghost or scene.came_from in (None, scene.ghost):
        return ""
    assert scene.came_from
    (y, x), (from_y, from_x) = scene.ghost, scene.came_from
    turn = f"matrix({x - from_x} {y - from_y} {from_y - y} {x - from_x} {x}.5 {y}.5)"
    return f'<path class="maze-trail" d="M-.5-.16h-.14M-.5 0h-.24M-.5.16h-.14" transform="{turn}"/>'


def _actors(scene: Scene) -> str:
    facing = scene.facing if scene.move is None else scene.move
    player = sprite("player", radius=0.38, facing="right" if facing is None else MOVES[facing])
    arrow = ""
    if scene.move is not None:
        arrow = f'<path class="maze-move" d="{MOVE_ARROW}" transform="rotate({TURNS[scene.move]})"/>'
    ghost = sprite("ghost", radius=0.3 if scene.ghost == scene.player else 0.4)
    return "".join(
        f'<g class="maze-actor" style="translate:{place[1]}.5px {place[0]}.5px">{drawing}</g>'
        for place, drawing in ((scene.player, player), (scene.ghost, ghost), (scene.player, arrow))
        if place
    )


def _buttons(scene: Scene, label: str, taps: str) -> str:
    pellets, buttons = set(scene.pellets), []
    for y, row in enumerate(scene.rows):
        for x, mark in enumerate(row):
            if mark == "#" and taps != "all":
                continue
            here = {
                "wall": mark == "#",
                "player": (y, x) == scene.player,
                "ghost": (y, x) == scene.ghost,
                "pellet": (y, x) in pellets,
            }
            holds = [name for name in here if here[name]] or ["empty"]
            if (overlay := scene.overlay) and (y, x) in overlay.values:
                holds.append(number(overlay.values[y, x], overlay.places))
                holds += [f"best move {MOVES[overlay.moves[y, x]]}"] if (y, x) in overlay.moves else []
            said = f"{place_name((y, x))}: {', '.join(holds)}"
            buttons.append(
                f'<button type="button" data-pick="{y},{x}" '
                f'style="grid-area:{y + 1}/{x + 1}" aria-label="{said}"></button>'
            )
    named = f'role="group" aria-label="{escape(label)}: arrow keys choose a square"'
    return f'<div class="maze-squares" {named}>{"".join(buttons)}</div>'


def _legend(overlay: Overlay) -> str:
    return f"<figcaption>{value_key(overlay.title, _reach(overlay), overlay.places)}</figcaption>"
