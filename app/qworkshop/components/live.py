"""HTML written in Python that updates in place."""

from collections.abc import Callable
from typing import Any, TypeAlias

import param

from qworkshop.components.base import Component
from qworkshop.components.markup.html import html

OnTouch: TypeAlias = Callable[[str, str], object]
"""Gets how a picture was touched, and where."""


class Revealing(Component):
    def reveal(self, selector: str = "") -> None:
        """Once it is redrawn, scrolls this into view, or scrolls to and focuses something inside it."""
        self.send_after_redraw({"reveal": selector})


class LiveHtml(Revealing):
    """Words and pictures. It holds no controls, but a picture may be touched.

    A click on an element with `data-pick="x"` sends ("pick", "x"). Within `data-keys`, the arrow keys send
    ("key", a move's name), and Enter sends ("key", "enter").
    """

    script = "live.js"
    html = param.String()

    def __init__(self, on_touch: OnTouch | None = None, **params: Any) -> None:
        super().__init__(**params)
        self._on_touch = on_touch

    def put(self, content: str | None) -> None:
        """A plain string is text, and `Markup` is HTML."""
        if (fresh := str(html("{}", content))) != self.html:  # Even an idle update takes time.
            self.html = fresh

    def receive(self, message: Any) -> object:
        return self._on_touch and self._on_touch(*message)
