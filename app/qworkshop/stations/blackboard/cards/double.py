"""Double DQN's target, beside plain DQN's on the same numbers."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from qengine.learners.one_weight import assess
from qengine.td import best_value, double_value, td_target
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.sums import write_figure
from qworkshop.keeping.keeper import Try
from qworkshop.stations.blackboard.cards.targets import largest_magnitude, target_sum
from qworkshop.stations.blackboard.model.example import Card, Example, Step, amount, row, share
from qworkshop.stations.blackboard.model.marking import LARGEST_MAGNITUDE, WRONG_NETWORK, WRONG_POWER
from qworkshop.stations.blackboard.model.notation import MOVES, bars, by_move


@dataclass(frozen=True)
class Double(Example):
    reward: float = amount(0.5, "Reward r")
    gamma: float = share(0.9, "Discount γ")
    live: tuple[float, ...] = row((3, 1, 2), "Live network’s values of the next moves")
    frozen: tuple[float, ...] = row((2.2, 1.5, 2.8), "Frozen copy’s values of the next moves")

    def question(self) -> Markup:
        return self.say(
            "A move pays {reward}, and the game goes on. The live network values the possible next moves at "
            "{live}. The frozen copy values the same moves at {frozen}, and γ is {gamma}. What is Double "
            "DQN’s target?"
        )

    def answer(self) -> float:
        return self._target(self._double)

    def plain_answer(self) -> float:
        return self._target(self._plain)

    def slips(self) -> Iterator[tuple[str, float]]:
        live, frozen = np.array(self.live), np.array(self.frozen)
        yield f"{WRONG_NETWORK} Letting the frozen copy do both is plain DQN.", self.plain_answer()
        yield "That takes the live network’s value. It only picks the move.", self._target(best_value(live))
        yield (
            "That swaps the networks: the frozen copy doesn’t pick.",
            self._target(double_value(frozen, live)),
        )
        yield LARGEST_MAGNITUDE, self._target(self.frozen[self.live.index(largest_magnitude(self.live))])
        yield WRONG_POWER, td_target(self.reward, 1, self._double)

    def steps(self) -> Iterator[Step]:
        pick, plain_pick = int(np.argmax(self.live)), int(np.argmax(self.frozen))
        tied = self.live.count(self.live[pick]) > 1
        yield self.step(
            "The live network picks",
            f"It likes move {MOVES[pick]} best{', taking the first of a tie' * tied}. Only that choice is "
            "kept, and not the value.",
            figure=bars(by_move(self.live), "live", chosen=pick, tag="picked"),
        )
        yield self.step(
            "The frozen copy values the pick",
            f"It gives a second opinion on move {MOVES[pick]}, whatever it thinks of the others.",
            figure=bars(by_move(self.frozen), "frozen", chosen=pick, tag="valued"),
        )
        yield self.step(
            "Make the target",
            "From here it is the usual sum.",
            figure=target_sum(assess(0, self.reward, self.gamma, self._double)),
        )
        excess = write_figure(self.plain_answer() - self.answer())
        yield self.step(
            "Set plain DQN beside it",
            "Plain DQN takes the frozen copy’s own best, move {}. {} On the same numbers Double DQN’s is "
            "never higher, since no pick can beat the maximum. That offsets the maximum’s habit of "
            "guessing too high.",
            MOVES[plain_pick],
            "Here that gives the same target." if excess == "0" else html("Its target is {} higher.", excess),
            figure=target_sum(assess(0, self.reward, self.gamma, self._plain))
            + bars({"Double DQN": self.answer(), "plain DQN": self.plain_answer()}, "target"),
        )

    @property
    def _double(self) -> float:
        return float(double_value(np.array(self.live), np.array(self.frozen)))

    @property
    def _plain(self) -> float:
        return float(best_value(np.array(self.frozen)))

    def _target(self, next_value: float) -> float:
        return float(td_target(self.reward, self.gamma, next_value))


DOUBLE = Card(
    "Values are noisy, and the highest of several is often just the luckiest. So Double DQN splits the job: "
    "the live network, which is learning, picks the next move, and its frozen copy values that move.",
    Double(),
    [
        Try(
            "Let them agree", "When both like move C best, the two targets are the same.", {"live": (1, 2, 3)}
        ),
        Try(
            "Give the frozen copy a fluke",
            "Move C jumps to 20. Plain DQN swallows it, and Double DQN doesn’t budge.",
            {"frozen": (2.2, 1.5, 20)},
        ),
    ],
)
