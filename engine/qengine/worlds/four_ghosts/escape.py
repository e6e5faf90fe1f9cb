"""The room to run: the tiles that the player can pass through, setting off one way, clear of every threat."""

from typing import NamedTuple

from qengine.td import Array
from qengine.worlds.four_ghosts.levels import ONE_PIXEL
from qengine.worlds.four_ghosts.maze import (
    FRUIT_TILE,
    NEIGHBOUR,
    NOTHING,
    OPPOSITE,
    TILE_PIXELS,
    TILES,
    WALL,
    pixels_to_leave,
)
from qengine.worlds.four_ghosts.player import EATING_PAUSE, player_speed
from qengine.worlds.four_ghosts.routes import HORIZON
from qengine.worlds.four_ghosts.state import Game
from qengine.worlds.four_ghosts.threats import beats_per_frame

CORNER_PIXELS = 4.8
"""About what it takes to cross a tile when cutting its corner."""
AMPLE = 7.0
"""Beats. A longer lead is no safer."""
DOUBT = 0.5
"""Beats. Threats are rounded to whole beats, so a lead may be out by this much."""
LAST_BEAT = HORIZON - 4

WATCHED_BEATS = 11
WATCHED = (1 << WATCHED_BEATS) - 1
FIRST_BIT = [(bits & -bits).bit_length() - 1 if bits else WATCHED_BEATS for bits in range(WATCHED + 1)]


def _ways_on(tile: int, arriving: int) -> list[int]:
    """The directions, with those that are open and don't turn back coming first."""
    return sorted(range(4), key=lambda way: NEIGHBOUR[tile][way] == WALL or way == OPPOSITE[arriving])


WAYS_ON = [[_ways_on(tile, arriving) for arriving in range(4)] for tile in range(TILES)]
WAY_COUNT = [3 - around.count(WALL) for around in NEIGHBOUR]


class Reached(NamedTuple):
    """Times are in beats from now."""

    tile: int
    way: int
    steps: int
    sets_off: float
    """When the player has got there, and eaten."""
    ghost_comes: int
    lead: float
    """The narrowest lead over a ghost so far."""
    dots: int
    """On the way here."""
    fruit: bool


def as_list(array: Array) -> list[int]:
    """Plain Python reads a list much faster than an array. Compiled code keeps the array."""
    return array.tolist()  # type: ignore[no-any-return]


def beats_per_pixel(game: Game) -> float:
    return ONE_PIXEL / player_speed(game) * beats_per_frame(game)


def beats_to_leave(game: Game, way: int) -> float:
    player = game.player
    pixels = pixels_to_leave(player.x, player.y, way) - player.progress / ONE_PIXEL
    return pixels * beats_per_pixel(game) + (player.pause + 0.5) * beats_per_frame(game)


def room_to_run(game: Game, move: int, threat_map: Array) -> list[Reached]:
    """A flood along the corridors, nearest tiles first, that stops wherever a ghost can be met."""
    threats, food = as_list(threat_map), as_list(game.food)
    frame = beats_per_frame(game)
    straight, corner = TILE_PIXELS * beats_per_pixel(game), CORNER_PIXELS * beats_per_pixel(game)
    start, first_leaves = game.player.tile, beats_to_leave(game, move)
    room = [Reached(start, move, 0, 0.0, FIRST_BIT[threats[start] & WATCHED], AMPLE, 0, False)]
    seen = [False] * TILES
    for tile, arriving, steps, sets_off, ghost_comes, lead, dots, fruit in room:
        if sets_off >= LAST_BEAT:
            continue
        for option in range(WAY_COUNT[tile] if steps else 1):
            way = WAYS_ON[tile][arriving][option] if steps else move
            onward = NEIGHBOUR[tile][way]
            leaves = sets_off + (straight if way == arriving else corner) if steps else first_leaves
            if seen[onward] or ghost_comes < leaves - DOUBT:
                continue
            # Looking from a beat earlier catches a ghost that comes head on.
            since = int(leaves - 0.5)
            comes_next = since + FIRST_BIT[threats[onward] >> since & WATCHED]
            fed = leaves + EATING_PAUSE[food[onward]] * frame
            if comes_next >= fed + corner - DOUBT:
                seen[onward] = True
                narrowest = min(lead, ghost_comes - leaves, comes_next - fed - corner)
                more_dots, passed_fruit = dots + (food[onward] != NOTHING), fruit or onward == FRUIT_TILE
                room.append(
                    Reached(onward, way, steps + 1, fed, comes_next, narrowest, more_dots, passed_fruit)
                )
    return room
