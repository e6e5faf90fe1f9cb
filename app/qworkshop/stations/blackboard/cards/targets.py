"""One target, in each of the cases that trip people up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from qengine.learners.one_weight import assess
from qengine.settings import switch
from qengine.td import Update, best_value, td_target
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.sums import write_figure
from qworkshop.keeping.keeper import Try
from qworkshop.stations.blackboard.model.example import Card, Example, Step, amount, row, share
from qworkshop.stations.blackboard.model.marking import LARGEST_MAGNITUDE, PAST_GAME_OVER, WRONG_POWER
from qworkshop.stations.blackboard.model.notation import MOVES, PLAIN, bars, by_move, compared, said, worked

ROBOT_MOVES = ("north", "south", "east", "west")


def best_bars(values: Sequence[float], names: Sequence[str] = MOVES) -> Markup:
    return bars(by_move(values, names), "frozen", chosen=int(np.argmax(values)), tag="best")


def largest_magnitude(values: Sequence[float]) -> float:
    return max(values, key=abs)


def target_sum(update: Update, caption: str = "target", colour: str = "target") -> Markup:
    return worked(
        "{} + {} × {} = {}",
        (update.reward, "reward", "reward"),
        (update.discount, "discount"),
        (update.next_value, "next value", "frozen"),
        (update.target, caption, colour),
    )


@dataclass(frozen=True)
class Target(Example):
    asks_for: ClassVar[str] = "the target"
    moves: ClassVar[Sequence[str]] = MOVES

    reward: float = amount(1, "Reward r")
    gamma: float = share(0.9, "Discount γ")
    guess: float = amount(4, "Guess")
    next: tuple[float, ...] = row((2, 5, 3), "Frozen copy’s values of the next moves")
    ended: bool = switch(False, label="The move ends the game", help="")

    @property
    def update(self) -> Update:
        best = float(best_value(np.array(self.next)))
        return assess(self.guess, self.reward, 0 if self.ended else self.gamma, best)

    def question(self) -> Markup:
        return self.say(
            "A move was guessed to be worth {guess}. It pays {reward}, and the game {}. The frozen copy "
            "values the possible next moves at {next}, and γ is {gamma}. What is {}?",
            "is over" if self.ended else "goes on",
            self.asks_for,
        )

    def answer(self) -> float:
        return float(self.update.target)

    def slips(self) -> Iterator[tuple[str, float]]:
        reward, gamma, best = self.reward, self.gamma, self.update.next_value
        if self.ended:
            yield PAST_GAME_OVER, td_target(reward, gamma, best)
            yield "Game over takes away the next value, but the last reward still counts.", 0
            return
        yield LARGEST_MAGNITUDE, td_target(reward, gamma, largest_magnitude(self.next))
        yield WRONG_POWER, td_target(reward, 1, best)
        yield WRONG_POWER, td_target(gamma * reward, gamma, best)
        yield WRONG_POWER, td_target(reward, gamma**2, best)
        yield "That leaves out the reward.", td_target(0, gamma, best)
        yield "Check the reward’s sign: it is added just as it is.", td_target(-reward, gamma, best)
        yield "That leaves out the next value, though the game goes on.", reward

    def steps(self) -> Iterator[Step]:
        update = self.update
        future = float(td_target(0, update.discount, update.next_value))
        yield self.step(
            "Find the next value",
            self._about_next_value(),
            update.next_value,
            largest_magnitude(self.next),
            figure=best_bars(self.next, self.moves),
        )
        yield self.step(
            "Discount it",
            self._about_discount(),
            figure=bars({"next value": update.next_value, "discounted": future}, "frozen"),
        )
        yield self.step("Add the reward", self._about_reward(), figure=target_sum(update))
        if self.ended:
            yield self._forgetting()
        yield self._surprise()

    def _about_next_value(self) -> str:
        if self.ended:
            return "A network gives values for any board, even after game over. There they mean nothing."
        reason = "It is the highest of the next moves’ values, because the best move is yours to choose."
        reason += " Mind the signs: {} is higher than {}." * (largest_magnitude(self.next) != max(self.next))
        return reason + " When every move is bad, the best is the least bad." * (max(self.next) < 0)

    def _about_discount(self) -> str:
        if self.ended:
            return "No move follows game over, so the discount is 0 here, whatever γ is."
        if self.gamma == 0:
            return "With γ = 0 the future counts for nothing, however large its value."
        if self.gamma == 1:
            return "With γ = 1 waiting costs nothing, so the next value counts in full."
        return "That value lies one move away, so it is multiplied by γ = {gamma} once."

    def _about_reward(self) -> str:
        if self.reward < 0:
            return "A negative reward is a cost. It needs no special rule: add it, sign and all."
        if self.reward == 0:
            return "This move paid nothing, so the target is only what the discount left of the future."
        return "The reward has already arrived, so it counts in full."

    def _forgetting(self) -> Step:
        right, wrong = self.update.target, self.changed(ended=False).update
        if write_figure(wrong.target - right) == "0":
            reason = "With γ or the best next value at 0, the slip happens to change nothing."
        else:
            reason = (
                "Leaning on a guess of the future is called <i>bootstrapping</i>. Do it past game over, and "
                "the target is {} by {}, for a future that never comes."
            )
        harm = "inflated" if wrong.target > right else "dragged down", abs(wrong.target - right)
        both = compared((right, "right target", "target"), (wrong.target, "if you forget", PLAIN))
        return self.step(
            "See what forgetting would do", reason, *harm, figure=target_sum(wrong, "wrong", PLAIN) + both
        )

    def _surprise(self) -> Step:
        update = self.update
        if write_figure(update.td_error) == "0":
            verdict = "Here they agree, so there is nothing to learn."
        else:
            way, change = ("low", "raises") if update.td_error > 0 else ("high", "lowers")
            verdict = self.say(
                "The guess was {} too {}, so learning {} it.", abs(update.td_error), way, change
            )
        guess, target = (update.guess, "guess", "guess"), (update.target, "target", "target")
        return self.step(
            "Compare it with the guess",
            "Target − guess is the surprise, called the TD error. {} The Bench turns the sign, and calls "
            "that the gap: {}.",
            verdict,
            said(update.gap, "gap"),
            figure=worked("{} − {} = {}", target, guess, (update.td_error, "TD error", "gap"))
            + compared(guess, target),
        )


@dataclass(frozen=True)
class TdError(Target):
    asks_for = "the TD error"
    wrong_sign = "That is the gap, guess − target. The TD error is target − guess."
    working = slice(4)

    def answer(self) -> float:
        return float(self.update.td_error)

    def slips(self) -> Iterator[tuple[str, float]]:
        yield "That is the target. Now take away the guess.", self.update.target
        for slip, target in super().slips():
            yield slip, assess(self.guess, target, 0, 0).td_error


@dataclass(frozen=True)
class Robot(Target):
    moves = ROBOT_MOVES
    working = slice(4)

    reward: float = amount(-0.1, "Points for the drive")
    gamma: float = share(0.98, "Share kept per drive")
    guess: float = amount(1, "Its expectation")
    next: tuple[float, ...] = row((0.9, 1.4, 1.2, 0.6), "Its ratings of the ways on", ROBOT_MOVES)
    ended: bool = switch(False, label="The drive ends its shift", help="")

    def question(self) -> Markup:
        # Colours would give away which number is which.
        return html(
            "A warehouse robot expects a drive down one aisle to be worth {} in the long run. The drive "
            "itself scores {}{ending}. At the far end, it rates going north, south, east and west at {}. "
            "Points that come one drive later count {} times as much. What target should it learn from?",
            *(said(self.in_use(name)) for name in ("guess", "reward", "next", "gamma")),
            ending=", and ends its shift" * self.ended,
        )

    def steps(self) -> Iterator[Step]:
        yield self.step(
            "Put the story into symbols",
            "The drive’s score is the reward, {reward}. What it expected is the guess, {guess}. The "
            "ratings are the next moves’ values, and {gamma} is γ. Its shift {}.",
            "has ended, which is game over" if self.ended else "goes on",
        )
        yield from super().steps()


ORDINARY = Card(
    "A target is a better guess, made one move later: reward + γ × the best next value. DQN takes the next "
    "values from a frozen copy of its network (the target network), so that they hold still.",
    Target(),
    [
        Try("Guess it exactly", "The TD error is 0, so nothing would change.", {"guess": 5.5}),
        Try(
            "Spoil a move you won’t make",
            "Move A sinks to −50, and the target stays put.",
            {"next": (-50, 5, 3)},
        ),
    ],
)
NEGATIVE = Card(
    "Some moves cost points. The target weighs that cost against whatever the move leads to.",
    Target(reward=-2, gamma=0.95, guess=0, next=(1, 0.5, -0.4)),
    [
        Try(
            "Make the cost worth paying",
            "A next value of 10 turns the target positive.",
            {"next": (10, 0.5, -0.4)},
        )
    ],
)
GAME_OVER = Card(
    "The last move of a game is the one place where a target rests on no guess at all. It is also the "
    "easiest place to slip.",
    Target(reward=3, gamma=0.99, guess=6, next=(8, 9, 7), ended=True),
    [
        Try(
            "Promise a fortune",
            "Even next values of 1,000 can’t move the right target.",
            {"next": (1000,) * 3},
        ),
        Try(
            "Stop the clock instead",
            "A time limit is not game over. The future was only unseen, so the next value counts after all.",
            {"ended": False},
        ),
    ],
)
NO_FUTURE = Card(
    "γ sets how far ahead a learner cares. At 0, it cares only about the reward in hand.",
    Target(reward=0, gamma=0, guess=2.5, next=(100, -5, 42)),
    [
        Try(
            "Let a little future in",
            "With γ = 0.1, that next value of 100 flips the TD error’s sign.",
            {"gamma": 0.1},
        )
    ],
)
ALL_NEGATIVE = Card(
    "Sometimes every way forward is bad. One of them is still the best.",
    Target(reward=0, gamma=0.9, guess=-3, next=(-5, -1, -8)),
    [
        Try(
            "Make the worst far worse",
            "Move C sinks to −800, and the target stays put.",
            {"next": (-5, -1, -800)},
        )
    ],
)
ROBOT = Card(
    "Real problems don’t label their numbers. Find the reward, the discount and the next value in the story.",
    Robot(),
    [Try("Make driving costly", "At −0.5 a drive, its expectation is too high instead.", {"reward": -0.5})],
)
