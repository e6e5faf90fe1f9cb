"""A maze's shape, read from text.

    #  wall     .  pellet     _  empty corridor     P  the player's start     G  the ghost's start

Open squares are numbered in reading order. Everything beyond the edge is wall.
"""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from qengine.errors import InputError
from qengine.typed import quoted

MOVES = ("up", "down", "left", "right")
UP, DOWN, LEFT, RIGHT = range(4)
OFFSETS = ((-1, 0), (1, 0), (0, -1), (0, 1))

MAX_SIDE = 21
MAX_TEXT = 4000
TOO_BIG = f"the maze is too big: the limit is {MAX_SIDE} × {MAX_SIDE}, walls included"
WORD = re.compile(r"[^\W\d_PG][^\W\d_]|[^\W\d_][^\W\d_PG]")
"""Two letters in a row, other than the player beside the ghost."""

PRESETS = {
    "classic": """
        #########
        #...G...#
        #.#.#.#.#
        #.......#
        #.#.#.#.#
        #...P...#
        #########""",
    "loops": """
        #######
        #..G..#
        #.#.#.#
        #.#.#.#
        #..P..#
        #######""",
    "courtyard": """
        ###########
        #....G....#
        #.##.#.##.#
        #.#.....#.#
        #...###...#
        #.#.....#.#
        #.##.#.##.#
        #....P....#
        ###########""",
    "dead-ends": """
        ###########
        #.#..G..#.#
        #.#.#.#.#.#
        #.........#
        #.#.#.#.#.#
        #.#..P..#.#
        ###########""",
    "city": """
        #####################
        #.........G.........#
        #.###.###.#.###.###.#
        #.###.###.#.###.###.#
        #...................#
        #.###.#.#####.#.###.#
        #.....#...#...#.....#
        ###.#.###.#.###.#.###
        #...#...........#...#
        #.###.##.###.##.###.#
        #......#.###.#......#
        #.###.##.###.##.###.#
        #...#...........#...#
        ###.#.###.#.###.#.###
        #.....#...#...#.....#
        #.###.#.#####.#.###.#
        #...................#
        #.###.###.#.###.###.#
        #.###.###.#.###.###.#
        #.........P.........#
        #####################""",
}


class Maze:
    """Make one with `read_maze`."""

    def __init__(self, rows: Sequence[str]) -> None:
        _check_marks(rows)
        self.rows = tuple(rows)
        self.height, self.width = len(rows), len(rows[0])
        self.places = [(y, x) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "#"]
        """Each square's (row, column)."""
        self.square_at = {place: square for square, place in enumerate(self.places)}
        self.size = len(self.places)
        self.leads_to = [
            tuple(self.square_at.get((y + down, x + across), square) for down, across in OFFSETS)
            for square, (y, x) in enumerate(self.places)
        ]
        """leads_to[square][move]. A move into a wall stays put."""
        self.neighbours = [
            tuple(other for other in others if other != square) for square, others in enumerate(self.leads_to)
        ]
        marks = "".join(rows).replace("#", "")
        self.player_start, self.ghost_start = marks.index("P"), marks.index("G")
        self.pellet_squares = [square for square, mark in enumerate(marks) if mark == "."]
        self._check_joined_up()

    @cached_property
    def distance(self) -> list[list[int]]:
        """distance[a][b], in moves along the corridors."""
        return [self._distances_from(square) for square in range(self.size)]

    def _distances_from(self, start: int) -> list[int]:
        distances, reached = [-1] * self.size, [start]
        distances[start] = 0
        for square in reached:
            for neighbour in self.neighbours[square]:
                if distances[neighbour] < 0:
                    distances[neighbour] = distances[square] + 1
                    reached.append(neighbour)
        return distances

    def _check_joined_up(self) -> None:
        if not self.neighbours[self.player_start]:
            raise InputError("the player is walled in")
        distances = self._distances_from(self.player_start)
        if -1 in distances:
            row, column = self.places[distances.index(-1)]
            raise InputError(f"row {row + 1}, column {column + 1} is walled in: the player can't reach it")


@lru_cache(maxsize=8)
def read_maze(text: str = "classic") -> Maze:
    """From a preset's name or a layout, whose rows are lines or are joined by “/”. Raises InputError."""
    if len(text) > MAX_TEXT:
        raise InputError(TOO_BIG)
    name = text.strip().lower()
    if name not in PRESETS and re.fullmatch(r"[a-z -]{3,}", name):
        raise InputError(f"there is no maze named {quoted(name)}: try {', '.join(PRESETS)}")
    return Maze(_rows(PRESETS.get(name, text)))


def tidy_maze(text: str) -> str:
    """The one way to write a maze down: its preset's name, or else its rows joined by “/”."""
    rows = list(read_maze(text).rows)
    return next((name for name, preset in PRESETS.items() if preset.split() == rows), "/".join(rows))


def _rows(text: str) -> list[str]:
    lines = [line for line in text.lstrip("\ufeff").upper().splitlines() if line.strip(' \t,;"`')]
    while len(lines) > 1 and WORD.search(lines[0]):
        del lines[0]  # It holds a word, so it is a title.
    lines = [row.strip() for line in lines for row in line.split("/") if row.strip(' \t,;"')]
    if any(re.search("[,;\t]", line) for line in lines):  # A spreadsheet's cells.
        cells = [re.split("[,;\t]", line.strip(",;\t")) for line in lines]
        return ["".join(cell.strip(' "') or "_" for cell in row) for row in cells]
    if all(line[1::2].isspace() for line in lines):  # Spaced out, to look square.
        lines = [line[::2] for line in lines]
    return [line.strip('"').replace(" ", "_") for line in lines]


def _check_marks(rows: Sequence[str]) -> None:
    if not rows:
        raise InputError("the maze is empty")
    if len(rows) > MAX_SIDE or max(map(len, rows)) > MAX_SIDE:
        raise InputError(TOO_BIG)
    for number, row in enumerate(rows, start=1):
        if strange := re.search("[^#._PG]", row):
            raise InputError(
                f"row {number} holds {quoted(strange[0])}: use # (wall), . (pellet), _ (empty), P and G"
            )
        if len(row) != len(rows[0]):
            raise InputError(f"row {number} is {len(row)} squares long, but row 1 is {len(rows[0])}")
    marks = "".join(rows)
    for mark, who in (("P", "player"), ("G", "ghost")):
        if marks.count(mark) != 1:
            raise InputError(f"the maze needs one start for the {who} ({mark}), but has {marks.count(mark)}")
    if "." not in marks:
        raise InputError("the maze has no pellets to eat")
