"""Everything that a game remembers. Under numba these same fields become numpy records."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from qengine.worlds.four_ghosts.maze import TILES

BLINKY, PINKY, INKY, CLYDE = range(4)
GHOST_NAMES = ("Blinky", "Pinky", "Inky", "Clyde")

# Where a ghost is in its round trip.
ROAMING, EYES, ENTERING, WAITING, LEAVING = range(5)

# A game rests for one frame on CAUGHT and CLEARED, so that a page can show what happened.
PLAYING, CAUGHT, CLEARED, OVER = range(4)

# What happened in a frame, as bits.
ATE_DOT, ATE_ENERGIZER, ATE_GHOST, ATE_FRUIT, WON_LIFE, LOST_LIFE, CLEARED_BOARD = (1 << n for n in range(7))


@dataclass(slots=True)
class Player:
    x: int = 0
    y: int = 0
    tile: int = 0
    facing: int = 0
    progress: int = 0
    """Towards the next pixel."""
    pause: int = 0
    """Frames left to spend eating."""


@dataclass(slots=True)
class Ghost:
    who: int = 0
    x: int = 0
    y: int = 0
    tile: int = 0
    facing: int = 0
    progress: int = 0
    turn: int = 0
    """The way it will leave this tile."""
    plan: int = 0
    """The way it will leave the next tile."""
    mode: int = ROAMING
    frightened: bool = False
    must_reverse: bool = False
    """In the house, this sends it right instead of left when it comes out."""
    dots_counted: int = 0


@dataclass(slots=True)
class Game:
    player: Player = field(default_factory=Player)
    ghosts: list[Ghost] = field(default_factory=lambda: [Ghost() for _ in GHOST_NAMES])
    food: NDArray[np.int8] = field(default_factory=lambda: np.zeros(TILES, np.int8))
    dots_left: int = 0
    """Energizers count as dots, here and in every other counter."""

    phase: int = PLAYING
    level: int = 1
    boards_cleared: int = 0
    lives: int = 0
    """Including the one in play."""
    score: int = 0
    frames: int = 0
    events: int = 0

    stick: int = 0
    decision_due: bool = False

    wave: int = 0
    wave_frames: int = 0
    fright_left: int = 0
    ghosts_eaten: int = 0
    """On this energizer."""
    fruit_left: int = 0

    sharing_counter: bool = False
    shared_dots: int = 0
    house_timer: int = 0
    elroy_suspended: bool = False
    hungry_frames: int = 0
    """Since the last dot."""

    luck: int = 1
    """The random number behind the sticky stick and the fruit's stay."""
    fright_luck: int = 1
    """The random number behind frightened turns."""

    def copy(self) -> "Game":
        ghosts = [replace(ghost) for ghost in self.ghosts]
        return replace(self, player=replace(self.player), ghosts=ghosts, food=self.food.copy())

    def write(self) -> dict[str, Any]:
        """As plain data, fit for JSON."""
        return asdict(self) | {"food": self.food.tolist()}

    @classmethod
    def read(cls, saved: dict[str, Any]) -> "Game":
        player, ghosts = Player(**saved["player"]), [Ghost(**each) for each in saved["ghosts"]]
        return replace(cls(**saved), player=player, ghosts=ghosts, food=np.array(saved["food"], np.int8))
