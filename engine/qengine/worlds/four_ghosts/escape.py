"""The room to run: the tiles that the player can pass through, setting off one way, clear of every threat."""

from typing import NamedTuple

from qengine.td import Array
from qengine.worlds.four_ghosts.levels import ONE_PIXEL
from qengine.worlds.four_ghosts.maze import NEIGHBOUR, OPPOSITE, TILE_PIXELS, TILES, WALL, pixels_to_leave
from qengine.worlds.four_ghosts.player import EATING_PAUSE, player_speed
from qengine.worlds.four_ghosts.routes import HORIZON
from qengine.worlds.four_ghosts.state import Game
from qengine.worlds.four_ghosts.threats import beats_per_frame

CORNER_PIXELS = 4.8
"""About what it takes to cross a tile when cutting its corner."""
AMPLE = 9.0
"""Beats. A longer lead is no safer."""
DOUBT = 0.5
"""Beats. Threats are rounded to whole beats, so a lead may be out by this much."""
LAST_BEAT = HORIZON - 5

WATCHED_BEATS = 14
WATCHED = (1 << WATCHED_BEATS) - 1
FIRST_BIT = [(bits & -bits).bit_length() - 1 if bits else WATCHED_BEATS for bits in range(WATCHED + 1)]


class Reached(NamedTuple):
    tile: int
    way: int
    steps: int
    beat: float
    """When the player gets there."""
    lead: float
    """The narrowest lead over a ghost on the way there, in beats."""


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
    start, leaves = game.player.tile, beats_to_leave(game, move)
    lead = min(FIRST_BIT[threats[start] & WATCHED] - leaves, AMPLE)

    queue = [(NEIGHBOUR[start][move], move, 1, leaves, lead)]
    room = [Reached(start, move, 0, 0.0, lead)]
    seen = [False] * TILES
    for tile, arriving, steps, beat, lead in queue:
        if seen[tile] or lead < -DOUBT:
            continue
        # Looking from a beat earlier catches a ghost that comes head on.
        since = max(int(beat - 0.5), 0)
        ghost_comes = since + FIRST_BIT[threats[tile] >> since & WATCHED]
        sets_off = beat + EATING_PAUSE[food[tile]] * frame
        if ghost_comes < sets_off + corner - DOUBT:
            continue
        seen[tile] = True
        room.append(Reached(tile, arriving, steps, beat, min(lead, ghost_comes - sets_off - corner)))
        if beat >= LAST_BEAT:
            continue
        back = OPPOSITE[arriving]
        for way in range(4):
            onward = NEIGHBOUR[tile][way]
            if onward != WALL and way != back:
                leaves = sets_off + (straight if way == arriving else corner)
                queue.append((onward, way, steps + 1, leaves, min(lead, ghost_comes - leaves)))
    return room
