"""Looking inside: the loss, overestimation, the replay memory, and repeating a run exactly."""

import random
from typing import TYPE_CHECKING

from qworkshop.components.chart import Chart
from qworkshop.components.layout import Part, box, stack
from qworkshop.components.markup import action
from qworkshop.runtime import page
from qworkshop.runtime.router import router
from qworkshop.stations.arcade import charts
from qworkshop.stations.arcade.memories import MOST, memories_html
from qworkshop.stations.arcade.reports import Recollection

if TYPE_CHECKING:
    from qworkshop.stations.arcade.view import Arcade

TITLE, HINT = "Look inside", "The loss, its honesty, its memories, and exact reruns"

LATER = "This appears once the brain has trained for a while."


def build(arcade: "Arcade") -> Part:
    coach = arcade.coach
    loss = Chart("Loss", "Steps", "Mean loss", height=220, empty=LATER)
    honesty = Chart("Predicted value against real return", "Steps", "Training units", height=220, empty=LATER)
    arcade.keep_drawn(loss, lambda: charts.loss(coach.curves), lambda: coach.curves)
    arcade.keep_drawn(honesty, lambda: charts.honesty(coach.curves), lambda: coach.curves)
    return stack(
        box(
            "arcade-halves",
            stack(
                loss,
                '<p class="hint">How far guesses are from their targets. The targets move as the brain learns, '
                "so the loss can rise while its play improves.</p>",
            ),
            stack(
                honesty,
                '<p class="hint">What it expected of its exam moves, and the discounted rewards that really '
                "followed. Where the prediction is higher, it overestimates. One unit is 100 points.</p>",
            ),
        ),
        "<h3>The replay memory</h3>",
        MemoryBrowser(arcade).layout(),
        "<h3>Repeat a run exactly</h3>",
        box(
            "arcade-halves",
            arcade.knob("stop_after"),
            stack(
                arcade.knob("seed"),
                arcade.button(
                    "Start over with another seed",
                    lambda: arcade.tuner.change(seed=random.randrange(1, 10_000)),
                ),
            ),
        ),
    )


class MemoryBrowser:
    def __init__(self, arcade: "Arcade") -> None:
        self.arcade = arcade
        self.found: Recollection | None = None
        self.by_surprise, self.html = True, ""
        self._looked_at: object = None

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
            f'<div class="arcade-offer"><div class="segments">{orders}</div>{again}<span class="hint">It holds '
            f"{self.arcade.coach.report.memories:,} moves. A surprise is a wide gap between guess and target, "
            "and they are sought among the latest 5,000.</span></div>"
        )

    def _keep_fresh(self) -> None:
        """Ranking costs the trainer time, so during training the list holds still."""
        coach = self.arcade.coach
        resting = coach.mode != "training"
        state = (coach.work.current, coach.curves if resting else None)
        if state != self._looked_at and coach.stopped != "died":
            self._looked_at = state
            page.call(self._look, then=self.arcade.refresh)

    async def _look(self) -> None:
        self.found = found = await self.arcade.coach.worker.call("memories", MOST, self.by_surprise)
        self.html = memories_html(found, 0)

    async def _act(self, name: str, value: str) -> None:
        if name in ("order", "again"):
            self.by_surprise = value == "surprise" if value else self.by_surprise
            await self._look()
        elif (found := self.found) and name == "page":
            self.html = memories_html(found, int(value))
        elif found:
            bench = await router.station("bench")
            bench.open_memory(found.brain, found.frozen, found.memories[int(value)].steps)
            page.go("#bench")
