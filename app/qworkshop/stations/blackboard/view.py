"""The Blackboard: a contents list beside one card at a time."""

from functools import partial

from qworkshop.components.chart import Chart
from qworkshop.components.layout import Layout, Part, box, stack
from qworkshop.components.markup.controls import Group
from qworkshop.runtime import page
from qworkshop.stations.blackboard.model.contents import CONTENTS
from qworkshop.stations.blackboard.panes import navigation, practice, worked
from qworkshop.stations.blackboard.shelf import Shelf
from qworkshop.stations.blackboard.state import BlackboardState
from qworkshop.stations.station import Station


class Blackboard(Station[BlackboardState]):
    keeper_class = BlackboardState

    def layout(self) -> Part:
        state = self.state
        contents = self.controls(partial(navigation.contents, state))
        self._heading = self.controls(partial(navigation.heading, state))
        sheet_controls = self.controls(partial(practice.controls, state, page.print_page), "no-print")
        self._body = self.controls(
            lambda: navigation.body(state, self._body.reveal, partial(self._heading.reveal, "h2"))
        )
        self._above_steps = self.live(lambda: None if self._charted else worked.look_for(state))
        self._above_chart = self.live(lambda: worked.look_for(state) if self._charted else None)
        self._charts, self._sliders = Shelf(), Shelf()
        self.on_change(lambda: (state.example, state.settings.steps > 0), self._draw_chart)
        numbers = self.controls(partial(worked.numbers, state))
        foot = self.controls(
            lambda: Group(
                "stack",
                Group("unprojected", worked.tries(state, self.try_out)),
                navigation.case_map(state),
                navigation.onward(state),
            )
        )
        self._shown = state.settings.card
        self.on_redraw(self._lead_to_new_card)

        code = self.show_code(lambda: CONTENTS[state.settings.card].code.split())
        work = box(
            "blackboard-work",
            box("blackboard-main stack", self._above_steps, sheet_controls, self._body, code),
            box("blackboard-side stack", self._above_chart, self._charts, self._sliders, numbers),
        )
        return box(
            "blackboard",
            box("blackboard-contents no-print", contents),
            box(
                "blackboard-page stack",
                box("card stack projected", self._heading, work),
                box("no-print projected", foot),
            ),
        )

    def try_out(self, name: str) -> None:
        self.state.try_out(name)
        (self._above_chart if self._charted else self._above_steps).reveal("p")

    def _lead_to_new_card(self) -> None:
        if self._shown != self.state.settings.card:
            self._shown = self.state.settings.card
            self._heading.reveal("h2")

    @property
    def _charted(self) -> bool:
        return bool(self.state.example and self.state.example.plot())

    def _draw_chart(self) -> None:
        name, example = self.state.settings.card, self.state.example
        self._charts.visible, self._sliders.visible = self._charted, bool(example and example.sliders)
        if example and (plot := example.plot()):
            chart = self._charts.pick(
                plot,
                lambda: Chart(
                    plot.title, plot.x_label, plot.y_label, log_y=plot.log_y, height=240, run=self.run_shown
                ),
            )
            chart.draw(example.marks() + (example.telling_marks() if self.state.settings.steps else []))
            self._sliders.pick(
                name, lambda: Layout(stack(*(self._slider(name, each) for each in example.sliders)))
            )

    def _slider(self, card: str, name: str) -> Part:
        kind = self.state.example_on(card).kinds()[name]
        return self.dial(
            kind, lambda: getattr(self.state.example_on(card), name), partial(self.state.edit, name)
        )
