"""The maze. The screen is 28 × 36 tiles of 8 × 8 pixels, and the corridor tiles are numbered from 0."""

# `#` wall, `.` dot, `o` energizer, `-` door, `H` house, space an empty corridor.
PLAN = (
    "############################",
    "#............##............#",
    "#.####.#####.##.#####.####.#",
    "#o####.#####.##.#####.####o#",
    "#.####.#####.##.#####.####.#",
    "#..........................#",
    "#.####.##.########.##.####.#",
    "#.####.##.########.##.####.#",
    "#......##....##....##......#",
    "######.##### ## #####.######",
    "######.##### ## #####.######",
    "######.##          ##.######",
    "######.## ###--### ##.######",
    "######.## #HHHHHH# ##.######",
    "      .   #HHHHHH#   .      ",
    "######.## #HHHHHH# ##.######",
    "######.## ######## ##.######",
    "######.##          ##.######",
    "######.## ######## ##.######",
    "######.## ######## ##.######",
    "#............##............#",
    "#.####.#####.##.#####.####.#",
    "#.####.#####.##.#####.####.#",
    "#o..##.......  .......##..o#",
    "###.##.##.########.##.##.###",
    "###.##.##.########.##.##.###",
    "#......##....##....##......#",
    "#.##########.##.##########.#",
    "#.##########.##.##########.#",
    "#..........................#",
    "############################",
)
FIRST_ROW = 3
"""The screen row of the plan's first line."""
COLUMNS, ROWS = 28, 36
TILE_PIXELS = 8
CENTRE_X, CENTRE_Y = 3, 4
WIDTH = COLUMNS * TILE_PIXELS

# Directions are numbered in the order in which ghosts break ties.
UP, LEFT, DOWN, RIGHT = range(4)
DIRECTION_NAMES = ("up", "left", "down", "right")
STEP_X = [0, -1, 0, 1]
STEP_Y = [-1, 0, 1, 0]
OPPOSITE = [DOWN, RIGHT, UP, LEFT]
CLOCKWISE = [RIGHT, UP, LEFT, DOWN]

WALL = -1
"""The number of every tile that isn't a corridor."""
NOTHING, DOT, ENERGIZER = range(3)

_MARKS = {
    (column, row): mark
    for row, line in enumerate(PLAN, FIRST_ROW)
    for column, mark in enumerate(line)
    if mark in " .o"
}
_NUMBERS = {place: tile for tile, place in enumerate(_MARKS)}

TILES = len(_MARKS)
COLUMN = [column for column, _ in _MARKS]
ROW = [row for _, row in _MARKS]
TILE_AT = [[_NUMBERS.get((column, row), WALL) for column in range(COLUMNS)] for row in range(ROWS)]
NEIGHBOUR = [
    [TILE_AT[row + STEP_Y[way]][(column + STEP_X[way]) % COLUMNS] for way in range(4)]
    for column, row in _MARKS
]
IS_JUNCTION = [around.count(WALL) < 2 for around in NEIGHBOUR]

FULL_BOARD = [" .o".index(mark) for mark in _MARKS.values()]
ALL_DOTS = TILES - FULL_BOARD.count(NOTHING)
ENERGIZER_TILES = [tile for tile, food in enumerate(FULL_BOARD) if food == ENERGIZER]
FRUIT_TILE = TILE_AT[20][13]

# "Areas To Exploit": ghosts are slow in the tunnel, and may not turn up in two stretches.
IN_TUNNEL = [row == 17 and not 4 < column < 23 for column, row in _MARKS]
NO_TURNING_UP = [row in (14, 26) and 11 <= column <= 16 for column, row in _MARKS]

# Places, in pixels.
PLAYER_X, PLAYER_Y = 111, 212
DOOR_X, DOOR_Y = 111, 116
"""Just above the door, where Blinky starts."""
SEAT_X = [111, 111, 95, 127]
SEAT_Y = 140
DOOR_TILE = TILE_AT[DOOR_Y // TILE_PIXELS][DOOR_X // TILE_PIXELS]


def tile_at(x: int, y: int) -> int:
    """An actor is in the one tile that holds its centre ("What Tile Am I In?")."""
    return TILE_AT[y // TILE_PIXELS][x // TILE_PIXELS]


def pixels_to_centre(x: int, y: int, way: int) -> int:
    """How far ahead the middle of the tile lies: negative once it is passed."""
    return (CENTRE_X - x % TILE_PIXELS) * STEP_X[way] + (CENTRE_Y - y % TILE_PIXELS) * STEP_Y[way]


def pixels_to_leave(x: int, y: int, way: int) -> int:
    """How far it is to the first pixel of the next tile."""
    along = (x if STEP_X[way] else y) % TILE_PIXELS
    return along + 1 if way in (UP, LEFT) else TILE_PIXELS - along


def sign(number: int) -> int:
    return 1 if number > 0 else -1 if number < 0 else 0
