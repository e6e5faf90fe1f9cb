"""Blending the frozen copy towards the live network, once and then step after step."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from qengine.learners.one_weight import keeping_pace, steps_behind, trailing
from qengine.settings import number
from qworkshop.components.markup.html import Markup
from qworkshop.components.markup.marks import Mark, Series
from qworkshop.keeping.keeper import Try
from qworkshop.stations.blackboard.model.example import Card, Example, Plot, Step, amount, share
from qworkshop.stations.blackboard.model.notation import bars, compared, equation, worked

CHARTED_STEPS = 200


@dataclass(frozen=True)
class SoftUpdate(Example):
    working = slice(2)

    live: float = amount(10, "Live weight")
    frozen: float = amount(4, "Frozen weight")
    tau: float = share(0.01, "Share τ")

    def question(self) -> Markup:
        return self.say(
            "A weight is {live} in the live network and {frozen} in the frozen copy. What is the frozen "
            "weight after one soft update with τ&nbsp;=&nbsp;{tau}?"
        )

    def answer(self) -> float:
        return self._blend(self.tau)

    def slips(self) -> Iterator[tuple[str, float]]:
        swapped = "The shares went to the wrong networks: τ is for the live weight, and 1 − τ for the frozen."
        yield swapped, self._blend(1 - self.tau)
        yield "The frozen weight must shrink too: keep only 1 − τ of it.", self.frozen + self.tau * self.live

    def steps(self) -> Iterator[Step]:
        yield self.step(
            "Share it out",
            "The new weight is a blend. A share τ comes from the live weight, and the rest stays as it was.",
            figure=bars({"frozen, 1 − τ": 1 - self.tau, "live, τ": self.tau}),
        )
        yield self.step(
            "Blend",
            "The two were {} apart, and the frozen weight moves by {}. The live weight doesn’t change.",
            abs(self.live - self.frozen),
            abs(self.answer() - self.frozen),
            figure=worked(
                "{} × {} + {} × {} = {}",
                (1 - self.tau, "1 − τ"),
                (self.frozen, "frozen", "frozen"),
                (self.tau, "τ"),
                (self.live, "live", "live"),
                (self.answer(), "new frozen", "frozen"),
            ),
        )
        yield self.step(
            "Look at the two ends",
            "With τ = 0 the copy never moves, so the next values never improve. With τ = 1 it becomes the "
            "live weight at once: a hard sync. DDPG, TD3 and SAC, three methods for robots’ smooth "
            "controls, all use a small τ.",
            figure=compared(
                (self._blend(0), "τ = 0", "frozen"),
                (self.answer(), "your τ", "frozen"),
                (self._blend(1), "τ = 1", "frozen"),
                (self.live, "live weight", "live"),
            ),
        )

    def _blend(self, tau: float) -> float:
        return trailing(self.frozen, [self.live], tau)[0]


@dataclass(frozen=True)
class Trailing(Example):
    working = slice(2)
    sliders = ("tau", "climb")

    tau: float = number(0.05, 0.01, 1, log=True, label="Share τ", help="")
    climb: float = number(0.1, 0.01, 1, label="Live weight’s climb a step", help="")

    def question(self) -> Markup:
        return self.say(
            "The live weight climbs by {climb} every step. After each step the frozen copy gets a soft "
            "update with τ&nbsp;=&nbsp;{tau}. In the long run, about how many steps behind is it?"
        )

    def answer(self) -> float:
        return round(steps_behind(self.tau), 4)

    def is_near(self, given: float, value: float) -> bool:
        """1/τ is the figure to remember, and is one step more than the lag. Either may be rounded."""
        return min(value, round(value)) - 0.01 < given < max(value, math.floor(value + 0.5)) + 1.01

    def steps(self) -> Iterator[Step]:
        yield self.step(
            "Find where it keeps pace",
            "Each update closes a share τ of the distance. So the distance grows until that share just "
            "matches the climb.",
            figure=worked(
                "{} ÷ {} = {}",
                (self.climb, "climb", "live"),
                (self.tau, "τ"),
                (keeping_pace(self.climb, self.tau), "distance"),
            ),
        )
        yield self.step(
            "Turn the distance into steps",
            "The live weight covers that distance in 1/τ steps, whatever its speed: {}. That is the lag "
            "just before an update. Running the updates, and measuring just after one, gives one step "
            "less: {}.",
            worked("1 ÷ {} = {}", self.tau, 1 / self.tau),
            self.answer(),
            figure=equation("steps behind ≈ 1/τ")
            + bars({"1/τ": 1 / self.tau, "measured": self.answer()}, "frozen"),
        )
        yield self.step(
            "Weigh it up",
            "A smaller τ gives steadier targets, but staler ones. A hard sync lags too, but it holds still "
            "and then makes every target jump at once.",
        )

    def plot(self) -> Plot:
        return Plot("The frozen copy trails the live weight", "Step", "Weight")

    def marks(self) -> list[Mark]:
        steps = np.arange(CHARTED_STEPS + 1)
        live = self.climb * steps
        return [
            Series("Live weight", steps, live, "live"),
            Series("Frozen copy", steps, trailing(0, live.tolist(), self.tau), "frozen", "dashed"),
        ]

    def telling_marks(self) -> list[Mark]:
        steps = np.arange(0, CHARTED_STEPS + 1, 10)
        steps = steps[steps >= 1 / self.tau]
        return [
            Series("Live weight, 1/τ steps ago", steps, self.climb * (steps - 1 / self.tau), "live", "dots")
        ]


ONE_STEP = Card(
    "A frozen copy has to catch up somehow. A hard sync copies the live network now and then. A soft update "
    "instead moves each weight a small share τ (tau) of the way, at every step.",
    SoftUpdate(),
    [
        Try("Set τ = 0", "The frozen weight stays at 4 for ever.", {"tau": 0}),
        Try("Set τ = 1", "It jumps straight to the live weight, 10.", {"tau": 1}),
    ],
)
TRAILING = Card(
    "Repeat the soft update at every step, and the frozen copy follows the live network at a distance.",
    Trailing(),
    [
        Try("Make τ five times smaller", "The copy falls about five times as far behind.", {"tau": 0.01}),
        Try("Climb faster", "The distance grows, but the number of steps behind does not.", {"climb": 1}),
    ],
)
