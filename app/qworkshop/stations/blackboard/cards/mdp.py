"""The textbook's words for a game, and the return of one episode."""

from collections.abc import Iterator
from dataclasses import dataclass

from qengine.td import td_target
from qworkshop.components.markup.html import Markup
from qworkshop.keeping.keeper import Try
from qworkshop.stations.blackboard.model.diagrams import Spot, diagram, edge, move_dot, note, state_ring
from qworkshop.stations.blackboard.model.example import Card, Example, Step, amount, share
from qworkshop.stations.blackboard.model.marking import WRONG_POWER
from qworkshop.stations.blackboard.model.notation import equation, worked

START, WALK, LEDGE = Spot(30, 112), Spot(92, 112), Spot(166, 112)
CLIMB, JUMP, EXIT, PIT = Spot(232, 48), Spot(232, 168), Spot(330, 70), Spot(330, 184)


@dataclass(frozen=True)
class Episode(Example):
    working = slice(2)

    reward: float = amount(-1, "Reward on reaching the ledge")
    prize: float = amount(10, "Reward at the exit")
    gamma: float = share(0.9, "Discount γ")

    def question(self) -> Markup:
        return self.say(
            "You walk to the ledge, which pays {reward}. You climb, but slip back to the ledge, which pays "
            "{reward} again. Then you jump and reach the exit, which pays {prize}. The discount γ is "
            "{gamma}. What is the return: all three rewards, each multiplied by γ for every move that you "
            "waited?"
        )

    def answer(self) -> float:
        return self._return(self.gamma)

    def slips(self) -> Iterator[tuple[str, float]]:
        yield "That adds the rewards with no discount.", self._return(1)
        yield WRONG_POWER, self.gamma * self.answer()

    def picture(self, steps: int) -> Markup:
        return diagram(
            "From the start, walking leads to the ledge. From the ledge, climbing reaches the exit or slips "
            "back, each with chance 0.5, and jumping reaches the exit with chance 0.8 or else the pit.",
            (360, 214),
            edge(START, WALK),
            edge(WALK, LEDGE, arrow=True),
            edge(LEDGE, CLIMB, bend=14),
            edge(CLIMB, LEDGE, "0.5", arrow=True, bend=34),
            edge(CLIMB, EXIT, "0.5", arrow=True),
            edge(LEDGE, JUMP),
            edge(JUMP, EXIT, "0.8", arrow=True),
            edge(JUMP, PIT, "0.2", arrow=True),
            *map(move_dot, (WALK, CLIMB, JUMP)),
            note(WALK.moved(0, 22), "walk"),
            note(CLIMB.moved(0, -12), "climb"),
            note(JUMP.moved(0, 22), "jump"),
            state_ring(START, "start"),
            state_ring(LEDGE, "ledge"),
            state_ring(EXIT, "exit", ends=True),
            state_ring(PIT, "pit", ends=True),
            caption="Rings are states, dots are moves, and numbers are chances.",
        )

    def steps(self) -> Iterator[Step]:
        yield self.step(
            "Name the parts",
            "You are the <i>agent</i>, and all the rest is the <i>environment</i>. At each step the agent "
            "sees a <i>state</i> S and chooses a move, its <i>action</i> A. The environment answers with a "
            "<i>reward</i> R and the next state. One game is an <i>episode</i>, and it ends in a <i>terminal "
            "state</i>, here the exit or the pit.",
            figure=equation("S₀, A₀, R₁, S₁, A₁, R₂, S₂, A₂, R₃, S₃"),
        )
        yield self.step(
            "Add up the return",
            "The first reward counts in full, the second γ times as much, and the third γ × γ times.",
            figure=worked(
                "{} + {} × {} + {} × {} = {}",
                (self.reward, "R₁", "reward"),
                (self.gamma, "γ"),
                (self.reward, "R₂", "reward"),
                (self.gamma**2, "γ²"),
                (self.prize, "R₃", "reward"),
                (self.answer(), "return G", "target"),
            ),
        )
        yield self.step(
            "Forget how you got there",
            "You stood on the ledge twice, and the chances were the same both times. When the state tells "
            "you all that matters about the future, it is <i>Markov</i>, and the game is a <i>Markov "
            "decision process</i>, or MDP. If climbing made you tired, tiredness would have to be part of "
            "the state.",
        )
        yield self.step(
            "Ask what a move brings on average",
            "Another episode would have had other luck, and another return. A <i>policy</i> π is a way of "
            "choosing a move in each state, and a move’s <i>value</i> Q is the return that it brings on "
            "average. Everything in this workshop is a way to find those values.",
        )

    def _return(self, gamma: float) -> float:
        return float(td_target(self.reward, gamma, td_target(self.reward, gamma, self.prize)))


MDP = Card(
    "Textbooks describe every game in the same few words, and call it a Markov decision process (MDP). "
    "Here is a tiny one.",
    Episode(),
    [
        Try("Be patient", "With γ = 1, the return is the plain sum of the rewards.", {"gamma": 1}),
        Try("Be impatient", "With γ = 0.1, the far-off exit no longer makes up for the way.", {"gamma": 0.1}),
    ],
)
