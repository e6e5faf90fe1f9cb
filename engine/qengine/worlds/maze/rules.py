"""The rules of the small maze.

The player moves first, and eats any pellet there. A move into a wall stays put. Then, unless the player
walked into it, the ghost moves. It never goes back to the square it came from unless there is no other.
With a chance equal to its aggression it takes one of the options nearest the player, and otherwise any.

Sharing a square after either move is being caught, even on the last pellet. Being caught or clearing the
board is game over. The time limit only cuts a game short: what came next is unknown, not worthless.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

from qengine.errors import InputError
from qengine.settings import Settings, number, text
from qengine.worlds.maze.layout import MAX_TEXT, Maze, read_maze, tidy_maze

AGGRESSION = 0.75
REWARD_PER_POINT = 0.01
"""Networks learn best from numbers near 1, so training sees points × 0.01."""


class Position(NamedTuple):
    """Where everything is, by square number."""

    player: int
    ghost: int
    came_from: int
    """The ghost's previous square, or its own if it has not moved yet."""
    pellets: int
    """One bit for each square."""
    past: tuple[tuple[int, int, int], ...] = ()
    """(player, ghost, pellets) one, two and three moves ago. Only screen senses look at this."""

    @classmethod
    def of(cls, player: int, ghost: int, pellets: Iterable[int], came_from: int | None = None) -> "Position":
        bits = sum(1 << square for square in set(pellets))
        return cls(player, ghost, ghost if came_from is None else came_from, bits)

    @property
    def pellet_squares(self) -> list[int]:
        return [square for square in range(self.pellets.bit_length()) if self.pellets >> square & 1]


class MazeStep(NamedTuple):
    """One move, and all that came of it."""

    before: Position
    move: int
    after: Position
    ate: bool
    caught: bool
    cleared: bool

    @property
    def over(self) -> bool:
        return self.caught or self.cleared


def _points(default: int, label: str, help: str) -> float:
    points: float = number(default, -1000, 1000, step=1, label=label, help=help)
    return points


@dataclass(frozen=True)
class Rewards(Settings):
    """What a learner is paid, in points. The score always uses the defaults."""

    move_reward: float = _points(-1, "Each move", "Points for every move, to discourage dawdling.")
    pellet_reward: float = _points(10, "A pellet", "Points for eating a pellet.")
    caught_reward: float = _points(-300, "Caught", "Points for being caught by the ghost.")
    cleared_reward: float = _points(200, "Board cleared", "Points for eating the last pellet safely.")

    def parts(self, step: MazeStep) -> dict[str, float]:
        """The points that this step earned, by cause."""
        causes = {"move": True, "pellet": step.ate, "caught": step.caught, "cleared": step.cleared}
        return {cause: getattr(self, f"{cause}_reward") for cause, applies in causes.items() if applies}

    def points(self, step: MazeStep) -> float:
        return (
            self.move_reward
            + self.pellet_reward * step.ate
            + self.caught_reward * step.caught
            + self.cleared_reward * step.cleared
        )

    def reward(self, step: MazeStep) -> float:
        """The step's points in training units."""
        return self.points(step) * REWARD_PER_POINT


SCORING = Rewards()


@dataclass(frozen=True)
class MazeSettings(Rewards):
    maze: str = text(
        "classic",
        longest=MAX_TEXT,
        tidy=tidy_maze,
        label="Maze",
        help="A preset’s name, or rows of # (wall), . (pellet), _ (empty), P and G, joined by /.",
    )
    aggression: float = number(
        AGGRESSION,
        0,
        1,
        step=0.05,
        label="Ghost’s aggression",
        help="How often it chases instead of wandering.",
    )

    @property
    def layout(self) -> Maze:
        return read_maze(self.maze)


def opening(maze: Maze) -> Position:
    return Position.of(maze.player_start, maze.ghost_start, maze.pellet_squares)


def time_limit(maze: Maze) -> int:
    """150 moves on the classic maze's 29 squares, and more in proportion on a bigger one."""
    return max(150, 150 * maze.size // 29)


@lru_cache(maxsize=20_000)
def ghost_options(maze: Maze, ghost: int, came_from: int, chasing: int | None = None) -> tuple[int, ...]:
    """Where the ghost may go, in the order up, down, left, right. `chasing` is the player's square."""
    options = [square for square in maze.neighbours[ghost] if square != came_from] or [came_from]
    if chasing is None:
        return tuple(options)
    distance = maze.distance[chasing]
    nearest = min(distance[square] for square in options)
    return tuple(square for square in options if distance[square] == nearest)


def play(
    maze: Maze, position: Position, move: int, luck: Random | None = None, aggression: float = AGGRESSION
) -> MazeStep:
    """One move. Without `luck` the ghost is predictable: it always chases, and takes the first of a tie."""
    if move not in {0, 1, 2, 3}:
        raise InputError(f"a move must be 0, 1, 2 or 3, not {move!r}")
    player, ghost, came_from, pellets, past = position
    past = ((player, ghost, pellets), *past[:2])

    player = maze.leads_to[player][move]
    if ate := pellets >> player & 1 == 1:
        pellets ^= 1 << player

    if player != ghost:
        options = ghost_options(maze, ghost, came_from)
        if len(options) > 1 and (luck is None or luck.random() < aggression):
            options = ghost_options(maze, ghost, came_from, player)
        # Of Random's methods only random() is promised to give the same numbers in every Python.
        ghost, came_from = options[0 if luck is None else int(luck.random() * len(options))], ghost

    caught = player == ghost
    after = Position(player, ghost, came_from, pellets, past)
    return MazeStep(position, move, after, ate, caught, not pellets and not caught)


class Game:
    """One game from start to end. The same seed and the same moves always give the same game."""

    def __init__(
        self, maze: Maze, seed: int | Random, aggression: float = AGGRESSION, start: Position | None = None
    ) -> None:
        self.maze, self.aggression = maze, aggression
        self.luck = seed if isinstance(seed, Random) else Random(seed)
        self.position = start or opening(maze)
        self.time_limit = time_limit(maze)
        self.steps: list[MazeStep] = []
        self.over = self.ended = False

    def play(self, move: int) -> MazeStep:
        step = play(self.maze, self.position, move, self.luck, self.aggression)
        self.position = step.after
        self.steps.append(step)
        self.over = step.over
        self.ended = self.over or len(self.steps) >= self.time_limit
        return step

    @property
    def cut_short(self) -> bool:
        return self.ended and not self.over

    @property
    def cleared(self) -> bool:
        return self.over and self.steps[-1].cleared

    @property
    def score(self) -> float:
        return float(sum(map(SCORING.points, self.steps)))
