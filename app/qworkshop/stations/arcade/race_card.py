"""A race on show: its chart, its verdict, and what can be done with it."""

from collections.abc import Callable
from functools import cache, partial
from statistics import median_low

from qengine.training.arcade.experiments import Entrant
from qengine.training.arcade.race import summary
from qworkshop.components.chart import Chart
from qworkshop.components.controls import Controls
from qworkshop.components.layout import Part, Swap, box
from qworkshop.components.markup.controls import Group, Piece, Press, progress_line
from qworkshop.components.markup.figures import readout
from qworkshop.components.markup.html import html, join
from qworkshop.stations.arcade.model.race import Race
from qworkshop.stations.arcade.model.race_runner import RaceRunner
from qworkshop.stations.arcade.model.saved_work import Pin
from qworkshop.stations.arcade.panes import charts, findings, race_pictures

DRAW_EVERY = 0.4
"""Seconds."""


class RaceCard:
    """`name` is in its readouts' names. `buttons` and `pins` add to what it shows of a race."""

    def __init__(
        self,
        runner: RaceRunner,
        name: str,
        show_board: Callable[[], object],
        buttons: Callable[[Race], list[Press]] = lambda _: [],
        pins: Callable[[Race], list[Pin]] = lambda _: [],
    ) -> None:
        self.runner, self.name = runner, name
        self._show_board, self._buttons, self._pins = show_board, buttons, pins
        self.race: Race | None = None
        self._place = Swap()
        self._chart = cache(lambda log_y: Chart("", "Steps", "", height=230, log_y=log_y, empty="Starting…"))
        self.outcome = Controls(css_classes=["race-part"])
        self._draw_due = 0.0

    def layout(self) -> Part:
        return box("race", self._place, self.outcome)

    def show(self, race: Race) -> None:
        self.stop()
        self.race, by_value = race, race.judged_by == "predicted"
        chart = self._chart(log_y := race_pictures.needs_log_scale(race))
        chart.retitle("Predicted values" if by_value else "Exam scores in the race")
        chart.label_axes("Steps", ("Value" if by_value else "Points") + " (log scale)" * log_y)
        self._place.put(chart)
        self.draw()

    def start(self, race: Race, afresh: bool = False) -> None:
        self.show(race)
        self.runner.start(race, self._draw_when_due, afresh)

    def stop(self) -> None:
        if self.race and self.race.state == "running":
            self.runner.stop()

    def draw(self) -> None:
        if race := self.race:
            chart = self._chart(race_pictures.needs_log_scale(race))
            chart.draw([*race_pictures.marks(race), *charts.pinned(self._pins(race))])
            self.outcome.put(Group("race-outcome", *self._outcome(race)))
            self._draw_due = self.runner.host.now() + DRAW_EVERY

    def _draw_when_due(self) -> None:
        if self.race and (self.race.state != "running" or self.runner.host.now() >= self._draw_due):
            self.draw()

    def _outcome(self, race: Race) -> list[Piece]:
        method = html('<p class="hint">{}</p>', findings.method(race))
        sources = html('<p class="hint">{}</p>', findings.sources(race))
        if race.state == "running":
            bar = progress_line(race.progress, race.progress_words(), Press("Cancel", self.runner.stop))
            return [bar, method, sources if race.recorded or race.repeated else None]
        said = [(each.headline, " ".join(each.notes)) for each in findings.of_race(race)]
        words = join(html("<p><b>{}.</b> {}</p>", *each) for each in said)
        runaways = join(html("<p>{}</p>", each) for each in findings.runaways(race))
        again = (
            Press(label, partial(self._again, race, new), name=f"{label}: {race.title}")
            for label, new in (("Train afresh", False), ("New seeds", True))
        )
        return [
            html('<div class="race-verdict" role="status">{}{}</div>', words, runaways),
            self._sides(race) if race.state == "finished" else None,
            method,
            sources if race.state == "finished" else None,
            Group("row", *again, *self._buttons(race)),
        ]

    def _sides(self, race: Race) -> Group:
        rows: list[Piece] = [html("<small>{}</small>", findings.FIGURES[race.judged_by])]
        for index, (entrant, value) in enumerate(zip(race.entrants, findings.medians(race), strict=True)):
            key = '<span><i class="key {}" style="color:var(--{})"></i><span>{}</span></span>'
            figure = readout(f"arcade-{self.name}-{'abc'[index]}", value, findings.figure_words(value))
            watch = partial(self._watch, race, entrant)
            rows += [
                html(key, "dashed" * (index == 0), race_pictures.colour(index), entrant.label) + figure,
                Press("Watch it", watch, f"{race.name} {index}", name=f"Watch it: {entrant.label}"),
            ]
        return Group("race-sides", *rows)

    def _again(self, race: Race, new_seeds: bool) -> None:
        self.start(self.runner.again(race, new_seeds), afresh=not new_seeds)

    async def _watch(self, race: Race, entrant: Entrant) -> None:
        """Trains one side in the Arcade itself, on the seed that did most typically."""
        figures = summary(race.curves(entrant))[race.judged_by]
        recipe = entrant.settings.changed(seed=race.seeds[figures.index(median_low(figures))])
        page = {"speed": "turbo", "stop_after": race.steps, "stop_at_win": False}
        await self.runner.state.train_afresh(recipe, f"watching “{entrant.label}”", entrant.trained, **page)
        self._show_board()
