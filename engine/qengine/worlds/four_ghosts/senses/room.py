"""Senses of the room to run (see `escape`). An *open end*, or way out, is where it passes the horizon."""

import math

from qengine.worlds.four_ghosts.escape import AMPLE, LAST_BEAT, Reached
from qengine.worlds.four_ghosts.maze import (
    ENERGIZER,
    FRUIT_TILE,
    IS_JUNCTION,
    NOTHING,
)
from qengine.worlds.four_ghosts.senses.scales import Numbers, flag, near
from qengine.worlds.four_ghosts.state import Game

LEAD_STEPS = (1, 2, 4, 7, 11, 16)
ROOM = (
    "size",
    "depth",
    "junctions",
    "a junction is in reach",
    "lead at the first junction",
    "open ends",
    "lead at the best open end",
    "most dots on a way out",
    "lead on a way out with dots",
    "lead on a way out past the fruit",
    "lead on a way that clears the board",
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
    most_dots, dots_lead, fruit_lead, clearing_lead = 0, 0.0, 0.0, 0.0
    for tile, _, steps, beat, _, beats_ahead, on_the_way, past_fruit in room:
        if steps == 0:
            continue
        lead = 0.3 + 0.7 * beats_ahead / AMPLE
        if steps < len(leads):
            leads[steps] = max(leads[steps], lead)
        depth = max(depth, beat)
        if beat >= LAST_BEAT:
            ends, end_lead = ends + 1, max(end_lead, lead)
            most_dots = max(most_dots, on_the_way)
            if on_the_way:
                dots_lead = max(dots_lead, lead)
            if past_fruit and game.fruit_left:
                fruit_lead = max(fruit_lead, lead)
        if on_the_way == game.dots_left:
            clearing_lead = max(clearing_lead, lead)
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
        math.sqrt(most_dots) / 3,
        dots_lead,
        fruit_lead,
        clearing_lead,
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
