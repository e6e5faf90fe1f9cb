"""The grid world.

The player starts on a start square (any of them, with equal chance) and moves up, down, left or right.
With chance `slip` the move goes sideways instead, half to each side. A move into a wall or off the edge
stays put. Reward is paid on entering a square:

- an end square (a cherry, a ghost or a number) pays its own reward in place of the move's, and ends the game;
- a cliff pays its own reward in place of the move's, and sends the player back to a start;
- any other move pays `step_reward`.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from qengine.mdp.model import RESTART, Model
from qengine.settings import Settings, choice, number
from qengine.td import Array
from qengine.worlds.grid.layout import CHERRY, CLIFF, GHOST, OPEN, START, WALL, Cell, Layout

LARGEST_REWARD = 1_000_000


class Move(IntEnum):
    UP = 0
    DOWN = 1
    LEFT = 2
    RIGHT = 3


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
    slip: float = number(0, 0, 1, label="Slip", help="The chance of going sideways, half to each side.")
    moves: str = choice(
        "four",
        {"four": "All four", "left-right": "Left and right"},
        label="Moves",
        help="The moves that the player may choose from.",
    )


class GridWorld:
    """Plays any number of games at once. The caller keeps each game's square."""

    def __init__(self, layout: Layout, rules: GridRules) -> None:
        self.layout, self.squares, self.cut_short = layout, len(layout.cells), False
        self.moves = list(Move) if rules.moves == "four" else [Move.LEFT, Move.RIGHT]
        self.model = _tabulate(layout, rules, self.moves)
        self._slips = rules.slip > 0
        self._thresholds = self.model.drift.cumsum(axis=1)[:, :-1]
        self._directions = np.array(self.moves)
        self._has_cliffs = CLIFF in layout.cells

    def start(self, games: int, rng: np.random.Generator) -> Array:
        starts = self.model.starts
        return starts.repeat(games) if len(starts) == 1 else rng.choice(starts, games)

    def step(self, squares: Array, moves: Array, rng: np.random.Generator) -> tuple[Array, Array, Array]:
        """Each game's reward, its next square, and whether it goes on. A finished game stays, unpaid."""
        if self._slips:
            directions = (rng.random((len(squares), 1)) >= self._thresholds[moves]).sum(axis=1)
        else:
            directions = self._directions[moves]
        way = squares * len(Move) + directions
        reached = self.model.leads_to.take(way)
        if self._has_cliffs:
            reached = np.where(reached == RESTART, self.start(len(squares), rng), reached)
        return self.model.reward.take(way), reached, self.model.goes_on.take(way)

    def senses(self) -> Array:
        """[square, sense], for a network: how near the square is to each row, and to each column."""
        rows, columns = np.divmod(np.arange(len(self.layout.cells))[:, None], self.layout.columns)
        away = np.hstack([rows - np.arange(self.layout.rows), columns - np.arange(self.layout.columns)])
        return np.asarray(np.exp(-(away**2.0)))


def _tabulate(layout: Layout, rules: GridRules, moves: list[Move]) -> Model:
    pays: dict[Cell, float] = {
        CHERRY: rules.goal_reward,
        GHOST: rules.hazard_reward,
        CLIFF: rules.cliff_reward,
    }
    on_entry = np.array(
        [pays.get(cell, rules.step_reward) if isinstance(cell, str) else cell for cell in layout.cells]
    )
    is_open, walls = layout.where(OPEN, START), layout.where(WALL)
    here = np.arange(len(layout.cells))[:, None]
    down, right = np.array(list(OFFSETS.values())).T
    row = (here // layout.columns + down).clip(0, layout.rows - 1)
    column = (here % layout.columns + right).clip(0, layout.columns - 1)
    entered = row * layout.columns + column
    entered = np.where(walls[entered] | ~is_open[here], here, entered)
    return Model(
        drift=((1 - rules.slip) * np.eye(len(Move)) + rules.slip / 2 * SIDEWAYS)[moves],
        leads_to=np.where(layout.where(CLIFF)[entered] & is_open[here], RESTART, entered),
        reward=np.where(is_open[here], on_entry[entered], 0.0),
        open=is_open,
        starts=np.flatnonzero(layout.where(START)),
    )
