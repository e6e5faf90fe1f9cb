"""The boxes that people type in: an example's numbers, and answers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from qengine.settings import Number
from qworkshop.components.markup.controls import Field, Group, Piece, Press, Tick, number_field
from qworkshop.components.markup.html import Markup, html
from qworkshop.stations.blackboard.model.example import Example, Row
from qworkshop.stations.blackboard.model.marking import Verdict
from qworkshop.stations.blackboard.state import Asked, BlackboardState


def in_turn(*actions: Callable[[], object]) -> Callable[[], object]:
    return lambda: [action() for action in actions]


def field(state: BlackboardState, example: Example, name: str) -> Piece:
    kind, value, edit = example.kinds()[name], getattr(example, name), partial(state.edit, name)
    key = f"{state.settings.card}.{name}"
    if isinstance(kind, Row):
        return _row(kind, value, len(example.in_use(name)), edit, key)
    if isinstance(kind, Number):
        return number_field(kind, value, edit, key=key)
    return Tick(kind.label, value, edit, key)


def answer_form(state: BlackboardState, asked: Asked, label: str, style: str = "") -> Group:
    check = partial(state.check, asked)
    box = Field(label, state.given.get(asked.key, ""), partial(state.type, asked), asked.key, enter=check)
    return Group("blackboard-answer no-print", box, Press("Check", check, f"check {asked.key}", style))


def verdict_note(verdict: Verdict | None) -> Markup:
    """It is there even when empty, as a screen reader announces only changes to what it already knows."""
    note = None
    if verdict:
        kind, text, slips = verdict
        named = html("<ul>{}</ul>", (html("<li>{}</li>", slip) for slip in slips)) if slips[1:] else slips
        note = html('<div class="blackboard-verdict {}">{} {}</div>', kind, text, named)
    return html('<div class="blackboard-said no-print" role="status">{}</div>', note)


def _row(kind: Row, entries: Sequence[float], used: int, edit: Callable[[object], None], key: str) -> Piece:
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
