"""The Panel component for controls that change: their labels, their number, or the words between them.

Panel's own button loses the keyboard's focus with each new label, its boxes can't say why they refuse a
value, and a widget for each of a sheet's hundred controls would take a second to build.
"""

import json
from typing import Any
from zlib import crc32

import param

from qengine.errors import InputError
from qworkshop.components.live import Revealing
from qworkshop.components.markup.controls import (
    Control,
    Field,
    Group,
    Menu,
    Piece,
    Press,
    Tick,
    controls_in,
    key_of,
)
from qworkshop.components.markup.html import html
from qworkshop.runtime import page


class Controls(Revealing):
    script = "controls.js"
    tree = param.String("[]")
    """JSON, which Bokeh needn't walk through. A node is [tag, attributes, *children], or a string of HTML."""

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self._piece: Piece = None
        self._controls: dict[str, Control] = {}
        self._refusals: dict[str, tuple[str, str, str]] = {}
        """For each box: the text in use at the time, what was typed, and why it was refused."""

    def put(self, piece: Piece) -> None:
        self._piece, self._controls = piece, {_id(each): each for each in controls_in(piece)}
        self._refusals = {
            key: refusal
            for key, refusal in self._refusals.items()
            if isinstance(box := self._controls.get(key), Field) and box.text == refusal[0]
        }
        tree = [self._node(piece)] if piece else []
        tree += [
            ["p", {"class": "refusal", "role": "alert"}, str(html("{}", why))]
            for *_, why in self._refusals.values()
        ]
        if (written := json.dumps(tree, ensure_ascii=False)) != self.tree:
            self.tree = written

    def forget_refusals(self) -> None:
        """Text that a box of many lines still holds keeps its refusal."""
        boxes = {key: box for key in self._refusals if isinstance(box := self._controls[key], Field)}
        if stale := [key for key, box in boxes.items() if box.lines == 1]:
            for key in stale:
                del self._refusals[key]
            self.put(self._piece)

    def receive(self, message: Any) -> object:
        page.settle()  # An earlier event of the same batch may have changed what there is to press.
        key, value, entered = message
        match control := self._controls.get(key):
            case Press(disabled=False):
                return control.action()
            case Menu() | Tick():
                return control.take(value)
            case Field():
                return self._type(key, control, value, entered)
        return None

    def _type(self, key: str, box: Field, typed: str, entered: bool) -> object:
        self.send({"taken": key})
        if self._refusals.pop(key, None):
            self.put(self._piece)
        try:
            result = box.take(typed)
        except InputError as error:
            self._refusals[key] = (box.text, typed, page.sentence(error))
            self.put(self._piece)
            return None
        return box.enter() if entered and box.enter else result

    def _node(self, piece: Piece) -> Any:
        if isinstance(piece, Group):
            role = "group" if piece.label and piece.tag == "div" else None
            return _element(
                piece.tag, *map(self._node, piece.parts), Class=piece.style, role=role, aria_label=piece.label
            )
        if not isinstance(piece, Control):
            return str(html("{}", piece))
        label, key = self._node(piece.label), _id(piece)
        if isinstance(piece, Press):
            pressed = None if piece.pressed is None else str(piece.pressed).lower()
            state = {
                "aria_pressed": pressed,
                "aria_current": "true" * piece.current,
                "disabled": piece.disabled,
            }
            return _element(
                "button",
                label,
                type="button",
                data_key=key,
                Class=piece.style,
                aria_label=piece.name,
                **state,
            )
        if isinstance(piece, Tick):
            box = _element(
                "input",
                type="checkbox",
                role="switch",
                data_key=key,
                data_value=str(piece.on),
                disabled=piece.disabled,
            )
            return _element("label", box, _element("span", label), Class=f"toggle {piece.style}")
        if isinstance(piece, Menu):
            options = (
                ["option", {"value": value}, self._node(text)] for value, text in piece.options.items()
            )
            box = _element("select", *options, id=key, data_key=key, data_value=piece.value)
        else:
            box = self._box(key, piece)
        return _element("div", _element("label", label, For=key), box, Class=f"field {piece.style}")

    def _box(self, key: str, box: Field) -> Any:
        kept = self._refusals.get(key) if box.lines > 1 else None  # Many lines are too much to lose.
        return _element(
            "textarea" if box.lines > 1 else "input",
            id=key,
            data_key=key,
            data_value=kept[1] if kept else box.text,
            rows=box.lines > 1 and str(box.lines),
            inputmode=box.keypad,
            placeholder=box.hint,
            aria_invalid="true" * bool(kept),
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
        )


def _id(control: Control) -> str:
    return f"c{crc32(key_of(control).encode()):x}"


def _element(tag: str, *children: Any, **attributes: Any) -> list[Any]:
    return [
        tag,
        {name.lower().replace("_", "-"): value for name, value in attributes.items() if value},
        *children,
    ]
