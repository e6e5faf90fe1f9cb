"""Senses of the `room_to_run`. An *open end*, or way out, is where it passes the horizon."""

import math

from qengine.worlds.four_ghosts.maze import ENERGIZER, FRUIT_TILE, IS_JUNCTION, NOTHING, TILES
from qengine.worlds.four_ghosts.room_to_run import AMPLE, LAST_BEAT, Room
from qengine.worlds.four_ghosts.routes import as_list
from qengine.worlds.four_ghosts.senses.scales import Numbers, flag, near
from qengine.worlds.four_ghosts.state import Game

NO_LEAD = -3.0
"""Less than any real lead, and just so much less that its `safety` is 0."""
LEAD_STEPS = (1, 2, 4, 7, 11, 16)
DOT_NEARNESS = [near(steps, 4) for steps in range(1 + TILES)]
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


def safety(lead: float) -> float:
    """About 0.3 for a near thing, and 1 for an ample lead."""
    return 0.3 + 0.7 * lead / AMPLE


def room_senses(game: Game, room: Room) -> Numbers:
    lead_after = [NO_LEAD] * (LEAD_STEPS[-1] + 1)
    first_lead = end_lead = dots_lead = fruit_lead = clearing_lead = NO_LEAD
    junctions = ends = most_dots = 0
    depth = dots = dot = energizer = fruit = 0.0
    food = as_list(game.food)
    for index in range(1, 1 + room.size):
        place = room.reached[index]
        tile, steps, lead = place.tile, place.steps, place.lead
        # In this loop and the flood's, an `if` in place of `max` or `min` saves plain Python much time.
        if steps < len(lead_after) and lead > lead_after[steps]:
            lead_after[steps] = lead
        if place.sets_off > depth:
            depth = place.sets_off
        if place.sets_off >= LAST_BEAT:
            ends, end_lead, most_dots = ends + 1, max(end_lead, lead), max(most_dots, place.dots)
            if place.dots:
                dots_lead = max(dots_lead, lead)
            if place.fruit and game.fruit_left:
                fruit_lead = max(fruit_lead, lead)
        if place.dots == game.dots_left:
            clearing_lead = max(clearing_lead, lead)
        if junctions == 0:
            first_lead = lead
        if IS_JUNCTION[tile]:
            junctions += 1
        if food[tile] != NOTHING:
            dots += DOT_NEARNESS[steps]
            dot = dot or DOT_NEARNESS[steps]
            if food[tile] == ENERGIZER:
                energizer = energizer or near(steps, 8)
        if tile == FRUIT_TILE and game.fruit_left:
            fruit = near(steps, 12)
    return (
        math.sqrt(room.size) / 8,
        depth / LAST_BEAT,
        math.sqrt(junctions) / 3,
        flag(junctions > 0),
        safety(first_lead) if junctions else 0.0,
        math.sqrt(ends) / 2,
        safety(end_lead),
        math.sqrt(most_dots) / 3,
        safety(dots_lead),
        safety(fruit_lead),
        safety(clearing_lead),
        math.sqrt(dots) / 3,
        dot,
        energizer,
        fruit,
        safety(lead_after[LEAD_STEPS[0]]),
        safety(lead_after[LEAD_STEPS[1]]),
        safety(lead_after[LEAD_STEPS[2]]),
        safety(lead_after[LEAD_STEPS[3]]),
        safety(lead_after[LEAD_STEPS[4]]),
        safety(lead_after[LEAD_STEPS[5]]),
    )
