"""Targets that wait for more than one reward: n-step returns, and their blend, the λ-return."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from qengine.learners.one_weight import assess, nudged
from qengine.returns import as_one_move, lambda_returns, lambda_weights, n_step_return
from qengine.settings import whole
from qengine.td import Update, td_target
from qworkshop.components.markup.html import Markup, html
from qworkshop.keeping.keeper import Try
from qworkshop.stations.blackboard.cards.targets import target_sum
from qworkshop.stations.blackboard.model.example import Card, Example, Step, amount, row, share
from qworkshop.stations.blackboard.model.marking import PAST_GAME_OVER, WRONG_POWER
from qworkshop.stations.blackboard.model.notation import Term, bars, compared, counted, equation, said, worked

MOST_MOVES = 8
NUMBERED = [f"move {move}" for move in range(1, MOST_MOVES + 1)]


@dataclass(frozen=True)
class Episode(Example):
    """The rest of a game, which is over after its last reward."""

    rewards: tuple[float, ...] = row((2, 0, 4, -1, 6), "Reward for each move", NUMBERED, fewest=1)
    values: tuple[float, ...] = row((4, 6, 5, 3, 0, 0, 0), "Guessed value after each move", NUMBERED[:-1])
    gamma: float = share(0.9, "Discount γ")

    def in_use(self, name: str) -> Any:
        return self.values[: self.moves - 1] if name == "values" else super().in_use(name)

    @property
    def moves(self) -> int:
        return len(self.rewards)

    @property
    def discounts(self) -> list[float]:
        return [self.gamma] * (self.moves - 1) + [0]

    @property
    def next_values(self) -> list[float]:
        return [*self.in_use("values"), 0]

    def story(self) -> Markup:
        if self.moves == 1:
            return self.say("A move pays {rewards}, and then the game is over.")
        return self.say(
            "The next {} moves pay {rewards}, and then the game is over. After {}, what is still to come is "
            "guessed at {values}. The discount γ is {gamma}.",
            self.moves,
            "move 1" if self.moves == 2 else "each move but the last",
        )

    def return_over(self, n: int) -> float:
        return float(n_step_return(self.rewards[:n], self.discounts[:n], self.next_values[n - 1]))

    def every_return(self) -> dict[str, float]:
        return {
            "Monte Carlo" if n == self.moves else f"{n}-step": self.return_over(n)
            for n in range(1, self.moves + 1)
        }


@dataclass(frozen=True)
class NStepReturn(Episode):
    working = slice(2)

    n: int = whole(3, 1, MOST_MOVES, label="Steps n", help="")
    guess: float = amount(3, "First move’s guess")
    alpha: float = share(0.1, "Learning rate α")

    @property
    def reach(self) -> int:
        return min(self.n, self.moves)

    @property
    def update(self) -> Update:
        reward, discount = as_one_move(self.rewards[: self.reach], self.discounts[: self.reach])
        return assess(self.guess, reward, discount, self.next_values[self.reach - 1])

    @property
    def new_guess(self) -> float:
        return nudged(self.guess, self.update.td_error, self.alpha)

    def question(self) -> Markup:
        return self.say("{} What is the {n}-step return?", self.story())

    def answer(self) -> float:
        return self.return_over(self.reach)

    def slips(self) -> Iterator[tuple[str, float]]:
        n, gamma, update = self.reach, self.gamma, self.update
        if n < self.moves:
            for power in (n - 1, n + 1, 1, 0):
                yield WRONG_POWER, td_target(update.reward, gamma**power, update.next_value)
            yield "That leaves out the discounted guess of the rest.", update.reward
            yield "That uses the Monte Carlo return. Stop after n rewards.", self.return_over(self.moves)
        elif n > 1:
            yield PAST_GAME_OVER, n_step_return(self.rewards, [gamma] * n, self.values[n - 2])
        yield WRONG_POWER, gamma * update.target
        yield WRONG_POWER, td_target(gamma * update.reward, update.discount, update.next_value)
        yield WRONG_POWER, td_target(sum(self.rewards[:n]), update.discount, update.next_value)

    def steps(self) -> Iterator[Step]:
        n, update = self.reach, self.update
        shape, terms = "{}", list[Term]([(self.rewards[0], "move 1", "reward")])
        for wait, reward in enumerate(self.rewards[1:n], start=1):
            shape += " + {} × {}" if wait == 1 else f" + {{}}^{wait} × {{}}"
            terms += [(self.gamma, "γ"), (reward, NUMBERED[wait], "reward")]
        if n == 1:
            yield self.step("Collect 1 real reward", "It counts in full: {}.", said(update.reward, "reward"))
        else:
            yield self.step(
                f"Collect {n} real rewards",
                "The first counts in full, and each move of waiting multiplies by γ once more.",
                figure=worked(f"{shape} = {{}}", *terms, (update.reward, "reward", "reward")),
            )
        yield self.step(
            "Guess the rest",
            "The game is over by then, so nothing is left to guess. A return made of real rewards alone is "
            "called a Monte Carlo return."
            if n == self.moves
            else "The guess after move {n} stands in for all that follows. It lies {} away, so its discount "
            "is {}.",
            counted(n, "move"),
            worked(f"{{}}^{n} = {{}}", self.gamma, update.discount) if n > 1 else "γ",
            figure=target_sum(update, "return"),
        )
        guess, target = (self.guess, "guess", "guess"), (update.target, "target", "target")
        error, new = (update.td_error, "TD error", "gap"), (self.new_guess, "new guess", "guess")
        yield self.step(
            "Update the first guess",
            "The return is the target. The learning rate α says what share of the TD error to take.",
            figure=worked("{} − {} = {}", target, guess, error)
            + worked("{} + {} × {} = {}", guess, (self.alpha, "α"), error, new)
            + compared(guess, new, target),
        )
        yield self.step(
            "Compare every n",
            "A small n leans on guesses, which may be wrong (bias). A large n leans on one game’s luck "
            "(variance). Monte Carlo waits for the end, and uses no guess at all.",
            figure=bars(self.every_return(), "target", chosen=n - 1),
        )


@dataclass(frozen=True)
class NStepUpdate(NStepReturn):
    working = slice(3)

    def question(self) -> Markup:
        return self.say(
            "{} The first move’s guess, {guess}, is updated towards its {n}-step return with "
            "α&nbsp;=&nbsp;{alpha}. What is the new guess?",
            self.story(),
        )

    def answer(self) -> float:
        return self.new_guess

    def slips(self) -> Iterator[tuple[str, float]]:
        target = self.update.target
        yield "That is the return. The guess moves only a share α of the way to it.", target
        yield (
            "α takes a share of the TD error, target − guess, not of the target.",
            nudged(self.guess, target, self.alpha),
        )
        for slip, wrong in super().slips():
            yield slip, nudged(self.guess, wrong - self.guess, self.alpha)


@dataclass(frozen=True)
class LambdaReturn(Episode):
    lam: float = share(0.5, "Blend λ")

    def question(self) -> Markup:
        return self.say("{} What is the λ-return with λ&nbsp;=&nbsp;{lam}?", self.story())

    def answer(self) -> float:
        return self._blend(self.lam)

    def slips(self) -> Iterator[tuple[str, float]]:
        last_share = self._weights[-1] * self.return_over(self.moves)
        yield (
            "The last return takes all the weight that is left, so that the weights add up to 1.",
            self.answer() - self.lam * last_share,
        )
        yield "λ and 1 − λ have changed places: the 1-step return gets 1 − λ.", self._blend(1 - self.lam)

    def steps(self) -> Iterator[Step]:
        returns = self.every_return()
        weights = dict(zip(returns, self._weights, strict=True))
        yield self.step(
            "Work out every n-step return",
            "Each takes n real rewards, and a guess of the rest. The last takes real rewards alone.",
            figure=bars(returns, "target"),
        )
        yield self.step(
            "Give each a weight",
            "Each in turn takes a share 1 − λ of the weight that is left. The last takes all the rest, so "
            "the weights add up to 1.",
            figure=equation(html("weight = (1 − λ) × λ<sup>n − 1</sup>")) + bars(weights),
        )
        terms: list[Term] = []
        for name, value in returns.items():
            terms += [(weights[name], "weight"), (value, name, "target")]
        yield self.step(
            "Blend them",
            "Multiply each return by its weight, and add up.",
            figure=worked(
                " + ".join(["{} × {}"] * self.moves) + " = {}",
                *terms,
                (self.answer(), "λ-return", "target"),
            ),
        )
        yield self.step(
            "Look at the two ends",
            "λ = 0 gives the 1-step return, and λ = 1 gives Monte Carlo’s.",
            figure=bars(
                {"λ = 0": self._blend(0), "your λ": self.answer(), "λ = 1": self._blend(1)},
                "target",
                chosen=1,
            ),
        )

    @property
    def _weights(self) -> list[float]:
        return list(lambda_weights(self.lam, self.moves))

    def _blend(self, lam: float) -> float:
        return float(lambda_returns(self.rewards, self.discounts, self.next_values, lam)[0])


N_STEP = Card(
    "A target needn’t start guessing after one reward. The n-step return adds up n real rewards, each "
    "discounted for its wait, and only then guesses the rest.",
    NStepReturn(),
    [
        Try("Take one step", "With n = 1 it is the ordinary target: reward + γ × next value.", {"n": 1}),
        Try("Go all the way", "With n = 5 the game is over, and no guessed value plays a part.", {"n": 5}),
    ],
)
LAMBDA = Card(
    "Why choose one n? The λ-return blends all the n-step returns, and λ (lambda) says how far the blend "
    "leans towards the long ones.",
    LambdaReturn(),
    [
        Try("Trust one step", "With λ = 0, all the weight goes to the 1-step return.", {"lam": 0}),
        Try(
            "Lean on the whole game",
            "With λ = 0.9, about two thirds of the weight goes to Monte Carlo.",
            {"lam": 0.9},
        ),
    ],
)
