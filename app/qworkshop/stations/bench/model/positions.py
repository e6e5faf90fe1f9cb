"""Positions on the Bench: the presets, placing pieces by hand, and how a link writes a position down."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from qengine.errors import InputError
from qengine.typed import quoted
from qengine.worlds.maze.layout import LEFT, RIGHT, Maze
from qengine.worlds.maze.rules import MazeStep, Position, play

MOVES_FROM_START = 3
"""Presets are set a little way into a game."""


@dataclass(frozen=True)
class Preset:
    """A preset is a description, not a layout, so that it can be found in any maze."""

    title: str
    move: int
    ghost_distance: int
    shows: Callable[[Maze, MazeStep], bool]
    last_pellet: bool = False


def _stays(step: MazeStep) -> bool:
    return step.after.player == step.before.player


def _flees(maze: Maze, step: MazeStep) -> bool:
    from_ghost = maze.distance[step.before.ghost]
    return not step.over and from_ghost[step.after.player] > from_ghost[step.before.player]


PRESETS = {
    "pellet-ahead": Preset("Pellet ahead", RIGHT, 5, lambda _, step: step.ate and not step.over),
    "into-the-ghost": Preset(
        "Into the ghost", RIGHT, 1, lambda _, step: step.after.player == step.before.ghost
    ),
    "fleeing": Preset("Fleeing", LEFT, 1, _flees),
    "into-a-wall": Preset("Into a wall", LEFT, 6, lambda _, step: _stays(step) and not step.over),
    "last-pellet": Preset("Last pellet", RIGHT, 4, lambda _, step: step.cleared, last_pellet=True),
    "empty-corridor": Preset(
        "Empty corridor", RIGHT, 6, lambda _, step: not (step.ate or step.over or _stays(step))
    ),
}
USUAL = next(iter(PRESETS))


@lru_cache(maxsize=4 * len(PRESETS))
def find_preset(maze: Maze, name: str) -> Position | None:
    """None if the maze has no room for it."""
    preset, squares = PRESETS[name], range(maze.size)
    from_start = maze.distance[maze.player_start]
    for player in sorted(squares, key=lambda square: abs(from_start[square] - MOVES_FROM_START)):
        from_player = maze.distance[player]
        eaten = {
            square for square in squares if from_start[square] + from_player[square] == from_start[player]
        }
        pellets = {maze.leads_to[player][preset.move]} if preset.last_pellet else set(maze.pellet_squares)
        if not (pellets := pellets - eaten):
            continue
        others = (square for square in squares if square != player)
        for ghost in sorted(others, key=lambda square: abs(from_player[square] - preset.ghost_distance))[:4]:
            position = _chasing(maze, Position.of(player, ghost, pellets - {ghost} or pellets))
            if preset.shows(maze, play(maze, position, preset.move)):
                return position
    return None


def place(maze: Maze, position: Position, piece: str, square: int) -> Position:
    """The position after a tap. The player and the ghost swap rather than share a square."""
    player, ghost, came_from, pellets, _ = position
    if piece == "pellet":
        placed = Position(player, ghost, came_from, pellets ^ 1 << square)
    elif piece == "ghost" and square == ghost:
        ways = maze.neighbours[ghost]
        turned = ways[(ways.index(came_from) + 1) % len(ways)] if came_from in ways else ways[0]
        placed = Position(player, ghost, turned, pellets)
    elif piece == "ghost":
        placed = _chasing(maze, Position(ghost if square == player else player, square, square, pellets))
    elif square == ghost:
        placed = _chasing(maze, Position(square, player, player, pellets))
    else:
        placed = Position(square, ghost, came_from, pellets)
    placed = placed._replace(pellets=placed.pellets & ~(1 << placed.player))
    if not placed.pellets:
        raise InputError("with no pellets the game would be over already, so add another pellet first")
    return placed


def _chasing(maze: Maze, position: Position) -> Position:
    """A ghost never turns back, so have it come from the side that is furthest from the player."""
    behind = max(reversed(maze.neighbours[position.ghost]), key=maze.distance[position.player].__getitem__)
    return position._replace(came_from=behind)


def write_position(position: Position) -> str:
    return f"{position.player}-{position.ghost}-{position.came_from}-{position.pellets:x}"


def tidy_position(typed: str) -> str:
    text = re.sub(r"[\s_]+", "-", typed.strip().lower())
    if text not in PRESETS and not re.fullmatch(r"([0-9]{1,3}-){3}[0-9a-f]+", text):
        raise InputError(
            f"must be one of {', '.join(PRESETS)}, or a code from Copy link, not {quoted(typed)}"
        )
    return text


def read_position(maze: Maze, text: str) -> Position:
    """From a preset's name or a code. Raises InputError if it can't happen in this maze."""
    if text in PRESETS:
        if (found := find_preset(maze, text)) is None:
            raise InputError(f"this maze has no room for {quoted(PRESETS[text].title)}")
        return found
    *squares, bits = text.split("-")
    (player, ghost, came_from), pellets = map(int, squares), int(bits, 16)
    possible = (
        max(player, ghost) < maze.size
        and player != ghost
        and came_from in (ghost, *maze.neighbours[ghost])
        and 0 < pellets < 1 << maze.size
        and not pellets >> player & 1
    )
    if not possible:
        raise InputError(f"the position {quoted(text)} can’t happen in this maze")
    return Position(player, ghost, came_from, pellets)
