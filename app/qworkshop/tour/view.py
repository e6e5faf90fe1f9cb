"""The tour's dock, a document of its own beside the stations'. It is imported only when a tour begins."""

from collections.abc import Mapping
from typing import Any

import param
from panel.viewable import Child

from qworkshop.components.base import Component
from qworkshop.components.controls import Controls
from qworkshop.keeping.keeper import report_link_problems
from qworkshop.runtime import page
from qworkshop.runtime.bridge import Bridge
from qworkshop.runtime.router import router
from qworkshop.tour.guide import Guide, TourSettings, card, speech


class Tour(Component):
    script = "tour.js"
    card = Child()
    pointing = param.Dict(doc="What tour.js outlines, hides, says and keeps. Empty once the tour is left.")

    def __init__(self) -> None:
        self._controls = Controls()
        super().__init__(card=self._controls, pointing={})
        self._guide: Guide | None = None
        self._focus = False
        self._turn = 0
        """Goes up at each move, so that figures which the page read before it can be told apart."""
        self._said: dict[str, str] = {}

    def start(self, texts: Mapping[str, str]) -> None:
        settings, problems = TourSettings.read(texts)
        report_link_problems(page, problems)
        guide = Guide(settings.step - 1)
        page.go(guide.set_up(), replace=True)
        self._begin_turn(guide, focus=True)

    def resume(self, saved: str) -> None:
        self._begin_turn(Guide.read(saved))

    def receive(self, message: Any) -> None:
        if message == "leave":
            self._begin_turn(None)
        elif self._guide and message["turn"] == self._turn:
            self._guide.see(message["station"], message["figures"])
            self._draw(self._guide)

    def _go(self, link: str) -> None:
        if link:
            page.go(link)
        self._begin_turn(self._guide)

    def _begin_turn(self, guide: Guide | None, focus: bool = False) -> None:
        self._guide, self._focus, self._said = guide, focus, {}
        self._turn += 1
        if guide:
            self._draw(guide)
        else:
            self.pointing = {}
        if "tour" not in router.bridges:
            router.bridges["tour"] = Bridge("tour", self)

    def _draw(self, guide: Guide) -> None:
        step = guide.step
        self._said |= {name: words for name, words in speech(guide).items() if name not in self._said}
        self._controls.put(card(guide, self._go, lambda: self.send("show"), lambda: self._begin_turn(None)))
        self.pointing = {
            "turn": self._turn,
            "saved": guide.write(),
            "seen": bool(guide.station),
            "focus": self._focus,
            "look": "" if guide.astray or not guide.station else step.look,
            "veil": step.veil,
            "hide": "" if guide.astray else step.hide,
            "button": step.task.button if step.task and not guide.outcome else "",
            "say": list(self._said.values()),
        }


tour = Tour()
