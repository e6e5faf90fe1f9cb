"""Plain pictures of our worlds, as [rows, columns, RGB] bytes: walls are squares, and all else is a disc."""

import numpy as np

from qengine.td import Array
from qengine.worlds.four_ghosts import maze as tiles
from qengine.worlds.four_ghosts import state
from qengine.worlds.four_ghosts.ghosts import is_eaten
from qengine.worlds.grid import layout as grid
from qengine.worlds.maze.layout import Maze
from qengine.worlds.maze.rules import Position

Colour = tuple[int, int, int]
WALL, FLOOR, FOOD, PLAYER = (52, 74, 140), (16, 18, 30), (240, 230, 210), (255, 205, 50)
GOOD, BAD, FRIGHTENED = (70, 190, 120), (230, 70, 70), (90, 120, 255)
GHOSTS = (BAD, (250, 150, 210), (80, 215, 230), (250, 160, 70))


class Canvas:
    """Places are in squares, counted from the top left, and may be fractions."""

    def __init__(self, rows: int, columns: int, pixels: int) -> None:
        self.pixels = pixels
        self.picture: Array = np.full((rows * pixels, columns * pixels, 3), WALL, np.uint8)

    def square(self, row: int, column: int, colour: Colour) -> None:
        size = self.pixels
        self.picture[row * size : (row + 1) * size, column * size : (column + 1) * size] = colour

    def disc(self, row: float, column: float, colour: Colour, radius: float = 0.4) -> None:
        reach = int(radius * self.pixels)
        ys, xs = np.mgrid[-reach : reach + 1, -reach : reach + 1]
        inside = np.hypot(ys, xs) <= reach + 0.3
        ys, xs = ys[inside] + int((row + 0.5) * self.pixels), xs[inside] + int((column + 0.5) * self.pixels)
        self.picture[ys, xs % self.picture.shape[1]] = colour  # A tunnel leads round the edge.


def draw_maze(maze: Maze, position: Position) -> Array:
    rows, columns = np.max(maze.places, axis=0) + 2
    canvas = Canvas(rows, columns, 32)
    for place in maze.places:
        canvas.square(*place, FLOOR)
    for square in position.pellet_squares:
        canvas.disc(*maze.places[square], FOOD, 0.1)
    canvas.disc(*maze.places[position.player], PLAYER)
    canvas.disc(*maze.places[position.ghost], BAD)
    return canvas.picture


def draw_grid(layout: grid.Layout, player: int) -> Array:
    canvas = Canvas(layout.rows, layout.columns, 32)
    colours = {grid.WALL: WALL, grid.CHERRY: GOOD, grid.GHOST: BAD, grid.CLIFF: BAD}
    for square, cell in enumerate(layout.cells):
        colour = colours.get(cell, FLOOR) if isinstance(cell, str) else GOOD if cell > 0 else BAD
        canvas.square(*divmod(square, layout.columns), colour)
    canvas.disc(*divmod(player, layout.columns), PLAYER)
    return canvas.picture


def draw_four_ghosts(game: state.Game) -> Array:
    canvas = Canvas(tiles.ROWS, tiles.COLUMNS, 16)
    for row, column, food in zip(tiles.ROW, tiles.COLUMN, game.food, strict=True):
        canvas.square(row, column, FLOOR)
        if food != tiles.NOTHING:
            canvas.disc(row, column, FOOD, 0.15 if food == tiles.DOT else 0.4)
    if game.fruit_left:
        canvas.disc(tiles.ROW[tiles.FRUIT_TILE], tiles.COLUMN[tiles.FRUIT_TILE], GOOD)
    actors = [(game.player.x, game.player.y, PLAYER, 0.6)] + [
        (
            ghost.x,
            ghost.y,
            FRIGHTENED if ghost.frightened else GHOSTS[ghost.who],
            0.25 if is_eaten(ghost) else 0.6,
        )
        for ghost in game.ghosts
    ]
    for x, y, colour, radius in actors:
        canvas.disc(
            (y - tiles.CENTRE_Y) / tiles.TILE_PIXELS, (x - tiles.CENTRE_X) / tiles.TILE_PIXELS, colour, radius
        )
    return canvas.picture
