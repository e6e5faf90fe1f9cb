"""One weight that runs away, with and without a frozen copy."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from qengine.learners.one_weight import Chase, chase
from qengine.settings import number, whole
from qengine.td import Update
from qworkshop.components.markup.html import Markup, html, join
from qworkshop.components.markup.marks import Mark, Series
from qworkshop.keeping.keeper import Try
from qworkshop.stations.blackboard.model.example import Card, Example, Plot, Step, share
from qworkshop.stations.blackboard.model.notation import compared, said, worked

MOST_DOTS = 40


@dataclass(frozen=True)
class Divergence(Example):
    working = slice(1)
    sliders = ("alpha", "gamma", "sync")

    alpha: float = share(0.5, "Learning rate α")
    gamma: float = share(1, "Discount γ")
    sync: int = whole(8, 1, 30, label="Sync interval", help="Updates between copies of w to the frozen copy.")
    w: float = number(1, 0.01, 100, label="Starting w", help="")
    updates: int = whole(24, 2, 200, label="Updates charted", help="")

    def question(self) -> Markup:
        return self.say(
            "A guess is one weight, w&nbsp;=&nbsp;{w}. Its move pays 0 and leads to a board whose value is "
            "2w, and γ is {gamma}. Each update moves w a share α&nbsp;=&nbsp;{alpha} of the way to its "
            "target. With no frozen copy, what is w after two updates?"
        )

    def answer(self) -> float:
        return float(self._coupled.weights[2])

    def slips(self) -> Iterator[tuple[str, float]]:
        held = chase(self.w, self.alpha, self.gamma, 2, 2).weights[2]
        yield "That holds the target still, as a frozen copy would. Work it out again from the new w.", held
        yield "That is w after one update. Do one more.", self._coupled.weights[1]

    def steps(self) -> Iterator[Step]:
        yield self.step(
            "Update with no frozen copy",
            "The target is γ × 2w, so guess and target are <i>coupled</i>: move one, and the other moves. {}",
            self._trend(
                "Each step towards the target pushes it further off.",
                "Here the target is below w, so both sink towards the true value, 0.",
            ),
            figure=self._first_two(self._coupled),
        )
        yield self.step(
            "Freeze the next value",
            "With a sync after every update, the copy is never out of date. Nothing has changed."
            if self.sync == 1
            else "Now 2w comes from a copy, which is synced every {sync} updates. Until then the target "
            "stays at {}, and w can only settle towards it.",
            said(self._frozen.updates[0].target, "target"),
            figure=self._first_two(self._frozen),
        )
        coupled, frozen = self._coupled.weights[-1], self._frozen.weights[-1]
        yield self.step(
            "Look across the syncs",
            "Each sync resets the target to 2γ × w, which is {} × w. {} After {updates} updates:",
            2 * self.gamma,
            self._trend(
                "As 2γ > 1, w still grows without limit, from sync to sync. Freezing can slow the runaway, "
                "but it can’t stop it.",
                "As 2γ < 1, w shrinks towards 0 with or without the frozen copy, which can only slow it.",
            ),
            figure=compared((coupled, "coupled", "live"), (frozen, "frozen", "frozen")),
        )
        yield self.step(
            "Name the cause: the deadly triad",
            "Values can run away when three things meet. DQN has all three, so it comes with no guarantee.",
            figure=html(
                "<ul><li><b>Function approximation.</b> One weight serves two boards.</li>"
                "<li><b>Bootstrapping.</b> The target leans on a guess.</li>"
                "<li><b>Off-policy learning.</b> The moves practised aren’t the ones that real play would "
                "make. Here, the move out of the 2w board is never practised, so nothing corrects it.</li>"
                "</ul>"
            ),
        )

    def plot(self) -> Plot:
        # Only a log scale shows both runaways at once, but it has no place for 0.
        growing = self.gamma > 0.5 and self.alpha > 0
        return Plot(
            "The weight, update by update", "Update", "w, on a log scale" if growing else "w", growing
        )

    def marks(self) -> list[Mark]:
        updates = range(self.updates + 1)
        return [
            Series("Coupled", updates, self._coupled.weights, "live"),
            Series(
                "With a frozen copy",
                updates,
                self._frozen.weights,
                "frozen",
                "line-dots" if self.updates <= MOST_DOTS else "dashed",
            ),
        ]

    def _first_two(self, run: Chase) -> Markup:
        return join(map(self._update_sums, ("First", "Second"), run.updates, run.weights[1:]))

    def _update_sums(self, which: str, update: Update, new: float) -> Markup:
        w, target = (update.guess, "w", "guess"), (update.target, "target", "target")
        return html(
            '<div class="blackboard-update"><h4>{} update</h4>{}{}</div>',
            which,
            worked("{} × {} = {}", (self.gamma, "γ"), (update.next_value, "2w", "frozen"), target),
            worked("{} + {} × ({} − {}) = {}", w, (self.alpha, "α"), target, w, (new, "new w", "guess")),
        )

    def _trend(self, growing: str, shrinking: str) -> str:
        if self.alpha == 0:
            return "With α = 0, though, w never moves."
        if self.gamma == 0.5:
            return "With 2γ = 1 the target equals w, so w stays where it is."
        return growing if self.gamma > 0.5 else shrinking

    @cached_property
    def _coupled(self) -> Chase:
        return chase(self.w, self.alpha, self.gamma, 1, self.updates)

    @cached_property
    def _frozen(self) -> Chase:
        return chase(self.w, self.alpha, self.gamma, self.sync, self.updates)


DIVERGENCE = Card(
    "A network’s guesses share their weights, so raising one guess can raise its own target. Here is the "
    "smallest case. Nothing ever pays a reward, so the true value is 0.",
    Divergence(),
    [
        Try("Discount harder", "With γ = 0.4, 2γ is below 1 and both lines head for 0.", {"gamma": 0.4}),
        Try("Sync at every update", "The two lines become one.", {"sync": 1}),
        Try(
            "Sync seldom",
            "Long flat stretches look safe, yet each is about twice as high as the last.",
            {"sync": 30, "updates": 120, "alpha": 0.2},
        ),
    ],
)
