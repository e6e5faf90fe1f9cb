"""The dock that guides a visitor through a lesson's steps: a document of its own beside the stations'."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import param
from panel.viewable import Child

from qworkshop.components.base import Component
from qworkshop.components.controls import Controls
from qworkshop.keeping.keeper import report_link_problems
from qworkshop.runtime import page
from qworkshop.runtime.bridge import Bridge
from qworkshop.runtime.router import router
from qworkshop.stations.course.model.guide import Guide
from qworkshop.stations.course.model.lesson import Lesson
from qworkshop.stations.course.model.progress import Progress
from qworkshop.stations.course.panes.card import card, speech


class Dock(Component):
    script = "dock.js"
    card = Child()
    pointing = param.Dict(doc="What dock.js outlines, hides, says and keeps. Empty once the dock is left.")

    def __init__(self) -> None:
        self._controls = Controls()
        super().__init__(card=self._controls, pointing={})
        self._guide: Guide | None = None
        self._progress = Progress(page.store)
        self._focus = False
        self._turn = 0
        """Goes up at each move, so that figures which the page read before it can be told apart."""
        self._said: dict[str, str] = {}

    def start(self, texts: Mapping[str, str]) -> None:
        """Follows a `#tour` link, whose address gives way to the first station's."""
        guide, problems = Guide.linked(texts)
        report_link_problems(page, problems)
        page.go(guide.set_up(), replace=True)
        self._begin_turn(guide, focus=True)

    def begin(self, lesson: Lesson, index: int) -> None:
        guide = Guide(lesson, index, in_course=True)
        page.go(guide.set_up())
        self._begin_turn(guide, focus=True)

    def resume(self, saved: str) -> None:
        self._begin_turn(Guide.read(saved))

    def receive(self, message: Any) -> None:
        if self._guide and message == "link":  # Only a last step has links, and they lead out of the lesson.
            self._progress.finish_steps(self._guide.lesson)
            self._begin_turn(None)
        elif self._guide and message["turn"] == self._turn:
            self._guide.see(message["station"], message["figures"])
            self._draw(self._guide)

    def _go(self, link: str) -> None:
        if link:
            page.go(link)
        self._begin_turn(self._guide)

    def _fold(self, guide: Guide) -> None:
        guide.folded = not guide.folded
        self._draw(guide)

    def _finish(self, guide: Guide) -> None:
        self._progress.finish_steps(guide.lesson)
        self._begin_turn(None)
        if guide.in_course:
            page.go(guide.lesson.link)

    def _begin_turn(self, guide: Guide | None, focus: bool = False) -> None:
        self._guide, self._focus, self._said = guide, focus, {}
        self._turn += 1
        if guide:
            self._progress.reach(guide.lesson, guide.index)
            self._draw(guide)
        else:
            self.pointing = {}
        if "tour" not in router.bridges:
            router.bridges["tour"] = Bridge("tour", self)

    def _draw(self, guide: Guide) -> None:
        step = guide.step
        self._said |= {name: words for name, words in speech(guide).items() if name not in self._said}
        show, leave = partial(self.send, "show"), partial(self._begin_turn, None)
        fold, finish = partial(self._fold, guide), partial(self._finish, guide)
        self._controls.put(card(guide, self._go, show, fold, leave, finish))
        self.pointing = {
            "turn": self._turn,
            "saved": guide.write(),
            "seen": bool(guide.station),
            "focus": self._focus,
            "look": guide.look,
            "veil": step.veil,
            "hide": "" if guide.astray else step.hide,
            "button": step.task.button if step.task and not guide.outcome else "",
            "say": list(self._said.values()),
        }


dock = Dock()
