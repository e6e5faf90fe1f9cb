"""What a value is, and why the values can't be kept in a table."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from qengine.learners.one_weight import assess
from qengine.settings import whole
from qengine.td import best_value, expected_value, td_target
from qengine.worlds.maze.counting import (
    BYTES_PER_VALUE,
    arrangements,
    joined_up_boards,
    seconds_to_try,
    table_bytes,
)
from qengine.worlds.maze.layout import MOVES, read_maze
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.sums import write_figure
from qworkshop.components.markup.words import in_billions
from qworkshop.keeping.keeper import Try
from qworkshop.stations.blackboard.cards.targets import best_bars, largest_magnitude, target_sum
from qworkshop.stations.blackboard.model.diagrams import Spot, diagram, edge, move_dot, note, state_ring
from qworkshop.stations.blackboard.model.example import Card, Example, Step, amount, row, share
from qworkshop.stations.blackboard.model.marking import LARGEST_MAGNITUDE, PAST_GAME_OVER, WRONG_POWER
from qworkshop.stations.blackboard.model.notation import bars, counted, equation, worked

MAZE = read_maze("classic")
ROOT, SAFE, CAUGHT = Spot(200, 26), Spot(120, 112), Spot(280, 112)
LEAVES = (Spot(56, 188), Spot(120, 188), Spot(184, 188))
EQUATION = "Q(s, a) = average of [ r + γ × max Q(s′, a′) ]"


@dataclass(frozen=True)
class Bellman(Example):
    chance: float = share(0.75, "Chance of being safe")
    gamma: float = share(0.9, "Discount γ")
    reward: float = amount(1, "Reward if safe")
    caught: float = amount(-3, "Reward if caught")
    next: tuple[float, ...] = row((2, 6, 4), "Values of the next moves")

    def question(self) -> Markup:
        return self.say(
            "A move is safe with chance {chance}: it pays {reward}, and then you choose among moves worth "
            "{next}. Otherwise you are caught: it pays {caught} and the game is over. The discount γ is "
            "{gamma}. What is the move worth?"
        )

    def answer(self) -> float:
        return self._average(self._safe, self.caught)

    def slips(self) -> Iterator[tuple[str, float]]:
        yield "That is the safe outcome alone. Weigh each outcome by its chance.", self._safe
        yield PAST_GAME_OVER, self._average(self._safe, td_target(self.caught, self.gamma, self._best))
        yield WRONG_POWER, self._average(td_target(self.reward, 1, self._best), self.caught)
        largest = td_target(self.reward, self.gamma, largest_magnitude(self.next))
        yield LARGEST_MAGNITUDE, self._average(largest, self.caught)

    def picture(self, steps: int) -> Markup:
        """A backup tree. Values travel up it, from the leaves to the root."""
        best = self.next.index(self._best) if steps else None
        leaves = (
            edge(SAFE, leaf)
            + move_dot(leaf, "frozen" * (at == best))
            + note(leaf.moved(0, 24), write_figure(value), "frozen" + " passed" * (best not in (None, at)))
            for at, (leaf, value) in enumerate(zip(LEAVES, self.next, strict=True))
        )
        outcomes = (
            edge(ROOT, spot, arrow=True)
            + note(Spot(200 + side * 44, 48), html("chance {}", write_figure(chance)), anchor=anchor)
            + note(Spot(200 + side * 60, 66), html("r = {}", write_figure(reward)), "reward", anchor)
            + note(
                Spot(200 + side * 78, 82),
                html("in all {}", write_figure(worth)) * (steps > 1),
                "target",
                anchor,
            )
            for spot, side, anchor, chance, reward, worth in (
                (SAFE, -1, "end", self.chance, self.reward, self._safe),
                (CAUGHT, 1, "start", 1 - self.chance, self.caught, self.caught),
            )
        )
        value = html("Q(s, a) = {}", write_figure(self.answer()) if steps > 2 else "?")
        return diagram(
            "A backup tree: the move leads to being safe, with three next moves, or to being caught.",
            (370, 220),
            *outcomes,
            *leaves,
            edge(SAFE.moved(-36, 42), SAFE.moved(36, 42), bend=22),
            note(SAFE.moved(42, 42), "max", anchor="start"),
            move_dot(ROOT, "guess"),
            note(ROOT.moved(0, -12), value, "guess"),
            state_ring(SAFE, "safe"),
            state_ring(CAUGHT, "caught", ends=True),
            caption=equation(EQUATION) + "Read this backup tree from its leaves up.",
        )

    def steps(self) -> Iterator[Step]:
        yield self.step(
            "Find the best next move",
            "If you are safe, you get to choose again. Assume that you choose well, so only the highest "
            "value counts.",
            figure=best_bars(self.next),
        )
        yield self.step(
            "Add up each outcome",
            "Being safe brings a reward now and the best next move later. Later counts only γ times as much. "
            "Being caught brings its reward and nothing more.",
            figure=target_sum(assess(0, self.reward, self.gamma, self._best), "if safe")
            + bars({"if safe": self._safe, "if caught": self.caught}, "target"),
        )
        yield self.step(
            "Weigh the outcomes by their chances",
            "The move is worth what it would bring on average, if you made it many times.",
            figure=worked(
                "{} × {} + {} × {} = {}",
                (self.chance, "chance"),
                (self._safe, "if safe", "target"),
                (1 - self.chance, "chance"),
                (self.caught, "if caught", "target"),
                (self.answer(), "value", "guess"),
            ),
        )
        yield self.step(
            "That is the Bellman equation",
            "Q(s, a) is the value of move a in state s, r is the reward, and s′ is the next state. Books "
            "write the average as a sum over the chances p, and mark the values of best play with a star. A "
            "learner doesn’t know the chances. So it plays the move, takes the one outcome that it gets "
            "as its <i>target</i>, and lets many small corrections do the averaging.",
            figure=equation(
                html("q<sub>*</sub>(s, a) = Σ p(s′, r | s, a) [ r + γ max q<sub>*</sub>(s′, a′) ]")
            ),
        )

    @property
    def _best(self) -> float:
        return float(best_value(np.array(self.next)))

    @property
    def _safe(self) -> float:
        return float(td_target(self.reward, self.gamma, self._best))

    def _average(self, safe: float, caught: float) -> float:
        return float(expected_value(np.array([safe, caught]), np.array([self.chance, 1 - self.chance])))


@dataclass(frozen=True)
class Boards(Example):
    working = slice(2)

    pellets: int = whole(len(MAZE.pellet_squares), 0, 300, label="Pellets", help="")
    squares: int = whole(MAZE.size, 2, 1000, label="Squares", help="")
    speed: int = whole(2000, 1, 10**9, label="Moves played a second", help="")

    def question(self) -> Markup:
        return html(
            "A maze has <b>{:,} squares</b> and <b>{}</b>. Each pellet is either there or eaten, and the "
            "player and the ghost can each be on any square. How many different boards does that make, to "
            "within 5%?",
            self.squares,
            counted(self.pellets, "pellet"),
        )

    def answer(self) -> float:
        return float(arrangements(self.pellets, self.squares))

    def is_near(self, given: float, value: float) -> bool:
        return abs(given - value) <= 0.05 * value

    def slips(self) -> Iterator[tuple[str, float]]:
        yield "That counts only the pellets. Multiply by the player’s and the ghost’s places.", self._patterns
        yield "That places the player, but the ghost needs a square too.", self._patterns * self.squares

    def steps(self) -> Iterator[Step]:
        yield self.step(
            "Count the patterns of pellets",
            "Each pellet is there or not, so each one doubles the count."
            + " No real maze has more pellets than squares, but the sum is the same."
            * (self.pellets > self.squares),
            figure=equation(worked(f"2^{self.pellets} = {{}}", self._patterns)),
        )
        yield self.step(
            "Place the player and the ghost",
            "Every pattern goes with every pair of places, which makes {} boards.",
            _in_words(self.answer()),
            figure=worked(
                "{} × {} × {} = {}",
                (self._patterns, "patterns"),
                (self.squares, "player"),
                (self.squares, "ghost"),
                (self.answer(), "boards"),
            ),
        )
        size, time = self._costs(self.answer())
        yield self.step(
            "Price the table",
            "Each board needs a row of {} values, one for each move, at {} bytes each. That is {}. "
            "Trying each move just once, at {} a second, takes {}.",
            len(MOVES),
            BYTES_PER_VALUE,
            size,
            counted(self.speed, "move"),
            time,
        )
        if (self.pellets, self.squares) == (len(MAZE.pellet_squares), MAZE.size):
            millions = {"all arrangements": self.answer() / 1e6, "joined up": _joined_up() / 1e6}
            yield self.step(
                "Be fair to the table",
                "Most of those boards never arise, because the eaten pellets form one joined-up trail with "
                f"the player on it. In this workshop’s maze that leaves at most {_joined_up():,}, before "
                "counting which way the ghost is heading. In millions:",
                figure=bars({name: round(count) for name, count in millions.items()})
                + html(
                    "<p>The table would still take {}, and one try of each move would take {}.</p>",
                    *self._costs(_joined_up()),
                ),
            )
        yield self.step(
            "See what a network changes",
            "In truth a row needs many tries, and it teaches no other row, however alike their boards. A "
            "network works values out from one shared set of adjustable numbers, its <i>weights</i>. So "
            "what it learns on one board carries over to boards that it has never seen.",
        )

    @property
    def _patterns(self) -> int:
        return arrangements(self.pellets, squares=1)

    def _costs(self, boards: float) -> tuple[Markup, Markup]:
        return _in_units(table_bytes(boards), SIZES), _in_units(seconds_to_try(boards, self.speed), TIMES)


SIZES = {"byte": 1, "kilobyte": 1e3, "megabyte": 1e6, "gigabyte": 1e9, "terabyte": 1e12}
TIMES = {"second": 1.0, "minute": 60, "hour": 3600, "day": 86_400, "year": 365.25 * 86_400}


def _in_units(quantity: float, units: dict[str, float]) -> Markup:
    unit = next((unit for unit in reversed(units) if quantity >= units[unit]), next(iter(units)))
    rounded = float(f"{quantity / units[unit]:.2g}")
    return html("<b>{}</b>", counted(rounded, unit))


def _in_words(count: float) -> str:
    return in_billions(count) if 1e9 <= count < 9.99e11 else write_figure(count)


@cache
def _joined_up() -> int:
    return joined_up_boards(MAZE)


BELLMAN = Card(
    "A move is worth its reward now, plus the best that can follow. What follows is multiplied by the "
    "discount γ (gamma), because later counts for less.",
    Bellman(),
    [
        Try(
            "Take away the luck", "With a chance of 1, the value is simply the safe outcome’s.", {"chance": 1}
        ),
        Try(
            "Care only about now",
            "With γ = 0 the next moves drop out, and only the two rewards count.",
            {"gamma": 0},
        ),
    ],
)
BOARDS = Card(
    html(
        "The Ripple Tank keeps its values in a table, with a row for each square. In the pellet maze the "
        "best move depends on where everything is, the <i>board</i>, so a table would need a row for each "
        "board."
    ),
    Boards(),
    [
        Try("Take away the pellets", "With only 841 boards left, a table is just the thing.", {"pellets": 0}),
        Try(
            "Try an arcade-sized maze",
            "With 244 pellets on 300 squares, the count has 79 digits.",
            {"pellets": 244, "squares": 300},
        ),
    ],
)
