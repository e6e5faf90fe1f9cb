"""What each task's senses and moves are called, and which two senses its map is drawn over."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from qengine.worlds.betting import BETS, TABLES
from qworkshop.components.markup.words import brief, places_for


class Sense(NamedTuple):
    name: str
    low: float
    high: float
    """The range that is drawn. A sense may leave it."""

    def share(self, value: float) -> float:
        """How far along the range a value lies, from 0 to 1."""
        return min(max((value - self.low) / ((self.high - self.low) or 1), 0), 1)

    def write(self, value: float) -> str:
        """With as many decimals as its range calls for."""
        width = self.high - self.low
        return brief(value, 0 if width >= 100 else 1 if width >= 10 else places_for(width, 2))


@dataclass(frozen=True)
class Look:
    name: str
    senses: tuple[Sense, ...]
    moves: tuple[str, ...]
    signs: tuple[str, ...]
    """A character or two for each move, where its name won't fit."""
    states: int = 0
    """If it shows only which of so many states it is in: all 0 but for one 1. One `Sense` names them."""
    mapped: tuple[int, ...] = (0, 1)
    """The senses that run across the map, and up it."""
    held: str = ""
    """What the map assumes of the other senses, which it holds in the middle of their range."""
    advice: str = ""
    """For whoever wrote the task."""


def state_in(senses: Sequence[float]) -> int:
    return max(range(len(senses)), key=senses.__getitem__)


CARTPOLE = Look(
    "CartPole-v1",
    (
        Sense("Cart place", -2.4, 2.4),
        Sense("Cart speed", -3, 3),
        Sense("Pole lean", -0.21, 0.21),
        Sense("Pole spin", -2, 2),
    ),
    ("← left", "→ right"),
    ("←", "→"),
    mapped=(2, 3),
    held="cart still and central",
)
MOUNTAIN_CAR = Look(
    "MountainCar-v0",
    (Sense("Place", -1.2, 0.6), Sense("Speed", -0.07, 0.07)),
    ("← left", "• coast", "→ right"),
    ("←", "•", "→"),
)
ACROBOT = Look(
    "Acrobot-v1",
    (
        *(Sense(f"{joint} {part}", -1, 1) for joint in ("Shoulder", "Elbow") for part in ("cosine", "sine")),
        Sense("Shoulder spin", -6, 6),
        Sense("Elbow spin", -12, 12),
    ),
    ("← left", "• rest", "→ right"),
    ("←", "•", "→"),
    held="elbow straight",
)
SHOULDER = Sense("Shoulder angle", -math.pi, math.pi)
"""Acrobot's map runs over an angle, which the network is given as a cosine and a sine."""

BETTING = Look(
    "QWorkshop/Betting-v0",
    (Sense("Table", 1, TABLES),),
    ("walk away", *(f"bet {count}" for count in range(1, BETS + 1))),
    ("↩", *map(str, range(1, BETS + 1))),
    states=TABLES,
)

LOOKS = {look.name: look for look in (CARTPOLE, MOUNTAIN_CAR, ACROBOT, BETTING)}
