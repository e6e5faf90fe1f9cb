"""Eligibility traces, and the different jobs of γ and λ in them."""

from collections.abc import Iterator
from dataclasses import dataclass

from qengine.learners.one_weight import nudged
from qengine.returns import fade_trace, lambda_returns, n_step_return
from qengine.settings import whole
from qworkshop.components.markup.html import Markup
from qworkshop.components.markup.marks import Mark, Series
from qworkshop.keeping.keeper import Try
from qworkshop.stations.blackboard.model.example import Card, Example, Plot, Step, amount, share
from qworkshop.stations.blackboard.model.marking import WRONG_POWER
from qworkshop.stations.blackboard.model.notation import bars, compared, counted, worked

LONGEST_WAIT = 12


def fading(gamma: float, lam: float, moves: int) -> list[float]:
    """A trace at its visit, and after each move."""
    trace = [1.0]
    for _ in range(moves):
        trace.append(fade_trace(trace[-1], gamma, lam))
    return trace


@dataclass(frozen=True)
class Trace(Example):
    working = slice(2)

    gamma: float = share(0.9, "Discount γ")
    lam: float = share(0.8, "Trace decay λ")
    moves: int = whole(3, 1, LONGEST_WAIT, label="Moves later", help="")
    error: float = amount(2, "TD error then")
    alpha: float = share(0.1, "Learning rate α")

    def question(self) -> Markup:
        return self.say(
            "A visit sets a square’s trace to 1. The discount γ is {gamma} and λ is {lam}. The game goes on "
            "with no second visit. What is the trace <b>{}</b> later?",
            counted(self.moves, "move"),
        )

    def answer(self) -> float:
        return fading(self.gamma, self.lam, self.moves)[-1]

    def slips(self) -> Iterator[tuple[str, float]]:
        yield "That leaves out γ. A trace fades by γ × λ at each move.", fading(1, self.lam, self.moves)[-1]
        yield "That leaves out λ. A trace fades by γ × λ at each move.", fading(self.gamma, 1, self.moves)[-1]
        for moves in (self.moves - 1, self.moves + 1):
            yield (
                "That has the wrong power of γλ: one for each move.",
                fading(self.gamma, self.lam, moves)[-1],
            )

    def steps(self) -> Iterator[Step]:
        trace = fading(self.gamma, self.lam, self.moves)
        yield self.step(
            "Find what one move leaves",
            "At every move, every trace is multiplied by both γ and λ.",
            figure=worked("{} × {} = {}", (self.gamma, "γ"), (self.lam, "λ"), (trace[1], "kept each move")),
        )
        labels = ["the visit", *(f"{counted(move, 'move')} later" for move in range(1, self.moves + 1))]
        yield self.step(
            "Let it fade",
            "Multiply by that for each move: {}. Game over would wipe the trace altogether.",
            worked(f"{{}}^{self.moves} = {{}}", trace[1], trace[-1]),
            figure=bars(dict(zip(labels, trace, strict=True)), chosen=self.moves),
        )
        yield self.step(
            "Use it",
            "Suppose that the move made then brings a TD error of {error}. Every square learns from it, "
            "in proportion to its trace. That has much the same effect as the λ-return, without waiting "
            "for the game to end.",
            figure=worked(
                "{} × {} × {} = {}",
                (self.alpha, "α"),
                (self.error, "TD error", "gap"),
                (trace[-1], "trace"),
                (nudged(0, self.error * trace[-1], self.alpha), "change", "guess"),
            ),
        )


@dataclass(frozen=True)
class GammaOrLambda(Example):
    working = slice(1)
    sliders = ("gamma", "lam")

    gamma: float = share(0.9, "Discount γ")
    lam: float = share(0.5, "Trace decay λ")
    reward: float = amount(10, "The prize")
    wait: int = whole(3, 1, LONGEST_WAIT, label="Moves of waiting", help="")

    def question(self) -> Markup:
        return self.say(
            "From a square, a corridor pays nothing for <b>{}</b>. The move after that pays {reward} and "
            "ends the game. The discount γ is {gamma} and λ is {lam}. Once learning has settled, what is the "
            "square worth?",
            counted(self.wait, "move"),
        )

    def answer(self) -> float:
        return self._worth(self.wait)

    def slips(self) -> Iterator[tuple[str, float]]:
        yield (
            "That is the first game’s target. λ plays no part in the settled value.",
            self._taught(self.wait),
        )
        yield WRONG_POWER, self._worth(self.wait + 1)
        yield WRONG_POWER, self._worth(self.wait - 1)

    def steps(self) -> Iterator[Step]:
        gamma, lam, prize = (self.gamma, "γ"), (self.lam, "λ"), (self.reward, "prize", "reward")
        true, first = (
            (self.answer(), "true value", "guess"),
            (self._taught(self.wait), "first target", "target"),
        )
        yield self.step(
            "γ sets what is true",
            "The value is the prize, discounted for the wait. Change γ and you change the question, and "
            "perhaps which move is best.",
            figure=worked(f"{{}}^{self.wait} × {{}} = {{}}", gamma, prize, true),
        )
        yield self.step(
            "λ sets how far one game’s news travels",
            "Start with every guess at 0 and play one game. The prize reaches this square through its trace, "
            "which fades by γ × λ a move. That gives its first target.",
            figure=worked(f"({{}} × {{}})^{self.wait} × {{}} = {{}}", gamma, lam, prize, first)
            + compared(true, first),
        )
        yield self.step(
            "Keep them apart",
            "Later games pass the news on, so with a table of values every λ ends at the same answer. γ is "
            "part of the problem, and λ is part of the method. A high λ spreads news faster, and luck with "
            "it.",
        )

    def plot(self) -> Plot:
        return Plot("True value and first target", "Moves of waiting", "Value")

    def marks(self) -> list[Mark]:
        waits = range(LONGEST_WAIT + 1)
        return [
            Series("True value (γ)", waits, [self._worth(wait) for wait in waits], "guess", "line-dots"),
            Series("First target (γλ)", waits, [self._taught(wait) for wait in waits], "target", "dashed"),
        ]

    def _corridor(self, wait: int) -> tuple[list[float], list[float]]:
        return [0.0] * wait + [self.reward], [self.gamma] * wait + [0.0]

    def _worth(self, wait: int) -> float:
        return float(n_step_return(*self._corridor(wait), 0))

    def _taught(self, wait: int) -> float:
        return float(lambda_returns(*self._corridor(wait), [0] * (wait + 1), self.lam)[0])


TRACE = Card(
    "An eligibility trace is a square’s fading memory of being visited. When a surprise comes later, "
    "the trace says how much of the credit is that square’s.",
    Trace(),
    [
        Try("Set λ = 0", "The trace is gone after one move, so old squares learn nothing.", {"lam": 0}),
        Try("Set λ = 1", "The trace still fades, because γ is below 1.", {"lam": 1, "moves": 8}),
    ],
)
GAMMA_OR_LAMBDA = Card(
    "Both lie between 0 and 1, and both make distant things count for less. Yet they do quite different "
    "jobs.",
    GammaOrLambda(),
    [
        Try("Raise λ to 1", "The first target rises to meet the true value, which doesn’t move.", {"lam": 1}),
        Try("Lower γ to 0.5", "Now the true value itself falls.", {"gamma": 0.5}),
    ],
)
