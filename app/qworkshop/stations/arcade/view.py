"""The Arcade station: the first screen, and what the drawers share."""

from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

from qengine.errors import InputError
from qengine.network.brain import Brain
from qengine.td import Array
from qworkshop.components.chart import Chart
from qworkshop.components.layout import Part, box, card, stack
from qworkshop.components.marks import Mark
from qworkshop.components.markup import things_to_try
from qworkshop.runtime import page
from qworkshop.runtime.background import Background, WorkerDiedError
from qworkshop.runtime.router import router
from qworkshop.stations.arcade import cabinet, charts
from qworkshop.stations.arcade.coach import Coach
from qworkshop.stations.arcade.drawers import experiments, family, game, inside, knobs, saved, senses
from qworkshop.stations.arcade.reports import Mode, Report
from qworkshop.stations.arcade.saving import Saving
from qworkshop.stations.arcade.settings import PageSettings, trained_brain_path
from qworkshop.stations.arcade.track import Track
from qworkshop.stations.arcade.trainer import Trainer
from qworkshop.stations.arcade.tries import TRIES
from qworkshop.stations.arcade.work import Session
from qworkshop.stations.station import Station


class Arcade(Station[PageSettings]):
    settings_class = PageSettings

    async def load(self, linked: bool) -> None:
        self.saving = Saving()
        self.work = await self.saving.open(self.settings, linked, seeded="seed" in self.named_by_link)
        self.coach = Coach(self.tuner, self.work, self._spawn)
        self.track = Track(self)
        self._tried = ("", -1)
        if self.settings.brain == "trained" and not self.work.current.checkpoint.brain:
            await self._follow_to_trained(self.settings)
        self.coach.play("paused")

    def retune(self, old: PageSettings, new: PageSettings) -> None:
        before = self.work.current
        self.coach.retune(new)
        if before in self.work.shelf:  # The lasting Undo is far above the knob that did this.
            page.notify("That change needs a new brain.", undo=partial(self._undo, before))
        self.saving.soon()

    async def follow(self, settings: PageSettings) -> None:
        if settings == self.settings and "seed" not in self.named_by_link:
            return
        if settings.brain == "trained":
            await self._follow_to_trained(settings)
        else:
            self.coach.start_over(settings, "a link")

    async def revisit(self, settings: PageSettings) -> None:
        """Back and forward only turn knobs, if the brain in play can take them up."""
        if self.settings.needs_new_brain(settings) or settings.brain != self.settings.brain:
            await self.follow(settings)
        else:
            self.tuner.replace(settings)

    def shown(self, showing: bool) -> None:
        if not showing and self.coach.mode == "driving":
            self.coach.play("paused")

    async def leaving(self) -> None:
        await self.saving.now()

    async def brain_for_bench(self) -> tuple[Brain, Array] | None:
        """The brain as it is now, and its frozen copy's parameters."""
        return await self.coach.worker.call("snapshot") if self.coach.report.steps else None

    def layout(self) -> Part:
        coach = self.coach
        self.board = self.live(
            lambda: self._calm(cabinet.board(coach.report.frame, cabinet.board_title(coach)))
        )
        speed = self.knob("speed", help=False)
        speed.css_classes = ["arcade-speed"]
        controls = (
            box(
                "row arcade-play",
                self._mode_button("training", "Start training", "Pause", "primary"),
                speed,
            ),
            box(
                "row arcade-more",
                self._mode_button("driving", "Test drive", "End the drive"),
                self.button("Start over", lambda: coach.start_over(self.settings, "starting over")),
                self.button("Load trained brain", self.load_trained),
                self.button("Send to Bench", self._send_to_bench),
            ),
            self.live(lambda: cabinet.status(coach)),
            self.live(lambda: cabinet.undo_line(coach, self.saving.elsewhere), self.bring_back),
        )
        self.board.css_classes = ["arcade-screen"]
        self.figures = self.live(lambda: cabinet.figures(coach))
        self.figures.css_classes = ["arcade-figures"]
        results = (
            self.figures,
            self.progress_chart("Score as it learns", height=290),
            self.live(lambda: cabinet.under_chart(coach), self._pin),
            self.live(lambda: self._calm(cabinet.bars(coach.report.frame))),
        )
        return stack(
            box("arcade-cabinet", card("", self.board, *controls), card("", *results)),
            self.live(self._tries, lambda _, name: self._try(name)),
            *self._drawers(knobs, experiments),
            self.track.layout(),
            *self._drawers(family, senses, game, inside, saved),
        )

    # What the drawers share.

    def progress_chart(self, title: str, height: int) -> Chart:
        chart = Chart(
            title, "Steps", "Points", height=height, empty="The scores appear once training starts."
        )
        self.keep_drawn(
            chart,
            lambda: charts.progress(self.coach.curves, self.settings, self.work.pins),
            lambda: (self.coach.curves, self.work.pins),
        )
        return chart

    def keep_drawn(self, chart: Chart, marks: Callable[[], list[Mark]], source: Callable[[], object]) -> None:
        """Draws the marks whenever their source has changed, which is far less often than the board moves."""
        drawn: object = self

        def draw() -> None:
            nonlocal drawn
            if drawn != (drawn := source()):
                chart.draw(marks())

        self.on_redraw(draw)

    def toggle(self, mode: Mode) -> None:
        self.coach.play("paused" if self.coach.mode == mode else mode)

    async def load_trained(self, senses: str = "") -> None:
        senses = senses or self.settings.senses
        self.coach.load(
            await page.fetch(trained_brain_path(senses)), "loading the trained brain", trained=True
        )
        self._mention_other_senses(senses)

    def bring_back(self, source: str, index: str) -> None:
        sessions = self.work.shelf if source == "shelf" else self.saving.elsewhere
        for session in sessions[int(index) :][:1]:
            self.coach.bring_back(session)

    def pins_changed(self) -> None:
        self.saving.soon()
        self.track.draw()
        self.refresh()

    def show_chart(self) -> None:
        self.figures.reveal()

    def show_cabinet(self) -> None:
        self.board.reveal()

    def _drawers(self, *modules: ModuleType) -> list[Part]:
        return [self.drawer(each.TITLE, partial(each.build, self), each.HINT) for each in modules]

    def _pin(self, action: str, name: str) -> None:
        if action == "pin":
            self.work.pin(charts.pin_of(self.coach.curves, self.settings))
        else:
            self.work.pins = [pin for pin in self.work.pins if pin.name != name]
        self.pins_changed()

    def _calm(self, html: str) -> str:
        """Gliding pieces are repainted 60 times a second, and Turbo has a better use for the processor."""
        turbo = self.coach.mode == "training" and self.settings.speed == "turbo"
        return f'<div class="{"arcade-calm" * turbo}">{html}</div>'

    def _undo(self, session: Session) -> None:
        self.coach.bring_back(session)
        self.refresh()

    def _mode_button(self, mode: Mode, start: str, stop: str, style: str = "") -> Part:
        button = self.button(start, partial(self.toggle, mode), style)
        self.on_redraw(lambda: button.param.update(label=stop if self.coach.mode == mode else start))
        return button

    def _tries(self) -> str:
        name, session = self._tried
        cards = [(key, each.title, each.look_for) for key, each in TRIES.items()]
        return things_to_try(cards, active=name if session == self.work.current.number else "")

    async def _try(self, name: str) -> None:
        thing = TRIES[name]
        if thing.settings is None:
            await self.load_trained("board")
            self.coach.play("driving")
        else:
            self.coach.start_over(PageSettings.of(speed="turbo", **thing.settings), f"“{thing.title}”")
            self.coach.play("training")
        self._tried = (name, self.work.current.number)
        self.show_cabinet()

    async def _send_to_bench(self) -> None:
        snapshot = await self.coach.worker.call("snapshot")
        (await router.station("bench")).take_brain(*snapshot)
        page.go("#bench")

    async def _follow_to_trained(self, settings: PageSettings) -> None:
        try:
            self.coach.load(await page.fetch(trained_brain_path(settings.senses)), "a link", under=settings)
            self._mention_other_senses(settings.senses)
        except InputError as error:
            page.report(error)
            self.coach.start_over(settings, "a link")
        self.refresh()

    def _mention_other_senses(self, wanted: str) -> None:
        if (senses := self.settings.senses) != wanted:
            page.notify(f"No trained brain has {wanted} senses, so this one has {senses} senses.")

    def _spawn(self) -> Any:
        return Background(Trainer, on_message=self._receive, on_death=self._worker_died)

    def _receive(self, report: Report) -> None:
        self.coach.receive(report)
        if report.checkpoint:
            self.saving.soon()
        self.refresh()

    def _worker_died(self, error: WorkerDiedError) -> None:
        self.coach.worker_died(error)
        self.refresh()
