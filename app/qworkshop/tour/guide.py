"""Where a visitor is on the tour, and the card that says so."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from qengine.settings import Settings, whole
from qworkshop.components.markup.controls import Group, Press
from qworkshop.components.markup.html import html
from qworkshop.stations.catalogue import STATIONS
from qworkshop.tour.steps import NEW_BRAIN, STEPS, Figures, Step

VERSION = 1


@dataclass(frozen=True)
class TourSettings(Settings):
    step: int = whole(1, 1, len(STEPS), label="Step", help="Where the tour begins.")


class Guide:
    """The methods that move return the link that the page must follow, or "" to stay as it is."""

    def __init__(self, index: int = 0, brain_made: bool = False) -> None:
        self.index, self.brain_made = index, brain_made
        self.station = ""
        """The station on show. Empty until the page has been seen."""
        self.figures: Figures = {}
        self.outcome = ""
        """Once the task is done it stays done, whatever the figures do next."""

    @property
    def step(self) -> Step:
        return STEPS[self.index]

    @property
    def last(self) -> bool:
        return self.index == len(STEPS) - 1

    @property
    def astray(self) -> bool:
        """Whether the visitor has gone to another station, or hidden what the step is about."""
        fit = self.station == self.step.station and self.figures.keys() >= set(self.step.needs)
        return bool(self.station and self.step.needs) and not fit

    def set_up(self) -> str:
        self.station, self.figures = "", {}
        if self.step.link == NEW_BRAIN:
            if self.brain_made:  # Coming back must not replace the brain that they trained.
                return f"#{self.step.station}"
            self.brain_made = True
        return self.step.link

    def move(self, by: int) -> str:
        before, astray = self.step, self.astray
        self.index, self.outcome = min(max(self.index + by, 0), len(STEPS) - 1), ""
        if self.step.link != before.link:
            return self.set_up()
        return self.come_back() if astray or self.astray else ""

    def come_back(self) -> str:
        if self.station == self.step.station:
            return self.set_up()
        self.station, self.figures = "", {}
        return f"#{self.step.station}"

    def see(self, station: str, figures: Figures) -> None:
        self.station, self.figures = station, figures
        if self.step.task and not self.astray:
            self.outcome = self.step.task.outcome(figures) or self.outcome

    def write(self) -> str:
        return json.dumps({"version": VERSION, "index": self.index, "brain_made": self.brain_made})

    @classmethod
    def read(cls, saved: str) -> Self | None:
        """None for a place that this release can't make sense of."""
        try:
            place = json.loads(saved)
            known = place["version"] == VERSION and place["index"] in range(len(STEPS))
            return cls(int(place["index"]), bool(place["brain_made"])) if known else None
        except (ValueError, KeyError, TypeError):
            return None


def card(
    guide: Guide, go: Callable[[str], None], show: Callable[[], None], leave: Callable[[], None]
) -> Group:
    """Every card has the same elements in the same order, so that focus survives a change."""
    step, done = guide.step, bool(guide.outcome)
    words = html(
        '<div class="tour-marks" aria-hidden="true">{}</div><h2>{} <small>{} of {}</small></h2>'
        '<p class="tour-words">{}</p><p class="tour-task{}">{}</p>',
        (html('<i class="{}"></i>', "reached" * (index <= guide.index)) for index in range(len(STEPS))),
        step.title,
        guide.index + 1,
        len(STEPS),
        "Look around: the tour will wait." if guide.astray else step.says(guide.figures),
        " done" * (done and not guide.astray),
        _task(guide),
    )
    if guide.astray:
        pointer = Press("Take me back", lambda: go(guide.come_back()), style="primary")
    else:
        pointer = Press("Show me", show, style="quiet")
    back = Press("Back", lambda: go(guide.move(-1)), style="quiet", disabled=guide.index == 0)
    label, action = ("Finish", leave) if guide.last else ("Next", lambda: go(guide.move(1)))
    onward = Press(label, action, style="" if (step.task and not done) or guide.astray else "primary")
    keys = "“Show me” moves the focus to the outlined part. Esc brings it back."
    return Group(
        "tour-card",
        words,
        Group("tour-buttons", pointer, back, onward),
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
    opening = html("Step {} of {}: {}. {}", guide.index + 1, len(STEPS), step.title, step.says(guide.figures))
    return {
        "opening": opening.striptags(),
        "outcome" if guide.outcome else "task": html("{}", _task(guide)).striptags(),
    }


def _task(guide: Guide) -> str:
    step = guide.step
    if guide.astray and guide.station == step.station:
        return "The numbers for this step are hidden."
    if guide.astray:
        return f"This step is at the {STATIONS[step.station].title}."
    return guide.outcome or (step.task.asks(guide.figures) if step.task and guide.station else "")
