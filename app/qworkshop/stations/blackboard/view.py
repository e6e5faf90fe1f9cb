"""The Blackboard: a contents list beside one card at a time."""

import pkgutil
from collections.abc import Callable
from functools import partial

from qworkshop.components.chart import Chart
from qworkshop.components.knobs import knob
from qworkshop.components.layout import Layout, Part, Swap, box, stack
from qworkshop.components.live import LiveHtml
from qworkshop.runtime import page
from qworkshop.stations.blackboard import navigation, worked
from qworkshop.stations.blackboard.example import Example
from qworkshop.stations.blackboard.settings import BlackboardSettings
from qworkshop.stations.blackboard.state import BlackboardState
from qworkshop.stations.station import Station
from qworkshop.tuner import Tuner


class Blackboard(Station[BlackboardSettings]):
    settings_class = BlackboardSettings

    async def load(self, linked: bool) -> None:
        self.state = BlackboardState(self.tuner)
        self._charts: dict[str, ChartWithSliders] = {}

    def layout(self) -> Part:
        contents = self.live(lambda: navigation.contents(self.settings.card), self._act)
        self._heading = self.live(lambda: navigation.heading(self.settings.card), self._act)
        self._body = self.live(self._body_html, self._act)
        self._above_steps = self.live(lambda: self._look_for(charted=False))
        self._above_chart = self.live(lambda: self._look_for(charted=True))
        self._chart = Swap()
        self.on_redraw(self._draw_chart)
        numbers = self.live(self._numbers_html, self._act)
        foot = self.live(self._foot_html, self._act)

        work = box(
            "blackboard-work",
            box("blackboard-main stack", self._above_steps, self._body),
            box("blackboard-side stack", self._above_chart, self._chart, numbers),
        )
        return box(
            "blackboard",
            box("blackboard-contents no-print", contents),
            box("blackboard-page stack", box("card stack", self._heading, work), box("no-print", foot)),
        )

    def follow(self, settings: BlackboardSettings) -> None:
        self.state.follow(settings)

    def retune(self, old: BlackboardSettings, new: BlackboardSettings) -> None:
        if new.card != old.card and self.showing:
            self._lead_to(self._heading, "h2")

    def _act(self, action: str, value: str) -> None:
        self.state.act(action, value)
        match action:
            case "try":
                self._lead_to(self._above_chart if self._charted else self._above_steps, "p")
            case "next-step" | "hide-steps":
                self._lead_to(self._body, ".blackboard-buttons button")
            case "all-steps":
                self._lead_to(self._body, ".blackboard-steps h3")
            case "more-questions":
                self._lead_to(self._heading, "h2")

    def _lead_to(self, pane: LiveHtml, selector: str) -> None:
        """Takes the eye and the keyboard there, once it has been redrawn."""
        self.refresh()
        page.soon(partial(pane.reveal, selector))

    @property
    def _charted(self) -> bool:
        return bool(self.state.example and self.state.example.plot)

    def _look_for(self, charted: bool) -> str:
        return worked.look_for(self.state) if self.state.example and charted == self._charted else ""

    def _body_html(self) -> str:
        if example := self.state.example:
            return worked.solution(self.state, example)
        name = self.settings.card
        html = pkgutil.resolve_name(f"{__package__}.pages.{name}:page")(self.state)
        return f'<div class="stack blackboard-{name}-page" id="{name}">{html}</div>'

    def _numbers_html(self) -> str:
        example = self.state.example
        return worked.numbers(self.state, example) if example else ""

    def _foot_html(self) -> str:
        name = self.settings.card
        tries = worked.tries(self.state) if self.state.example else ""
        parts = tries + navigation.case_map(name) + navigation.onward(name)
        return f'<div class="blackboard-foot stack">{parts}</div>'

    def _draw_chart(self) -> None:
        name, example = self.settings.card, self.state.example
        self._chart.visible = self._charted
        if example and example.plot:
            if name not in self._charts:
                self._charts[name] = ChartWithSliders(example, self.state.use)
            self._charts[name].show(example, telling=self.settings.steps > 0)
            self._chart.put(self._charts[name].layout)


class ChartWithSliders:
    def __init__(self, example: Example, on_slide: Callable[[Example], None]) -> None:
        assert example.plot
        title, x_label, y_label, log_y = example.plot
        self._chart = Chart(title, x_label, y_label, log_y=log_y, height=240)
        self._drawn: tuple[Example, bool] | None = None
        self._tuner = Tuner(example)
        self._tuner.watch(lambda old, new: on_slide(new))
        self.layout = Layout(stack(self._chart, *(knob(self._tuner, name) for name in example.sliders)))

    def show(self, example: Example, telling: bool) -> None:
        if (example, telling) != self._drawn:
            self._drawn = example, telling
            self._tuner.replace(example)
            self._chart.draw(example.marks() + (example.telling_marks() if telling else []))
