"""Panel's widgets in our style, and our own where Panel's lack an accessible name or a size limit."""

import base64
from collections.abc import Callable, Mapping
from typing import Any

import panel as pn
import param
from panel.widgets.base import WidgetBase

from qengine.errors import InputError
from qengine.typed import quoted
from qworkshop.components.base import Component, OwnStyles
from qworkshop.runtime import page


class Button(OwnStyles, pn.widgets.Button):
    """For a label that never changes."""

    def __init__(self, label: str, action: Callable[[], object], style: str = "") -> None:
        """`style` may hold "primary" or "quiet", and "snug" to save room on a narrow phone."""
        super().__init__(label=label, margin=0, css_classes=["widget-button", *style.split()])  # type: ignore[no-untyped-call]
        self.on_click(lambda _: page.call(action))


class Select(OwnStyles, pn.widgets.Select):
    def __init__(self, label: str, options: Mapping[str, str]) -> None:
        """`options` maps each value to its label."""
        by_label = {text: value for value, text in options.items()}
        super().__init__(label=label, options=by_label, margin=0)  # type: ignore[no-untyped-call]


class Slider(Component, WidgetBase):
    """A range with a box for an exact value. With `stops`, the handle moves between those values."""

    script = "slider.js"
    label = param.String()
    help = param.String()
    refusal = param.String()
    disabled = param.Boolean()
    keypad = param.String()
    value = param.Number(default=0)
    low = param.Number()
    high = param.Number()
    step = param.Number()
    stops = param.List()

    def __init__(self, typed: Callable[[str], object], **params: Any) -> None:
        super().__init__(**params)
        self._typed = typed
        self.param.watch(self.forget_refusals, "value")

    def receive(self, message: Any) -> None:
        self.send("taken")
        try:
            self._typed(message)
            self.forget_refusals()
        except InputError as error:
            self.refusal = page.sentence(error)

    def forget_refusals(self, *_: object) -> None:
        if self.refusal:
            self.refusal = ""


class FileButton(Component):
    """Opens a file, and passes its name and content on. One that is too large isn't even read."""

    script = "file.js"
    label = param.String()
    largest = param.Integer()

    def __init__(self, label: str, on_file: Callable[[str, bytes], object], largest: int) -> None:
        super().__init__(label=label, largest=largest)
        self._on_file = on_file

    def receive(self, message: Any) -> object:
        if "base64" not in message:
            raise InputError(f"{quoted(message['name'])} is larger than the limit of {self.largest:,} bytes")
        return self._on_file(message["name"], base64.b64decode(message["base64"]))
