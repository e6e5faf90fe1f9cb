"""Where a visitor is among a lesson's steps."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from qworkshop.stations.course.lessons import LESSONS, TOUR
from qworkshop.stations.course.model.lesson import Figures, Lesson, Step
from qworkshop.stations.course.settings import TourSettings

VERSION = 1


@dataclass
class Guide:
    """The methods that move return the link that the page must follow, or "" to stay as it is."""

    lesson: Lesson = TOUR
    index: int = 0
    in_course: bool = False
    """Whether finishing leads to the lesson's page. The tour can also be taken by itself."""
    brain_made: bool = False
    station: str = ""
    """The station on show. Empty until the page has been seen."""
    figures: Figures = field(default_factory=dict)
    outcome: str = ""
    """Once the task is done it stays done, whatever the figures do next."""
    folded: bool = False
    """Whether the step's words are put away, to make room on a small screen."""

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def count(self) -> int:
        return len(self.lesson.steps)

    @property
    def last(self) -> bool:
        return self.index == self.count - 1

    @property
    def astray(self) -> bool:
        """Whether the visitor has gone to another station, or hidden what the step is about."""
        fit = self.station == self.step.station and self.figures.keys() >= set(self.step.needs)
        return bool(self.station and (self.step.needs or self.step.task)) and not fit

    @property
    def look(self) -> str:
        """A CSS selector for what to outline now."""
        if self.astray or not self.station:
            return ""
        return (self.outcome and self.step.task and self.step.task.result) or self.step.look

    def set_up(self) -> str:
        self.station, self.figures = "", {}
        if self.step.keeps_brain:
            if self.brain_made:
                return f"#{self.step.station}"
            self.brain_made = True
        return self.step.link

    def move(self, by: int) -> str:
        before, astray = self.step, self.astray
        self.index, self.outcome, self.folded = min(max(self.index + by, 0), self.count - 1), "", False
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

    @classmethod
    def linked(cls, texts: Mapping[str, str]) -> tuple[Self, list[str]]:
        """What a `#tour` link asks for, and what was wrong with it."""
        settings, problems = TourSettings.read(texts)
        guide = cls(LESSONS[settings.lesson], settings.step - 1, in_course="lesson" in texts)
        if guide.index >= guide.count:
            guide.index, problems = 0, [*problems, f"this lesson has only {guide.count} steps"]
        return guide, problems

    def write(self) -> str:
        place = {"version": VERSION, "index": self.index, "brain_made": self.brain_made}
        return json.dumps(place | ({"lesson": self.lesson.name} if self.in_course else {}))

    @classmethod
    def read(cls, saved: str) -> Self | None:
        """None for a place that this release can't make sense of."""
        try:
            place = json.loads(saved)
            lesson = LESSONS[place["lesson"]] if "lesson" in place else TOUR
            if place["version"] == VERSION and place["index"] in range(len(lesson.steps)):
                return cls(lesson, int(place["index"]), "lesson" in place, bool(place["brain_made"]))
        except (ValueError, KeyError, TypeError):
            pass
        return None
