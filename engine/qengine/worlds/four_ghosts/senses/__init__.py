"""What the brain sees: for each open direction, one row of facts about the present board.

Each group's names stand just above the function that gives its numbers, in the same order.
"Near" senses are 1 for something right here and fade to 0 with distance.
"""

import numpy as np

from qengine.td import Array
from qengine.worlds.four_ghosts.maze import WALL
from qengine.worlds.four_ghosts.room_to_run import Room, flood
from qengine.worlds.four_ghosts.routes import LANE_OUT, Routes
from qengine.worlds.four_ghosts.senses.board import BOARD, MOVE, board_senses, move_senses
from qengine.worlds.four_ghosts.senses.food import FOOD, distances_from, food_senses
from qengine.worlds.four_ghosts.senses.ghost import GHOST, ghost_senses
from qengine.worlds.four_ghosts.senses.room import ROOM, room_senses
from qengine.worlds.four_ghosts.senses.scales import Numbers
from qengine.worlds.four_ghosts.state import GHOST_NAMES, Game
from qengine.worlds.four_ghosts.threats import anyone_aims, courses_of, threat_map

SCALE = 1 / 64
"""Senses are kept as signed bytes, in 64ths, so that the replay memory is small and quick."""


GROUPS = {
    "Board": BOARD,
    "Move": MOVE,
    "Food": FOOD,
    "Sure room": ROOM,
    "Likely room": ROOM,
    **dict.fromkeys(GHOST_NAMES, GHOST),
}
GROUP_NOTES = {
    "Board": "Speeds, clocks and counts, which are the same for every direction.",
    "Move": "Which way this is, and how long its corridor runs.",
    "Food": "How far it is this way to dots, energizers and the fruit.",
    "Sure room": "How far the player can run this way, whichever turns the ghosts take.",
    "Likely room": "The same, if each ghost takes its next fork towards where this move makes it aim.",
    **{name: f"Where {name} is, where he is heading, and where he aims." for name in GHOST_NAMES},
}
SENSE_NAMES = tuple(f"{group}: {name}" for group, names in GROUPS.items() for name in names)
SENSES = len(SENSE_NAMES)


def put(row: Array, start: int, numbers: Numbers) -> int:
    """Returns where the next ones go."""
    row[start : start + len(numbers)] = numbers
    return start + len(numbers)


def store_as_bytes(senses: Array, exact: Array) -> None:
    senses[:] = np.floor(np.minimum(np.maximum(exact / SCALE, -127.0), 127.0) + 0.5)


def write_senses(game: Game, routes: Routes, room: Room, search: bool, senses: Array, allowed: Array) -> None:
    """Fills in a row of senses for each direction. A wall's row is all zeros, and not allowed.

    `room` is only space to work in. Without the route `search`, the senses of both rooms are 0.
    """
    lanes = LANE_OUT[game.player.tile]
    courses = courses_of(game, routes)
    distances = [distances_from(game, lane, routes) for lane in lanes]
    board = board_senses(game)
    row = np.zeros(SENSES)
    if search:
        sure_threats = threat_map(game, courses, routes, game.player.facing, aimed=False)
    for move, lane in enumerate(lanes):
        allowed[move] = lane != WALL
        if lane == WALL:
            senses[move] = 0
            continue
        at = put(row, 0, board)
        at = put(row, at, move_senses(game, move, lane))
        at = put(row, at, food_senses(game, move, distances))
        if search:
            flood(room, game, move, sure_threats)
            sure = likely = room_senses(game, room)
            if anyone_aims(game):
                flood(room, game, move, threat_map(game, courses, routes, move, aimed=True))
                likely = room_senses(game, room)
            put(row, put(row, at, sure), likely)
        at += 2 * len(ROOM)
        for ghost in game.ghosts:
            at = put(row, at, ghost_senses(game, ghost, courses[ghost.who], move, routes))
        store_as_bytes(senses[move], row)


def sense(game: Game, routes: Routes, search: bool = True) -> tuple[Array, Array]:
    """The senses of each direction, and which directions are open."""
    senses, allowed = np.empty((4, SENSES), np.int8), np.empty(4, np.bool_)
    write_senses(game, routes, Room(), search, senses, allowed)
    return senses, allowed
