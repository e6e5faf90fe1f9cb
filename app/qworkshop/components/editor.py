"""The code editor, which is CodeMirror."""

from collections.abc import Callable
from typing import Any

import param

from qworkshop.components.base import Component


class Editor(Component):
    """Shows one named piece of code at a time. With no `on_edit`, the code can only be read."""

    script = "editor.js"
    given = param.List(doc="[revision, name, code], as Python last set them. Typing doesn't change it")
    label = param.String()
    verb = param.String(default="checks", doc="What Ctrl+Enter does")
    editable = param.Boolean()
    first_line = param.Integer(default=1)
    faulty_line = param.Integer(doc="Counted within this piece, from 1. It is 0 for none")

    def __init__(
        self,
        on_edit: Callable[[str, str], object] | None = None,
        on_check: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(editable=on_edit is not None, given=[0, "", ""])
        self._on_edit, self._on_check = on_edit, on_check
        self._held = ("", "")

    def put(self, name: str, code: str) -> None:
        """What was typed isn't sent back, as it would overwrite whatever has been typed since."""
        if (name, code) != self._held:
            self._held = name, code
            self.given = [self.given[0] + 1, name, code]

    def go_to(self, line: int) -> None:
        self.send_after_redraw({"line": line})

    def receive(self, message: Any) -> object:
        if message == "check":
            return self._on_check()
        revision, name, code = message
        if revision == self.given[0]:
            self._held = name, code
        return self._on_edit and self._on_edit(name, code)
