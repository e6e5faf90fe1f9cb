"""What the brain sees: for each open direction, one row of facts about the present board.

Each group's names stand just above the function that gives its numbers, in the same order.
"Near" senses are 1 for something right here and fade to 0 with distance.
"""

import math

import numpy as np

from qengine.td import Array
from qengine.worlds.four_ghosts.escape import AMPLE, LAST_BEAT, Reached, beats_to_leave, room_to_run
from qengine.worlds.four_ghosts.game import FRUIT_AFTER_DOTS
from qengine.worlds.four_ghosts.house import timer_limit
from qengine.worlds.four_ghosts.levels import SECOND, level_table
from qengine.worlds.four_ghosts.maze import (
    ALL_DOTS,
    COLUMN,
    DOWN,
    ENERGIZER,
    ENERGIZER_TILES,
    FRUIT_TILE,
    IS_JUNCTION,
    LEFT,
    NEIGHBOUR,
    NOTHING,
    OPPOSITE,
    RIGHT,
    ROW,
    STEP_X,
    STEP_Y,
    TILE_PIXELS,
    UP,
    WALL,
)
from qengine.worlds.four_ghosts.player import player_speed
from qengine.worlds.four_ghosts.routes import FAR, FORK_BEATS, LANE, TILE_BEATS, Routes
from qengine.worlds.four_ghosts.state import GHOST_NAMES, ROAMING, Game, Ghost
from qengine.worlds.four_ghosts.targets import elroy_stage, scattering, target_of
from qengine.worlds.four_ghosts.threats import Course, beats_to, course_of, frames_to_reversal, threat_map

Numbers = tuple[float, ...]

SCALE = 1 / 64
"""Senses are kept as signed bytes, in 64ths, so that the replay memory is small and quick."""


def near(distance: float, half: float) -> float:
    """1 at no distance, and ½ at `half`."""
    return half / (half + distance)


def within(distance: float, reach: float) -> float:
    """1 at no distance, falling evenly to 0 at `reach`."""
    return max(1 - distance / reach, 0.0)


def flag(fact: bool) -> float:
    return 1.0 if fact else 0.0


BOARD = (
    "player's speed against the ghosts'",
    "ghosts' speed",
    "energizers frighten on this level",
    "fright time on this level",
    "fright left",
    "fright left, last second",
    "ghosts eaten on this energizer",
    "ghosts are scattering",
    "reversal within a second",
    "reversal within five seconds",
    "waves gone by",
    "dots left",
    "few dots left",
    "Elroy's stage",
    "fruit's time left",
    "fruit's worth",
    "fruit is due",
    "house timer",
    "player's column",
    "player's row",
)


def board_senses(game: Game) -> Numbers:
    table = level_table(game.level)
    eaten, dots_to_fruit = ALL_DOTS - game.dots_left, ALL_DOTS
    for dots in FRUIT_AFTER_DOTS:
        if eaten < dots:
            dots_to_fruit = min(dots_to_fruit, dots - eaten)
    return (
        (player_speed(game) / table.ghost_speed - 1) * 8,
        (table.ghost_speed - 95) / 20,
        flag(table.fright_seconds > 0),
        table.fright_seconds / 6,
        game.fright_left / (4 * SECOND),
        min(game.fright_left / SECOND, 1.0),
        game.ghosts_eaten / 3 if game.fright_left else 0.0,
        flag(scattering(game)),
        within(frames_to_reversal(game), SECOND),
        within(frames_to_reversal(game), 5 * SECOND),
        game.wave / 5,
        game.dots_left / ALL_DOTS,
        near(game.dots_left, 6),
        elroy_stage(game) / 2,
        game.fruit_left / (10 * SECOND),
        math.sqrt(table.fruit_points / 5000),
        within(dots_to_fruit, 40),
        game.house_timer / timer_limit(game),
        (COLUMN[game.player.tile] - 13.5) / 12,
        (ROW[game.player.tile] - 18) / 14,
    )


MOVE = (
    "goes up",
    "goes left",
    "goes down",
    "goes right",
    "goes straight on",
    "turns back",
    "time to leave this tile",
    "length of the corridor",
)


def move_senses(game: Game, move: int, lane: int) -> Numbers:
    return (
        flag(move == UP),
        flag(move == LEFT),
        flag(move == DOWN),
        flag(move == RIGHT),
        flag(move == game.player.facing),
        flag(move == OPPOSITE[game.player.facing]),
        beats_to_leave(game, move) / TILE_BEATS,
        min(FORK_BEATS[lane] / (12 * TILE_BEATS), 1.5),
    )


FOOD = (
    "dot near",
    "distance to a dot",
    "shortest way to a dot",
    "distance to all the dots",
    "energizer near",
    "energizers left",
    "fruit near",
    "shortest way to the fruit",
    "distance to the fruit's place",
)


def food_senses(game: Game, distances: Array, detour: int, fruit_detour: int, to_dot: int) -> Numbers:
    to_energizer, energizers = FAR, 0
    for tile in ENERGIZER_TILES:
        if game.food[tile] == ENERGIZER:
            to_energizer, energizers = min(to_energizer, int(distances[tile])), energizers + 1
    to_fruit = int(distances[FRUIT_TILE])
    return (
        near(to_dot, 2),
        to_dot / 30,
        near(detour, 1),
        float((distances * (game.food != NOTHING)).sum()) / max(game.dots_left, 1) / 20 - 1,
        near(to_energizer, 3) if energizers else 0.0,
        energizers / 4,
        near(to_fruit, 8) if game.fruit_left else 0.0,
        near(fruit_detour, 2) if game.fruit_left else 0.0,
        to_fruit / 30,
    )


GHOST = (
    "is in the maze",
    "near this tile",
    "near the next tile",
    "about to enter this tile",
    "near the next tile if it reverses",
    "near along this way",
    "near along this way, and blue",
    "lies ahead",
    "lies to the side",
    "heads the same way",
    "heads to the side",
    "aims ahead of itself",
    "aims to its side",
)


def ghost_senses(game: Game, ghost: Ghost, course: Course, move: int, routes: Routes) -> Numbers:
    player = game.player
    next_tile = NEIGHBOUR[player.tile][move]
    roaming = ghost.mode == ROAMING
    danger = flag(not ghost.frightened or game.fright_left < SECOND // 2)
    to_here = beats_to(course, player.tile, routes)
    reversed_to_next = course.enters_next + float(routes.ghost_beats[course.back_lane, next_tile])
    along = near(int(routes.player_tiles[LANE[next_tile][move], course.tile]), 4) if roaming else 0.0
    ahead, aside = seen_from(move, (ghost.x - player.x) / TILE_PIXELS, (ghost.y - player.y) / TILE_PIXELS)
    heads_ahead, heads_aside = seen_from(move, STEP_X[ghost.turn], STEP_Y[ghost.turn])
    column, row = target_of(game, ghost, move)
    aims_ahead, aims_aside = seen_from(move, column - ghost.x / TILE_PIXELS, row - ghost.y / TILE_PIXELS)
    return (
        flag(roaming),
        danger * near(to_here, 4 * TILE_BEATS),
        danger * near(beats_to(course, next_tile, routes), 4 * TILE_BEATS),
        danger * within(to_here, 3 * TILE_BEATS),
        near(reversed_to_next, 4 * TILE_BEATS) if roaming else 0.0,
        0.0 if ghost.frightened else along,
        along if ghost.frightened else 0.0,
        squashed(ahead),
        squashed(aside),
        heads_ahead / 2 if roaming else 0.0,
        heads_aside / 2 if roaming else 0.0,
        squashed(aims_ahead),
        squashed(aims_aside),
    )


def seen_from(move: int, across: float, down: float) -> tuple[float, float]:
    """An offset on the screen as (ahead, to the right) for someone moving this way."""
    return 1.0 * across * STEP_X[move] + down * STEP_Y[move], 1.0 * down * STEP_X[move] - across * STEP_Y[
        move
    ]


def squashed(tiles: float) -> float:
    return tiles / (abs(tiles) + 6)


LEAD_STEPS = (1, 2, 4, 7, 11, 16)
ROOM = (
    "size",
    "depth",
    "junctions",
    "a junction is in reach",
    "lead at the first junction",
    "open ends",
    "lead at the best open end",
    "dots",
    "dot near",
    "energizer near",
    "fruit near",
    *(f"lead after {steps} tile{'s' * (steps > 1)}" for steps in LEAD_STEPS),
)


def room_senses(game: Game, room: list[Reached]) -> Numbers:
    leads = [0.0] * (LEAD_STEPS[-1] + 2)
    junctions = ends = 0
    depth = first_lead = end_lead = dots = dot = energizer = fruit = 0.0
    for tile, _, steps, beat, _, beats_ahead in room:
        if steps == 0:
            continue
        lead = 0.3 + 0.7 * beats_ahead / AMPLE
        if steps < len(leads):
            leads[steps] = max(leads[steps], lead)
        depth = max(depth, beat)
        if beat >= LAST_BEAT:
            ends, end_lead = ends + 1, max(end_lead, lead)
        if IS_JUNCTION[tile]:
            junctions, first_lead = junctions + 1, first_lead or lead
        food = game.food[tile]
        if food != NOTHING:
            dots, dot = dots + near(steps, 4), dot or near(steps, 4)
            if food == ENERGIZER:
                energizer = energizer or near(steps, 8)
        if tile == FRUIT_TILE and game.fruit_left:
            fruit = near(steps, 12)
    return (
        math.sqrt(len(room) - 1) / 8,
        depth / LAST_BEAT,
        math.sqrt(junctions) / 3,
        flag(junctions > 0),
        first_lead,
        math.sqrt(ends) / 2,
        end_lead,
        math.sqrt(dots) / 3,
        dot,
        energizer,
        fruit,
        leads[LEAD_STEPS[0]],
        leads[LEAD_STEPS[1]],
        leads[LEAD_STEPS[2]],
        leads[LEAD_STEPS[3]],
        leads[LEAD_STEPS[4]],
        leads[LEAD_STEPS[5]],
    )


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
    "Likely room": "The same, if each ghost takes its next fork towards the target that it has now.",
    **{name: f"Where {name} is, where he is heading, and where he aims." for name in GHOST_NAMES},
}
SENSE_NAMES = tuple(f"{group}: {name}" for group, names in GROUPS.items() for name in names)
SENSES = len(SENSE_NAMES)


def put(row: Array, start: int, numbers: Numbers) -> int:
    for offset, number in enumerate(numbers):
        row[start + offset] = math.floor(min(max(number / SCALE, -127.0), 127.0) + 0.5)
    return start + len(numbers)


def write_senses(game: Game, routes: Routes, senses: Array, allowed: Array) -> None:
    """Fills in a row of senses for each direction. A wall's row is all zeros, and not allowed."""
    courses = [course_of(game, ghost, routes) for ghost in game.ghosts]
    board = board_senses(game)
    sure_threats = threat_map(game, courses, routes, game.player.facing, False)
    eaten = (game.food == NOTHING) * np.int8(FAR)
    lanes, to_dot, to_fruit = [WALL] * 4, [FAR] * 4, [FAR] * 4
    for move in range(4):
        next_tile = NEIGHBOUR[game.player.tile][move]
        if next_tile != WALL:
            lanes[move] = LANE[next_tile][move]
            to_dot[move] = int((routes.player_tiles[lanes[move]] + eaten).min())
            to_fruit[move] = int(routes.player_tiles[lanes[move], FRUIT_TILE])

    for move, lane in enumerate(lanes):
        row = senses[move]
        allowed[move] = lane != WALL
        if lane == WALL:
            row[:] = 0
            continue
        detour, fruit_detour = to_dot[move] - min(to_dot), to_fruit[move] - min(to_fruit)
        likely_threats = threat_map(game, courses, routes, move, True)
        at = put(row, 0, board)
        at = put(row, at, move_senses(game, move, lane))
        at = put(row, at, food_senses(game, routes.player_tiles[lane], detour, fruit_detour, to_dot[move]))
        at = put(row, at, room_senses(game, room_to_run(game, move, sure_threats)))
        at = put(row, at, room_senses(game, room_to_run(game, move, likely_threats)))
        for ghost in game.ghosts:
            at = put(row, at, ghost_senses(game, ghost, courses[ghost.who], move, routes))


def sense(game: Game, routes: Routes) -> tuple[Array, Array]:
    """The senses of each direction, and which directions are open."""
    senses, allowed = np.empty((4, SENSES), np.int8), np.empty(4, np.bool_)
    write_senses(game, routes, senses, allowed)
    return senses, allowed
