"""How the player moves ("Speed", "Cornering")."""

from qengine.worlds.four_ghosts.levels import ONE_PIXEL, level_table
from qengine.worlds.four_ghosts.maze import (
    DOWN,
    NEIGHBOUR,
    RIGHT,
    STEP_X,
    STEP_Y,
    WALL,
    WIDTH,
    pixels_to_centre,
    sign,
    tile_at,
)
from qengine.worlds.four_ghosts.state import Game, Player

EATING_PAUSE = [0, 1, 3]
"""Frames lost to nothing, a dot and an energizer."""


def player_speed(game: Game) -> int:
    table = level_table(game.level)
    return table.player_fright_speed if game.fright_left else table.player_speed


def move_player(game: Game) -> None:
    player = game.player
    if player.pause:
        player.pause -= 1
        return
    # The player may turn anywhere in a tile, before its centre or after it.
    if NEIGHBOUR[player.tile][game.stick] != WALL:
        player.facing = game.stick
    player.progress += player_speed(game)
    while player.progress >= ONE_PIXEL:
        player.progress -= ONE_PIXEL
        step_player(player)


def step_player(player: Player) -> None:
    """One pixel forward and, while cornering, one pixel sideways towards the middle of the corridor."""
    way = player.facing
    if NEIGHBOUR[player.tile][way] != WALL or pixels_to_centre(player.x, player.y, way) > 0:
        player.x = (player.x + STEP_X[way]) % WIDTH
        player.y += STEP_Y[way]
    if STEP_X[way]:
        player.y += sign(pixels_to_centre(player.x, player.y, DOWN))
    else:
        player.x += sign(pixels_to_centre(player.x, player.y, RIGHT))
    player.tile = tile_at(player.x, player.y)
