"""The boxes that people type in: an example's numbers, a sheet's settings, and answers."""

from collections.abc import Mapping, Sequence
from html import escape

from qengine.settings import Choice, Number, Switch
from qworkshop.components.markup.controls import action, select_options
from qworkshop.stations.blackboard.model.example import Example, Row
from qworkshop.stations.blackboard.state import LONGEST_ANSWER, Attempt, BlackboardState, Refusal

TYPING = (
    f'type="text" autocomplete="off" autocapitalize="off" spellcheck="false" maxlength="{LONGEST_ANSWER}"'
)


def field(state: BlackboardState, name: str) -> str:
    """The control for one of the open example's numbers, or else for one of the sheet's settings."""
    owner, box, refusals = state.example or state.settings, f"{state.settings.card}.{name}", state.refusals
    kind, value = owner.kinds()[name], getattr(owner, name)
    sends = f'data-action="edit {box}"'
    if isinstance(kind, Switch):
        switch = f'<input type="checkbox" role="switch" {sends}{" checked" * value}>'
        return f'<label class="toggle label">{switch}{kind.label}</label>'
    if isinstance(kind, Choice):
        options = select_options(kind.options, value)
        return (
            f'<div class="blackboard-box wide"><label for="{name}">{kind.label}</label>'
            f'<select id="{name}" {sends}>{options}</select></div>'
        )
    if isinstance(kind, Row):
        assert isinstance(owner, Example)
        return _row(box, kind, owner.in_use(name), refusals)
    assert isinstance(kind, Number)
    return _box(box, kind.label, kind, value, refusals)


def refusals_note(refusals: Mapping[str, Refusal]) -> str:
    notes = (
        f'<p class="note problem">{escape(each.reason)}. Its last good number is still in use.</p>'
        for each in refusals.values()
    )
    return f'<div class="blackboard-said stack" role="alert">{"".join(notes)}</div>'


def answer_form(attempt: Attempt, name: str, label: str, button: str, style: str = "") -> str:
    """Sends `check name` when submitted, and `type name` when left, so that unchecked text is kept too."""
    kind, text, slips = attempt.verdict or ("", "", ())
    if len(slips) > 1:
        text += f"<ul>{''.join(f'<li>{slip}</li>' for slip in slips)}</ul>"
    elif slips:
        text += f" {slips[0]}"
    verdict = f'<div class="blackboard-verdict {kind}">{escape(text) if kind == "unread" else text}</div>'
    return (
        f'<form class="blackboard-answer no-print" data-action="check {name}"><label><span>{label}</span>'
        f'<input {TYPING} data-action="type {name}" value="{escape(attempt.typed)}"></label>'
        f'<button class="{style}">{button}</button></form>'
        f'<div class="blackboard-said no-print" role="status">{verdict * bool(kind)}</div>'
    )


def _row(box: str, kind: Row, entries: Sequence[float], refusals: Mapping[str, Refusal]) -> str:
    _, name = box.split(".")
    boxes = "".join(
        _box(f"{box}.{index}", caption, Row.entry, entry, refusals)
        for index, (caption, entry) in enumerate(zip(kind.captions, entries, strict=False))
    )
    buttons = ""
    if kind.stretches:
        longer = action("Add a move", "longer", name, disabled=len(entries) == len(kind.captions))
        shorter = action("Remove a move", "shorter", name, disabled=len(entries) == kind.fewest)
        buttons = f'<div class="row">{longer}{shorter}</div>'
    return (
        f'<fieldset class="blackboard-row"{" hidden" * (not entries)}><legend>{kind.label}</legend>'
        f"<div>{boxes}</div>{buttons}</fieldset>"
    )


def _box(box: str, label: str, kind: Number, value: float, refusals: Mapping[str, Refusal]) -> str:
    refusal = refusals.get(box)
    text = refusal.typed if refusal else kind.write(value).replace("-", "−")
    keypad = "text" if kind.low < 0 else "decimal"  # Phones' decimal keypads have no minus key.
    invalid = str(bool(refusal)).lower()
    return (
        f'<label class="blackboard-box"><span>{label}</span><input {TYPING} inputmode="{keypad}" '
        f'data-action="edit {box}" value="{escape(text)}" aria-invalid="{invalid}"></label>'
    )
