"""Page structure as plain HTML with Panel components set into it.

A whole tree of boxes becomes one component, so ordinary CSS lays it out and the page has few shadow roots.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

import param
from panel.viewable import Child, Children, Viewable

from qworkshop.components.base import Component
from qworkshop.components.markup.html import html
from qworkshop.runtime import page


@dataclass(frozen=True)
class Box:
    html: str
    parts: tuple[Viewable, ...] = ()


Part: TypeAlias = Box | Viewable | str | None
"""A plain string is text, and `Markup` is HTML."""


def joined(parts: Iterable[Part]) -> Box:
    boxes = [
        part
        if isinstance(part, Box)
        else Box(str(html("{}", part)))
        if isinstance(part, str)
        else Box("<slot></slot>", (part,))
        for part in parts
        if part is not None
    ]
    return Box("".join(each.html for each in boxes), tuple(part for each in boxes for part in each.parts))


def box(classes: str, *parts: Part, tag: str = "div") -> Box:
    return joined([html('<{} class="{}">', tag, classes), *parts, html("</{}>", tag)])


def stack(*parts: Part) -> Box:
    return box("stack", *parts)


def row(*parts: Part) -> Box:
    """Side by side, wrapping when there is no room."""
    return box("row", *parts)


def grid(*parts: Part) -> Box:
    """As many equal columns as fit: the usual home of knobs."""
    return box("grid", *parts)


def columns(*parts: Part) -> Box:
    """Equal columns that become a stack on a phone."""
    return box("columns", *parts)


def card(title: str, *parts: Part) -> Box:
    return box("card stack", html("<h2>{}</h2>", title) if title else None, *parts, tag="section")


class Layout(Component):
    """A tree of boxes. Make one yourself only to show or hide a whole group, through `visible`."""

    script = "layout.js"
    html = param.String()
    parts = Children()

    def __init__(self, *parts: Part) -> None:
        whole = joined(parts)
        super().__init__(html=whole.html, parts=list(whole.parts))


class Swap(Component):
    """Shows one part at a time."""

    script = "swap.js"
    content = Child()

    def put(self, part: Part) -> None:
        self.content = part if isinstance(part, Viewable) else Layout(part)


class Drawer(Swap):
    script = "drawer.js"
    title = param.String()
    hint = param.String()
    open = param.Boolean()

    def __init__(self, title: str, build: Callable[[], Part], hint: str = "") -> None:
        super().__init__(title=title, hint=hint)
        self._build = build
        self.param.watch(self._fill, "open")

    def _fill(self, _: object) -> None:
        if self.content is None:
            with page.reporting():
                self.put(stack(self._build()))
