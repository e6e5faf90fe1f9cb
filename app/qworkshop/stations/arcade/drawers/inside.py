"""Looking inside: the loss, overestimation, the replay memory, and repeating a run exactly."""

import random
from typing import TYPE_CHECKING

from qengine.settings import parse_number
from qworkshop.components.chart import Chart
from qworkshop.components.layout import Part, box, stack
from qworkshop.components.markup import action
from qworkshop.runtime import page
from qworkshop.runtime.router import router
from qworkshop.stations.arcade import charts
from qworkshop.stations.arcade.memories import MemoryPage, memories_html

if TYPE_CHECKING:
    from qworkshop.stations.arcade.view import Arcade

TITLE, HINT = "Look inside", "Its errors, its memories, and exact reruns"

LATER = "This appears once the brain has trained for a while."


def build(arcade: "Arcade") -> Part:
    coach = arcade.coach
    loss = Chart("Loss", "Steps", "Mean loss", height=220, empty=LATER)
    honesty = Chart("Predicted value against real return", "Steps", "Training units", height=220, empty=LATER)
    arcade.keep_drawn(loss, lambda: charts.loss(coach.curves), lambda: coach.curves)
    arcade.keep_drawn(honesty, lambda: charts.honesty(coach.curves), lambda: coach.curves)

    def seed_field() -> str:
        seed = arcade.settings.seed
        field = f'<input id="seed" inputmode="numeric" size="10" data-action="seed" value="{seed}">'
        return (
            f'<div class="control"><label for="seed">Seed</label><div class="row">{field}'
            f"{action('Pick another', 'another')}</div><small>The same seed and settings give the same run, "
            "at any speed and with any pauses. Another seed starts a new brain.</small></div>"
        )

    def reseed(name: str, typed: str) -> None:
        arcade.tuner.change(seed=typed if name == "seed" else random.randrange(1, 10_000))

    return stack(
        box(
            "arcade-halves",
            stack(
                loss,
                '<p class="hint">How far guesses are from their targets. The targets move as the brain '
                "learns, so the loss can rise while its play improves.</p>",
            ),
            stack(
                honesty,
                '<p class="hint">What it expected of its exam moves, and the discounted rewards that really '
                "followed. Where the prediction is higher, it overestimates. One unit is 100 points.</p>",
            ),
        ),
        arcade.drawer("The replay memory", lambda: MemoryBrowser(arcade).layout(), "Biggest surprises first"),
        "<h3>Repeat a run exactly</h3>",
        box("arcade-halves", arcade.knob("stop_after"), arcade.live(seed_field, reseed)),
    )


class MemoryBrowser:
    def __init__(self, arcade: "Arcade") -> None:
        self.arcade = arcade
        self.page: MemoryPage | None = None
        self.by_surprise, self.html = True, '<p class="note">Grading the memories…</p>'
        self._looked_at: tuple[object, ...] = ()
        self._looking = False

    def layout(self) -> Part:
        self.arcade.on_redraw(self._keep_fresh)
        return stack(
            self.arcade.live(self._orders, self._act), self.arcade.live(lambda: self.html, self._act)
        )

    def _orders(self) -> str:
        orders = "".join(
            action(label, "order", name, pressed=self.by_surprise == (name == "surprise"))
            for name, label in (("surprise", "Biggest surprises"), ("age", "Newest"))
        )
        again = action("Look again", "again") if self.arcade.coach.mode == "training" else ""
        return (
            f'<div class="arcade-offer"><div class="segments">{orders}</div>{again}'
            '<span class="hint">A surprise is a wide gap between its guess and the target.</span></div>'
        )

    def _keep_fresh(self) -> None:
        """Grading costs the trainer time, so during training the list holds still."""
        coach = self.arcade.coach
        at_rest = None if coach.mode == "training" else (coach.report.steps, coach.settings)
        state = (coach.work.current, self.by_surprise, at_rest)
        started_training = at_rest is None and self._looked_at and self._looked_at[:2] == state[:2]
        if state != self._looked_at and not (started_training or self._looking or coach.stopped == "died"):
            self._looked_at, self._looking = state, True
            page.call(self._ask, "recollect", self.by_surprise, then=self.arcade.refresh)

    async def _ask(self, method: str, argument: object) -> None:
        try:
            self.page = found = await self.arcade.coach.worker.call(method, argument)
            self.html = memories_html(found)
        finally:
            self._looking = False

    async def _act(self, name: str, value: str) -> None:
        if name == "order":
            self.by_surprise = value == "surprise"
        elif name == "again":
            self._looked_at = ()
        elif name == "page":
            await self._ask("memory_page", int(value))
        elif name == "from":
            await self._ask("memory_page", int(parse_number(value.replace(",", ""))) - 1)
        elif found := self.page:
            memory, _ = found.memories[int(value)]
            (await router.station("bench")).open_memory(found.brain, found.frozen, memory.steps)
            page.go("#bench")
