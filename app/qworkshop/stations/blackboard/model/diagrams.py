"""States and moves drawn as textbooks draw them: open rings, solid dots, and squares for game over."""

import math
from typing import NamedTuple

from qworkshop.components.markup.html import Markup, html

RING = 24


class Spot(NamedTuple):
    x: float
    y: float

    def moved(self, right: float, down: float) -> "Spot":
        return Spot(self.x + right, self.y + down)


def diagram(description: str, size: tuple[int, int], *parts: Markup, caption: str) -> Markup:
    return html(
        '<figure class="blackboard-diagram"><svg viewBox="0 0 {} {}" role="img" aria-label="{}">{}</svg>'
        "<figcaption>{}</figcaption></figure>",
        *size,
        description,
        parts,
        caption,
    )


def state_ring(at: Spot, name: str, ends: bool = False) -> Markup:
    shape = html(
        '<rect class="state{}" x="{}" y="{}" width="{}" height="{}" rx="{}"/>',
        " ends" * ends,
        *at.moved(-RING, -RING),
        2 * RING,
        2 * RING,
        4 if ends else RING,
    )
    return shape + note(at.moved(0, 5), name)


def move_dot(at: Spot, colour: str = "") -> Markup:
    return html('<circle class="move {}" cx="{}" cy="{}" r="6"/>', colour, *at)


def note(at: Spot, words: str, colour: str = "", anchor: str = "middle") -> Markup:
    return html('<text class="{}" x="{}" y="{}" text-anchor="{}">{}</text>', colour, *at, anchor, words)


def edge(start: Spot, end: Spot, label: str = "", arrow: bool = False, bend: float = 0) -> Markup:
    """A line, bowed to its right by `bend`. An arrow stops at the rim of the state that it points to."""
    dx, dy = end.x - start.x, end.y - start.y
    length = math.hypot(dx, dy)
    pull = start.moved(dx / 2 - dy / length * bend, dy / 2 + dx / length * bend)
    angle = math.atan2(end.y - pull.y, end.x - pull.x)
    tip = end.moved(-(RING + 5) * math.cos(angle) * arrow, -(RING + 5) * math.sin(angle) * arrow)
    line = html('<path class="edge" d="M{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}"/>', *start, *pull, *tip)
    head = '<path class="head" d="M3 0-7 4v-8z" transform="translate({:.0f} {:.0f}) rotate({:.0f})"/>'
    middle = Spot((start.x + 2 * pull.x + tip.x) / 4, (start.y + 2 * pull.y + tip.y) / 4 + 4)
    return html(
        "{}{}{}",
        line,
        html(head, *tip, math.degrees(angle)) if arrow else None,
        note(middle, label, "on-edge") if label else None,
    )
