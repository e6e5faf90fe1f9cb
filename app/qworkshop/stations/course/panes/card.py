"""The card in the dock, and what a screen reader says of it."""

from collections.abc import Callable
from functools import partial

from qworkshop.components.markup.controls import Group, Press
from qworkshop.components.markup.html import html
from qworkshop.stations.catalogue import STATIONS
from qworkshop.stations.course.model.guide import Guide

Action = Callable[[], object]


def card(
    guide: Guide, go: Callable[[str], object], show: Action, fold: Action, leave: Action, finish: Action
) -> Group:
    """Every card has the same elements in the same order, so that focus survives a change."""
    step, done = guide.step, bool(guide.outcome)
    waiting = f"Look around: the {'lesson' if guide.in_course else 'tour'} will wait."
    words = html(
        '<div class="tour-marks" aria-hidden="true">{}</div><h2>{} <small>{} of {}</small></h2>'
        '<p class="tour-words">{}</p><p class="tour-task{}">{}</p>',
        (html('<i class="{}"></i>', "reached" * (index <= guide.index)) for index in range(guide.count)),
        step.title,
        guide.index + 1,
        guide.count,
        waiting if guide.astray else step.says(guide.figures),
        " done" * (done and not guide.astray),
        _task(guide),
    )

    def move(by: int) -> None:
        go(guide.move(by))

    if guide.astray:
        pointer = Press("Take me back", lambda: go(guide.come_back()), style="primary")
    else:
        pointer = Press("Show me", show, style="quiet")
    folder = Press("Unfold" if guide.folded else "Fold", fold, "fold", "quiet tour-fold")
    back = Press("Back", partial(move, -1), style="quiet", disabled=guide.index == 0)
    label, action = ("Finish", finish) if guide.last else ("Next", partial(move, 1))
    onward = Press(label, action, style="" if (step.task and not done) or guide.astray else "primary")
    keys = "“Show me” moves the focus to the outlined part. Esc brings it back."
    return Group(
        "tour-card" + " folded" * guide.folded,
        words,
        Group("tour-buttons", pointer, folder, back, onward),
        Press("Leave", leave, style="quiet tour-leave"),
        html('<small class="tour-keys">{}</small>', keys),
    )


def speech(guide: Guide) -> dict[str, str]:
    """What a screen reader should say, by name. Each is said once, as running figures would drown it."""
    step = guide.step
    if guide.astray:
        return {"astray": _task(guide)}
    if not guide.station:
        return {}
    opening = html(
        "Step {} of {}: {}. {}", guide.index + 1, guide.count, step.title, step.says(guide.figures)
    )
    return {
        "opening": opening.striptags(),
        "outcome" if guide.outcome else "task": html("{}", _task(guide)).striptags(),
    }


def _task(guide: Guide) -> str:
    step = guide.step
    if guide.astray and guide.station == step.station:
        return "The numbers for this step are hidden."
    if guide.astray:
        return f"This step is at {place_of(step.station)}."
    return guide.outcome or (step.task.asks(guide.figures) if step.task and guide.station else "")


def place_of(station: str) -> str:
    return {"start": "the front page", "four-ghosts": "Four ghosts"}.get(
        station, f"the {STATIONS[station].title}"
    )
