"""Controls that come and go, described as plain data. The Panel component `Controls` makes them.

A description needs no browser, so a test can find a control by its label and work it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias, TypeVar

from qengine.settings import Kind, Number
from qworkshop.components.markup.html import html
from qworkshop.components.markup.words import MOVE_NAMES, arrow

T = TypeVar("T")


@dataclass(frozen=True)
class Press:
    """A button. A press that was meant for a `key` which has since gone is dropped, and so is the second
    click of a double click if the first changed the key. So name the thing that it acts on in the key."""

    label: str
    action: Callable[[], object]
    key: str = ""
    """Unique within its component. By default, the label."""
    style: str = ""
    name: str = ""
    """What a screen reader says, if the label isn't enough."""
    pressed: bool | None = None
    current: bool = False
    disabled: bool = False


@dataclass(frozen=True)
class Field:
    """A box to type in. `take` gets the text on Enter, on leaving the box, and before any other press.

    If it raises InputError, that shows below until it is mended, and a one-line box shows `text` again.
    """

    label: str
    text: str
    take: Callable[[str], object]
    key: str = ""
    style: str = ""
    enter: Callable[[], object] | None = None
    """Follows `take` when Enter is pressed."""
    lines: int = 1
    keypad: str = "text"
    hint: str = ""


@dataclass(frozen=True)
class Menu:
    label: str
    options: Mapping[str, str]
    """Each value's label."""
    value: str
    take: Callable[[str], object]
    key: str = ""
    style: str = ""


@dataclass(frozen=True)
class Tick:
    """A switch."""

    label: str
    on: bool
    take: Callable[[bool], object]
    key: str = ""
    style: str = ""
    disabled: bool = False


Control: TypeAlias = Press | Field | Menu | Tick


class Group:
    """An element with these classes. A plain string among its parts is text, and `Markup` is HTML."""

    def __init__(self, style: str, *parts: "Piece", tag: str = "div", label: str = "") -> None:
        self.style, self.tag, self.label = style, tag, label
        self.parts = [part for part in parts if part]


Piece: TypeAlias = Control | Group | str | None


def key_of(control: Control) -> str:
    return str(control.key or control.label)


def controls_in(piece: Piece) -> Iterator[Control]:
    if isinstance(piece, Group):
        for part in piece.parts:
            yield from controls_in(part)
    elif isinstance(piece, Control):
        yield piece


def choices(
    label: str,
    labels: Mapping[T, str],
    chosen: object,
    choose: Callable[[T], object],
    style: str = "",
    disabled: bool = False,
) -> Group:
    """Buttons of which one is chosen. `style` may hold "compact", and "wide" to fill the line."""
    presses = (
        Press(text, partial(choose, value), f"{label} {value}", pressed=value == chosen, disabled=disabled)
        for value, text in labels.items()
    )
    return Group(f"segments {style}", *presses, label=label)


def number_field(
    kind: Number, value: float, take: Callable[[Any], object], label: str = "", **more: Any
) -> Field:
    """A box for a declared number. `take` gets the number, and a refusal names the declaration's label."""
    return Field(
        label or kind.label,
        typed_form(kind, value),
        lambda typed: take(kind.take(typed)),
        keypad=keypad(kind),
        **more,
    )


def typed_form(kind: Kind, value: Any) -> str:
    text = kind.write(value)
    return "−" + text[1:] if isinstance(kind, Number) and value < 0 else text


def keypad(kind: Number) -> str:
    """Phones' decimal keypads have no minus key."""
    return "text" if kind.low < 0 else "decimal"


def pad(steer: Callable[[int], object], moves: Iterable[int] = range(len(MOVE_NAMES))) -> Group:
    presses = (Press(arrow(move, "Steer"), partial(steer, move), style=MOVE_NAMES[move]) for move in moves)
    return Group("pad", *presses, label="Steering")


def progress_line(share: float, words: str, stop: Press | None = None) -> Group:
    """A bar, with how far it has got in words, and the button that stops it."""
    bar = html('<progress aria-label="Progress" value="{:.3f}"></progress><small>{}</small>', share, words)
    return Group("progress-line", bar, stop)
