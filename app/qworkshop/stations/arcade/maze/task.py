"""What the Arcade asks of its game: which settings are its rules, what it can pay, and games to watch."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from typing import Any

import numpy as np

from qengine.training.arcade.exams import exam_game, random_player
from qengine.training.arcade.run import ArcadeRun
from qengine.training.arcade.settings import ArcadeSettings
from qengine.training.exam import take_exam
from qengine.worlds.maze.rules import REWARD_PER_POINT, Game, Position, opening

WORLD = "maze"
RULES_OF_PLAY = {WORLD, "aggression"}
"""The settings that change the exam itself."""
REWARDS = {"move_reward": 100, "pellet_reward": 100, "caught_reward": 500, "cleared_reward": 500}
"""With how far each one's slider goes. Its box takes more."""
POINTS_PER_UNIT = 1 / REWARD_PER_POINT
TRAINED_BRAINS = {"board": "arcade", "compass": "arcade-compass"}

RANDOM_PLAY_SQUARES = 15_000
"""Random play is averaged over this many games ÷ the maze's squares, since games last longer in big mazes."""
LINGER = 5
"""How many turns an ending stays on the board."""
MOST_IDLE_MOVES = 30
"""A show game moves on when the brain has gone this long without a pellet."""


def trained_brain_path(senses: str) -> str:
    return f"brains/{TRAINED_BRAINS.get(senses, TRAINED_BRAINS['board'])}.npz"


def own_words(name: str, value: object) -> str:
    """For a setting whose value is too long to show."""
    return "Your own maze" if name == WORLD and "/" in str(value) else ""


def most_points(settings: ArcadeSettings) -> float:
    """More than any game could win or lose. Values look past the time limit, as far as the discount lets."""
    moves = max(settings.time_limit, 1 / (1 - settings.gamma) if settings.gamma < 1 else 0)
    return (
        abs(settings.move_reward) * moves
        + abs(settings.pellet_reward) * len(settings.layout.pellet_squares)
        + max(abs(settings.caught_reward), abs(settings.cleared_reward))
    )


def usual_value(settings: ArcadeSettings) -> float:
    """The value that gives a square its full tint. It holds still, so that colour comes with learning."""
    moves = 1 / max(1 - settings.gamma, 0.05)
    steady = max(abs(settings.move_reward), abs(settings.pellet_reward)) * moves
    endings = max(abs(settings.caught_reward), abs(settings.cleared_reward))
    return max(steady, endings / 3, 1) / POINTS_PER_UNIT


def opening_values(run: ArcadeRun) -> list[float]:
    return run.values(opening(run.settings.layout))


def random_score(settings: ArcadeSettings) -> float:
    return _random_score(settings.maze, settings.aggression)


@lru_cache(maxsize=32)
def _random_score(maze: str, aggression: float) -> float:
    settings = ArcadeSettings.of(senses="compass", maze=maze, aggression=aggression)
    games = range(max(RANDOM_PLAY_SQUARES // settings.layout.size, 20))
    return take_exam(random_player(), settings, games).mean_score


@dataclass(frozen=True)
class Frame:
    """The game on show, and what the brain makes of it."""

    maze: str
    position: Position
    score: float = 0
    moves: int = 0
    last_move: int | None = None
    explored: bool = False
    """Whether the last move was other than the one that looked best."""
    outcome: str = ""
    """Once it has ended: caught, cleared or cut short."""
    squares: dict[int, list[float]] = field(default_factory=dict)
    """Each move's value if the player stood on that square instead, having eaten any pellet there."""

    @property
    def values(self) -> Sequence[float | None]:
        return self.squares.get(self.position.player, (None,) * 4)

    @classmethod
    def opening(cls, settings: ArcadeSettings) -> "Frame":
        return cls(settings.maze, opening(settings.layout))

    @classmethod
    def of(cls, game: Game, maze: str, **more: Any) -> "Frame":
        outcome = "cleared" if game.cleared else "caught" if game.over else "cut short" if game.ended else ""
        last_move = game.steps[-1].move if game.steps else None
        return cls(maze, game.position, game.score, len(game.steps), last_move, outcome=outcome, **more)


class ShownGames:
    """Games played for the eye alone. They have their own luck, so watching can't change a run."""

    def __init__(self, run: ArcadeRun) -> None:
        self.run = run
        self._seeds = count()
        self.next_game()

    def next_game(self) -> None:
        self.game = exam_game(self.run.settings, next(self._seeds))
        self._explored, self._lingered = False, 0

    def play_best_move(self) -> None:
        self.game.play(self._best_move(self.game))

    def play_on(self) -> None:
        """One turn of an endless series of games."""
        recent = self.game.steps[-MOST_IDLE_MOVES:]
        if self.game.ended or (len(recent) == MOST_IDLE_MOVES and not any(step.ate for step in recent)):
            self._lingered += 1
            if self._lingered >= LINGER:
                self.next_game()
        else:
            self._explored = False
            self.play_best_move()

    def watch_practice(self) -> None:
        """Plays one round of real training, and shows its first game."""
        run = self.run
        if self.game is run.shown and self.game.ended and self._lingered < LINGER // 2:
            self._lingered += 1
            return
        best = self._best_move(run.games[0])
        run.advance_round()
        self.game, self._lingered = run.shown, 0
        self._explored = bool(self.game.steps) and self.game.steps[-1].move != best

    def frame(self) -> Frame:
        run, here = self.run, self.game.position
        positions = {
            square: Position(square, here.ghost, here.came_from, here.pellets & ~(1 << square))
            for square in range(run.settings.layout.size)
        } | {here.player: here}
        values = run.network.values(run.settings.eyes(list(positions.values()))).tolist()
        # No move follows from the ghost's square, or from the last pellet's.
        squares = {at: values[at] for at in positions if at != here.ghost and positions[at].pellets}
        return Frame.of(self.game, run.settings.maze, explored=self._explored, squares=squares)

    def _best_move(self, game: Game) -> int:
        return int(np.argmax(self.run.values(game.position)))
