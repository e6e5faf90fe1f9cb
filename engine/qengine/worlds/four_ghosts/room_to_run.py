"""The room to run: the tiles that the player can pass through, setting off one way, clear of every threat."""

from dataclasses import dataclass, field

from qengine.td import Array
from qengine.worlds.four_ghosts.levels import ONE_PIXEL
from qengine.worlds.four_ghosts.maze import (
    FRUIT_TILE,
    NEIGHBOUR,
    NOTHING,
    TILE_PIXELS,
    TILES,
    WALL,
    pixels_to_leave,
)
from qengine.worlds.four_ghosts.player import EATING_PAUSE, player_speed
from qengine.worlds.four_ghosts.routes import HORIZON, as_list
from qengine.worlds.four_ghosts.state import Game
from qengine.worlds.four_ghosts.targets import may_leave
from qengine.worlds.four_ghosts.threats import beats_per_frame

CORNER_PIXELS = 4.8
"""About what it takes to cross a tile when cutting its corner."""
AMPLE = 7.0
"""Beats. A longer lead is no safer."""
DOUBT = 0.5
"""Beats. Threats are rounded to whole beats, so a lead may be out by this much."""
LAST_BEAT = HORIZON - 4
"""A flood goes no further than this."""

WATCHED_BEATS = 11
WATCHED = (1 << WATCHED_BEATS) - 1
SOONEST = [(bits & -bits).bit_length() - 1 if bits else WATCHED_BEATS for bits in range(WATCHED + 1)]
"""For each pattern of threats over the watched beats, the first beat that is threatened."""


@dataclass(slots=True)
class Reached:
    """A tile that the player can get to. Times are in beats from now."""

    tile: int = 0
    way: int = 0
    """The direction of arrival."""
    steps: int = 0
    sets_off: float = 0.0
    """When the player has got there, and eaten."""
    ghost_comes: float = 0.0
    lead: float = 0.0
    """The narrowest lead over a ghost so far."""
    dots: int = 0
    """On the way here."""
    fruit: bool = False
    """True if the way here passes the fruit's place."""


@dataclass(slots=True)
class Room:
    """The result of the latest `flood`. Filling one Room again is much quicker than building another."""

    size: int = 0
    reached: list[Reached] = field(default_factory=lambda: [Reached() for _ in range(1 + TILES)])
    """The player's own tile, and then `size` more, nearest first."""
    floods: int = 0
    seen_by: list[int] = field(default_factory=lambda: [0] * TILES)
    """For each tile, the number of the last flood that got there."""


def _ways_on(tile: int, arriving: int) -> list[int]:
    """The open directions that don't turn back, made up to three with WALL."""
    ways = [way for way in range(4) if may_leave(tile, arriving, way, True)]
    return ways + [WALL] * (3 - len(ways))


WAYS_ON = [[_ways_on(tile, arriving) for arriving in range(4)] for tile in range(TILES)]


def beats_per_pixel(game: Game) -> float:
    return ONE_PIXEL / player_speed(game) * beats_per_frame(game)


def beats_to_leave(game: Game, way: int) -> float:
    player = game.player
    pixels = pixels_to_leave(player.x, player.y, way) - player.progress / ONE_PIXEL
    return pixels * beats_per_pixel(game) + (player.pause + 0.5) * beats_per_frame(game)


def flood(room: Room, game: Game, move: int, threat_map: Array) -> None:
    """Fills the room breadth first along the corridors, stopping wherever a ghost can be met."""
    threats, food = as_list(threat_map), as_list(game.food)
    frame, pixel = beats_per_frame(game), beats_per_pixel(game)
    straight, corner = TILE_PIXELS * pixel, CORNER_PIXELS * pixel
    first_leaves = beats_to_leave(game, move)
    room.floods += 1
    reached, seen_by, this_flood = room.reached, room.seen_by, room.floods
    start = reached[0]
    start.tile, start.way, start.lead = game.player.tile, move, AMPLE
    start.ghost_comes = SOONEST[threats[start.tile] & WATCHED]
    size = 0
    for index in range(len(reached)):
        if index > size:
            break
        here = reached[index]
        if here.sets_off >= LAST_BEAT:
            continue
        for way in WAYS_ON[here.tile][here.way]:
            if way <= WALL:
                break
            if index > 0:
                leaves = here.sets_off + (straight if way == here.way else corner)
            elif way == move:
                leaves = first_leaves
            else:
                continue
            tile = NEIGHBOUR[here.tile][way]
            if seen_by[tile] == this_flood or here.ghost_comes < leaves - DOUBT:
                continue
            # Looking from a beat earlier catches a ghost that comes head on.
            since = int(leaves - 0.5)
            ghost_comes = since + SOONEST[threats[tile] >> since & WATCHED]
            fed = leaves + EATING_PAUSE[food[tile]] * frame
            if ghost_comes >= fed + corner - DOUBT:
                seen_by[tile] = this_flood
                size += 1
                there = reached[size]
                there.tile, there.way, there.steps = tile, way, here.steps + 1
                there.sets_off, there.ghost_comes = fed, ghost_comes
                behind, ahead = here.ghost_comes - leaves, ghost_comes - fed - corner
                lead = behind if behind < ahead else ahead
                there.lead = lead if lead < here.lead else here.lead
                there.dots = here.dots + (food[tile] != NOTHING)
                there.fruit = here.fruit or tile == FRUIT_TILE
    room.size = size
