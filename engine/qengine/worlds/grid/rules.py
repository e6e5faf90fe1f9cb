"""The grid world.

The player starts on a start square (any of them, with equal chance) and moves up, down, left or right.
With chance `slip` the move goes sideways instead, half to each side. A move into a wall or off the edge
stays put, and pays `bump_reward` as well. Wind on the square that it leaves then blows it on, over anything
but a wall. From a jump, every move leads to the landing. Reward is paid on entering a square:

- an end square (a cherry, a ghost or a number) pays its own reward in place of the move's, and ends the game;
- a cliff pays its own reward in place of the move's, and sends the player back to a start;
- an open square with a reward of its own pays that in place of the move's, and a jump does so on jumping;
- any other move pays `step_reward`.

With `pay=leaving`, a move pays the reward of the square that it leaves instead, unless it falls off a cliff.
The player then stands on an end square, whose only move is the exit. That leads to one more square, after the
last, where the game is over.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from qengine.mdp.model import RESTART, Model
from qengine.settings import Settings, choice, number
from qengine.td import Array
from qengine.worlds.grid.layout import CHERRY, CLIFF, GHOST, OPEN, START, WALL, WINDS, Cell, Layout

LARGEST_REWARD = 1_000_000


class Move(IntEnum):
    UP = 0
    DOWN = 1
    LEFT = 2
    RIGHT = 3


EXIT = 0
"""The one move of an end square that pays on leaving."""
OFFSETS = {Move.UP: (-1, 0), Move.DOWN: (1, 0), Move.LEFT: (0, -1), Move.RIGHT: (0, 1)}
SIDEWAYS = np.array([[0, 0, 1, 1], [0, 0, 1, 1], [1, 1, 0, 0], [1, 1, 0, 0]])


@dataclass(frozen=True)
class GridRules(Settings):
    step_reward: float = number(
        0,
        -LARGEST_REWARD,
        LARGEST_REWARD,
        label="Move reward",
        help="Paid for each ordinary move: a move cost of 1 is −1.",
    )
    goal_reward: float = number(
        10, -LARGEST_REWARD, LARGEST_REWARD, step=1, label="Cherry reward", help="Paid on reaching a cherry."
    )
    hazard_reward: float = number(
        -10, -LARGEST_REWARD, LARGEST_REWARD, step=1, label="Ghost reward", help="Paid on meeting a ghost."
    )
    cliff_reward: float = number(
        -100, -LARGEST_REWARD, 0, step=1, label="Cliff reward", help="Paid on falling, before going back."
    )
    bump_reward: float = number(
        0, -LARGEST_REWARD, LARGEST_REWARD, label="Bump reward", help="Added on hitting a wall or the edge."
    )
    reward_noise: float = number(
        0,
        0,
        LARGEST_REWARD,
        label="Reward noise",
        help="The standard deviation of luck added to each reward.",
    )
    pay: str = choice(
        "entering",
        {"entering": "on entering a square", "leaving": "on leaving a square (as in CS188)"},
        label="Rewards are paid",
        help="CS188 and Russell and Norvig’s 3rd edition pay on leaving.",
    )
    slip: float = number(
        0, 0, 1, label="Slip", help="The chance of going sideways, half to each side. CS188 calls it noise."
    )
    moves: str = choice(
        "four",
        {"four": "All four", "left-right": "Left and right"},
        label="Moves",
        help="The moves that the player may choose from.",
    )


class GridWorld:
    """Plays any number of games at once. The caller keeps each game's square."""

    def __init__(self, layout: Layout, rules: GridRules) -> None:
        self.layout, self.rules, self.cut_short = layout, rules, False
        self.moves = list(Move) if rules.moves == "four" else [Move.LEFT, Move.RIGHT]
        self.model = _tabulate(layout, rules, self.moves)
        self.squares = len(self.model.open)
        self.exits = np.resize(np.append(layout.ends, False), self.squares) & self.model.open
        """[square]: the end squares, if they pay on leaving."""
        self.allowed = (
            ~self.exits[:, None] | (np.arange(len(self.moves)) == EXIT) if self.exits.any() else None
        )
        self._thresholds = self.model.drift.cumsum(axis=1)[:, :-1]
        self._directions = np.array(self.moves)
        self._has_cliffs = CLIFF in layout.cells

    def start(self, games: int, rng: np.random.Generator) -> Array:
        starts = self.model.starts
        return starts.repeat(games) if len(starts) == 1 else rng.choice(starts, games)

    def step(self, squares: Array, moves: Array, rng: np.random.Generator) -> tuple[Array, Array, Array]:
        """Each game's reward, its next square, and whether it goes on. A finished game stays, unpaid."""
        if self.rules.slip:
            directions = (rng.random((len(squares), 1)) >= self._thresholds[moves]).sum(axis=1)
        else:
            directions = self._directions[moves]
        way = squares * len(Move) + directions
        reached = self.model.leads_to.take(way)
        if self._has_cliffs:
            reached = np.where(reached == RESTART, self.start(len(squares), rng), reached)
        reward = self.model.reward.take(way)
        if self.rules.reward_noise:
            reward += rng.normal(0, self.rules.reward_noise, len(squares)) * self.model.open[squares]
        return reward, reached, self.model.goes_on.take(way)

    def senses(self) -> Array:
        """[square, sense], for a network: how near the square is to each row, and to each column."""
        rows, columns = np.divmod(np.arange(self.squares)[:, None], self.layout.columns)
        away = np.hstack([rows - np.arange(self.layout.rows), columns - np.arange(self.layout.columns)])
        return np.asarray(np.exp(-(away**2.0)))


def _tabulate(layout: Layout, rules: GridRules, moves: list[Move]) -> Model:
    here, leaving = np.arange(len(layout.cells))[:, None], rules.pay == "leaving"
    entered, bumped = _travel(layout)
    pays, falls = _own_rewards(layout, rules), layout.where(CLIFF)[entered]
    reward = pays[np.where(falls, entered, here) if leaving else entered] + rules.bump_reward * bumped
    for square in layout.jumps:
        if (own := layout.extras[square].pays) is not None:
            reward[square] = own
    leads_to, is_open = np.where(falls, RESTART, entered), layout.where(OPEN, START)
    if leaving:
        ends, over = layout.ends, len(layout.cells)
        leads_to[ends], reward[ends] = over, pays[ends, None]
        leads_to, reward = (np.pad(table, ((0, 1), (0, 0))) for table in (leads_to, reward))
        is_open = np.append(is_open | ends, False)
    return Model(
        drift=((1 - rules.slip) * np.eye(len(Move)) + rules.slip / 2 * SIDEWAYS)[moves],
        leads_to=np.where(is_open[:, None], leads_to, np.arange(len(is_open))[:, None]),
        reward=np.where(is_open[:, None], reward, 0.0),
        open=is_open,
        starts=np.flatnonzero(layout.where(START)),
        landings=tuple(set(layout.jumps.values())),
    )


def _own_rewards(layout: Layout, rules: GridRules) -> Array:
    named: dict[Cell, float] = {
        CHERRY: rules.goal_reward,
        GHOST: rules.hazard_reward,
        CLIFF: rules.cliff_reward,
    }
    pays = [named.get(cell, rules.step_reward) if isinstance(cell, str) else cell for cell in layout.cells]
    for square, extra in layout.extras.items():
        if extra.pays is not None and not extra.jumps:
            pays[square] = extra.pays
    return np.array(pays, float)


def _travel(layout: Layout) -> tuple[Array, Array]:
    """[square, direction]: the square where going that way ends, and whether a wall kept the player put."""
    here = np.arange(len(layout.cells))[:, None]
    down, right = np.array(list(OFFSETS.values())).T
    row = (here // layout.columns + down).clip(0, layout.rows - 1)
    column = (here % layout.columns + right).clip(0, layout.columns - 1)
    beside = row * layout.columns + column
    beside = np.where(layout.where(WALL)[beside], here, beside)

    entered, held = beside.copy(), np.zeros(beside.shape, bool)
    for wind in {extra.wind for extra in layout.extras.values()} - {""}:
        squares = [square for square, extra in layout.extras.items() if extra.wind == wind]
        blows = WINDS.index(wind[0])
        against = blows ^ 1  # Opposite moves are neighbours in `Move`.
        for gust in range(len(wind)):
            entered[squares] = beside[entered[squares], blows]
            if gust == 0:  # A move against the wind cancels one square of it, even with a wall in the way.
                entered[squares, against] = squares
        held[squares, against] = len(wind) == 1
    for square, landing in layout.jumps.items():
        entered[square] = landing
    return entered, (entered == here) & ~held
