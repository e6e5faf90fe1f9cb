"""One moment of a game in the maze."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from qengine.worlds.maze.rules import Game, Position


@dataclass(frozen=True)
class MazeFrame:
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
    def of(cls, game: Game, maze: str, **more: Any) -> "MazeFrame":
        outcome = "cleared" if game.cleared else "caught" if game.over else "cut short" if game.ended else ""
        last_move = game.steps[-1].move if game.steps else None
        return cls(maze, game.position, game.score, len(game.steps), last_move, outcome=outcome, **more)
