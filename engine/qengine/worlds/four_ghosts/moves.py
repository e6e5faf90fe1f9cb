"""The game as a learner meets it: one decision on entering each tile, and the reward that follows."""

import math
from typing import NamedTuple

from qengine.worlds.four_ghosts.game import play_frame
from qengine.worlds.four_ghosts.levels import SECOND
from qengine.worlds.four_ghosts.maze import NEIGHBOUR, WALL
from qengine.worlds.four_ghosts.state import LOST_LIFE, OVER, Game

GAMMA_FRAMES = 8
LONGEST_HUNGER = 120.0
"""Seconds."""
STALLED_FRAMES = 300 * SECOND
"""A brain that eats no dot for five minutes has its game cut short."""


class Rewards(NamedTuple):
    """The units that a brain learns in."""

    per_root_point: float
    """Points are worth their square root times this, so that a key doesn't drown out the dots."""
    lost_life: float
    hunger: float
    """Given each second, for each second since the last dot. Without it a careful brain circles for ever."""
    gamma: float
    """The discount per 8 frames. Were it per decision, dithering would put off a coming loss for nothing."""


class Outcome(NamedTuple):
    reward: float
    discount: float
    """0 after a lost life, which ends the target."""
    points: int
    frames: int


def play_move(game: Game, move: int, sticky: bool, rewards: Rewards) -> Outcome:
    """Holds the stick until the next decision is due, or the game is finished."""
    score, frames, events = game.score, game.frames, 0
    while True:
        play_frame(game, move, sticky)
        events |= game.events
        # No decision falls due while the player stands at a wall, and the ghosts may never come.
        stalled = is_finished(game) and NEIGHBOUR[game.player.tile][move] == WALL
        if game.decision_due or game.phase == OVER or stalled:
            break
    points, frames = game.score - score, game.frames - frames
    reward = rewards.per_root_point * math.sqrt(points) + rewards.hunger * hunger(game) * frames / SECOND
    if events & LOST_LIFE:
        return Outcome(reward + rewards.lost_life, 0.0, points, frames)
    discount = 0.0 if game.phase == OVER else rewards.gamma ** (frames / GAMMA_FRAMES)
    return Outcome(reward, discount, points, frames)


def hunger(game: Game) -> float:
    """Seconds since the last dot."""
    return min(game.hungry_frames / SECOND, LONGEST_HUNGER)


def is_finished(game: Game) -> bool:
    return game.phase == OVER or game.hungry_frames >= STALLED_FRAMES
