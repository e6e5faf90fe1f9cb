"""A task at one moment, and the values of its moves."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from qengine.worlds.betting import TABLES, WALK_AWAY
from qworkshop.components.markup.figures import data_table, q_bars
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.sprites import disc, sprite
from qworkshop.components.markup.words import number
from qworkshop.stations.arcade.gym.drawings.looks import (
    ACROBOT,
    BETTING,
    CARTPOLE,
    MOUNTAIN_CAR,
    Look,
    Sense,
    state_in,
)

MOST_GAUGES, MOST_BARS, MOST_COLUMNS, MOST_ROWS = 8, 5, 24, 50
ARROW = "M0-2.5h10v-4.5l11 7-11 7v-4.5h-10z"
"""It points right, from the origin."""


def scene(look: Look, senses: Sequence[float], move: int | None = None) -> Markup:
    """Our drawing, 250 wide and 150 high, with an arrow for the move. Any other task gets gauges."""
    if not (draw := DRAWINGS.get(look.name)):
        return gauges(look, senses)
    said = _in_words(look, senses) + ("" if move is None else f". The move is {look.moves[move]}")
    return html(
        '<svg class="gym-scene" viewBox="0 0 250 150" role="img" aria-label="{}.">{}</svg>',
        said,
        Markup(draw(senses, move)),
    )


def gauges(look: Look, senses: Sequence[float]) -> Markup:
    readings = _readings(look, senses)
    rows = (
        html(
            '<div><dt>{}</dt><dd><b>{}</b><span><i style="width:{:.1%}"></i></span></dd></div>',
            sense.name,
            sense.write(value),
            sense.share(value),
        )
        for sense, value in readings[:MOST_GAUGES]
    )
    unseen = len(readings) - MOST_GAUGES
    more = html("<small>and {:,} more senses</small>", unseen) if unseen > 0 else None
    return html('<div class="gym-gauges"><dl>{}</dl>{}</div>', rows, more)


def senses_table(look: Look, senses: Sequence[float]) -> Markup:
    rows = (
        (sense.name, sense.write(value), f"{sense.write(sense.low)} to {sense.write(sense.high)}")
        for sense, value in _readings(look, senses)[:MOST_ROWS]
    )
    return data_table(("Sense", "Now", "Usual range"), rows, "What it senses")


def move_bars(look: Look, values: Sequence[float | None], chosen: int | None) -> Markup:
    """None or NaN is a move that isn't allowed. Many moves stand side by side, as columns."""
    if len(values) <= MOST_BARS:
        return q_bars(values, chosen=chosen, labels=look.moves, write=partial(number, places=2))
    known = {move: value for move, value in enumerate(values) if value is not None and math.isfinite(value)}
    shown = sorted(sorted(known, key=lambda move: (move != chosen, -known[move]))[:MOST_COLUMNS])
    low, high = min(0, *known.values(), 0), max(0, *known.values(), 0)
    height = (high - low) or 1
    columns = (
        html(
            '<div class="{}"><span><i style="bottom:{:.1%};height:{:.1%}"></i></span><b>{}</b></div>',
            "chosen" * (move == chosen),
            (min(known[move], 0) - low) / height,
            abs(known[move]) / height,
            look.signs[move],
        )
        for move in shown
    )
    return html(
        '<div class="gym-columns" style="--zero:{:.1%}"><div aria-hidden="true">{}</div><p>{}</p></div>',
        -low / height,
        columns,
        None
        if chosen is None
        else html('{}: <b class="idea guess">{}</b>', look.moves[chosen], number(known.get(chosen), 2)),
    )


def _readings(look: Look, senses: Sequence[float]) -> list[tuple[Sense, float]]:
    if look.states:
        return [(look.senses[0], look.senses[0].low + state_in(senses))]
    return list(zip(look.senses, senses, strict=True))


def _in_words(look: Look, senses: Sequence[float]) -> str:
    return ", ".join(f"{sense.name} {sense.write(value)}" for sense, value in _readings(look, senses))


def _push(x: float, y: float, way: int, gap: float) -> str:
    """An arrow that starts `gap` from (x, y), and points left for −1 or right for 1."""
    place = f"translate({x + way * gap:.1f} {y:.1f}) scale({way} 1)"
    return f'<path class="gym-push" d="{ARROW}" transform="{place}"/>' if way else ""


def _wheels(x: float, y: float, radius: float) -> str:
    return f'<path class="gym-wheels" d="{disc(-x, y, radius)}{disc(x, y, radius)}"/>'


def _cart_pole(senses: Sequence[float], move: int | None) -> str:
    """The game is lost at either post, or when the pole leaves the wedge, 12° from upright."""
    x = 125 + 100 * senses[0] / 2.4
    return (
        '<path class="gym-ground" d="M0 128h250v22H0z"/><path class="gym-limit" d="M25 128v-34M225 128v-34"/>'
        f'<g transform="translate({x:.1f} 104)">'
        '<path class="gym-wedge" d="M0 0-19.1-90A92 92 0 0 1 19.1-90z"/>'
        f'<rect class="gym-body" x="-21" y="-1" width="42" height="18" rx="4"/>{_wheels(12, 18, 5)}'
        f'<path class="gym-arm" d="M0 0v-82" transform="rotate({math.degrees(senses[2]):.1f})"/>'
        f'<circle class="gym-joint" r="3"/>{_push(0, 8, 0 if move is None else 2 * move - 1, 25)}</g>'
    )


def _on_the_hill(place: float) -> tuple[float, float]:
    return 14 + (place + 1.2) * 124, 88 - 46 * math.sin(3 * place)


HILL = "L".join("{:.1f} {:.1f}".format(*_on_the_hill(step / 25 - 1.32)) for step in range(52))
FLAG = "translate({:.1f} {:.1f})".format(*_on_the_hill(0.5))


def _mountain_car(senses: Sequence[float], move: int | None) -> str:
    x, y = _on_the_hill(senses[0])
    slope = -math.degrees(math.atan(3 * 46 * math.cos(3 * senses[0]) / 124))
    return (
        f'<path class="gym-ground" d="M{HILL}V150H-2z"/>'
        f'<path class="gym-flag" d="M0 0v-30l16 6-16 6" transform="{FLAG}"/>'
        f'<g transform="translate({x:.1f} {y:.1f}) rotate({slope:.1f})">'
        '<path class="gym-body" d="M-15-6v-6q0-3 3-3h3l3-6q1-1.5 2.5-1.5h7q1.5 0 2.5 1.5l3 6h3q3 0 3 3v6z"/>'
        '<path class="gym-window" d="M-5.5-15l2.2-5h6.6l2.2 5z"/>'
        f"{_wheels(8, -5, 4)}{_push(0, -13, 0 if move is None else move - 1, 19)}</g>"
    )


def _acrobot(senses: Sequence[float], move: int | None) -> str:
    """Angles run anticlockwise from hanging down. It wins when the tip is a link above the shoulder."""
    shoulder, elbow = (-math.degrees(math.atan2(senses[at + 1], senses[at])) for at in (0, 2))
    return (
        '<path class="gym-prize" d="M0 0h250v41H0z"/><path class="gym-goal" d="M0 41h250"/>'
        '<path class="gym-flag" d="M222 41v-30l16 6-16 6"/>'
        '<circle class="gym-reach" cx="125" cy="75" r="68"/>'
        f'<g transform="translate(125 75) rotate({shoulder:.1f})"><path class="gym-arm upper" d="M0 0v34"/>'
        f'<g transform="translate(0 34) rotate({elbow:.1f})"><path class="gym-arm" d="M0 0v34"/>'
        f'<circle class="gym-joint" r="4"/>{_push(0, 24, 0 if move is None else move - 1, 7)}</g></g>'
        '<circle class="gym-joint" cx="125" cy="75" r="3"/>'
    )


def _table(count: int) -> tuple[float, float]:
    across = math.ceil(TABLES / 2)
    return 8 + 196 * (count % across + 0.5) / across, 48 + 64 * (count // across)


ROOM = (
    "".join(
        '<g class="gym-table" transform="translate({:.1f} {})"><ellipse rx="20" ry="13"/>'
        "<text>{}</text></g>".format(*_table(count), count + 1)
        for count in range(TABLES)
    )
    + '<path class="gym-door" d="M214 100V52q0-4 4-4h20q4 0 4 4v48zM236 76h0"/>'
    + '<text x="228" y="111">Exit</text>'
)


def _betting(senses: Sequence[float], move: int | None) -> str:
    """The player stands at a table, with a chip for its bet or an arrow for the door."""
    x, y = _table(state_in(senses))
    chip = f'<g class="gym-chip" transform="translate({x + 21:.1f} {y - 25})">'
    chip += f'<circle r="9"/><text>{move}</text></g>'
    deed = "" if move is None else _push(x, y - 25, 1, 13) if move == WALK_AWAY else chip
    return f"{ROOM}{sprite('player', x, y - 25, 10)}{deed}"


DRAWINGS: dict[str, Callable[[Sequence[float], int | None], str]] = {
    CARTPOLE.name: _cart_pole,
    MOUNTAIN_CAR.name: _mountain_car,
    ACROBOT.name: _acrobot,
    BETTING.name: _betting,
}
