"""The boxes that people type in: an example's numbers, and answers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from qengine.settings import Choice, Number, Settings
from qworkshop.components.markup.controls import Field, Group, Menu, Piece, Press, Tick, number_field
from qworkshop.components.markup.html import Markup, html
from qworkshop.stations.blackboard.model.example import Example, Row
from qworkshop.stations.blackboard.model.marking import Verdict
from qworkshop.stations.blackboard.state import Asked, BlackboardState


def in_turn(*actions: Callable[[], object]) -> Callable[[], object]:
    return lambda: [action() for action in actions]


def field(settings: Settings, name: str, change: Callable[[str, object], object], card: str = "") -> Piece:
    """The control for one of an example's numbers, or one of the sheet's settings."""
    kind, value, take, key = (
        settings.kinds()[name],
        getattr(settings, name),
        partial(change, name),
        card + name,
    )
    if isinstance(kind, Row):
        assert isinstance(settings, Example)
        return _row(kind, value, len(settings.in_use(name)), take, key)
    if isinstance(kind, Choice):
        return Menu(kind.label, kind.options, value, take, key, "wide")
    return (
        number_field(kind, value, take, key=key)
        if isinstance(kind, Number)
        else Tick(kind.label, value, take, key)
    )


def answer_form(
    state: BlackboardState, asked: Asked, label: str, style: str = "", checks: bool = True
) -> Group:
    check = partial(state.check, asked) if checks else None
    box = Field(label, state.given.get(asked.key, ""), partial(state.type, asked), asked.key, enter=check)
    return Group(
        "blackboard-answer no-print",
        box,
        Press("Check", check, f"check {asked.key}", style) if check else None,
    )


def verdict_note(verdict: Verdict) -> Markup:
    """It is there even when empty, as a screen reader announces only changes to what it already knows."""
    kind, text, slips = verdict
    named = html("<ul>{}</ul>", (html("<li>{}</li>", slip) for slip in slips)) if slips[1:] else slips
    note = html('<div class="blackboard-verdict {}">{} {}</div>', kind, text, named) if kind else None
    return html('<div class="blackboard-said no-print" role="status">{}</div>', note)


def _row(kind: Row, entries: Sequence[float], used: int, edit: Callable[[object], object], key: str) -> Piece:
    def box(at: int, caption: str) -> Field:
        entry = replace(Row.entry, label=f"{kind.label} ({caption})")
        return number_field(
            entry,
            entries[at],
            lambda new: edit([*entries[:at], new, *entries[at + 1 :]]),
            caption,
            key=f"{key}.{at}",
        )

    longer = Press("Add a move", partial(edit, [*entries, 0]), disabled=used == len(kind.captions))
    shorter = Press("Remove a move", partial(edit, entries[:-1]), disabled=used == kind.fewest)
    boxes = Group(
        "blackboard-entries", *(box(at, caption) for at, caption in enumerate(kind.captions[:used]))
    )
    buttons = Group("row", longer, shorter) if kind.stretches else None
    legend = html("<legend>{}</legend>", kind.label)
    return Group("blackboard-row", legend, boxes, buttons, tag="fieldset") if used else None
