"""`qworkshop solve`: the exact values of a grid world under the best play."""

import json
from argparse import Namespace

from qengine.errors import InputError
from qengine.mdp.exact import best_values, can_end, why_missing
from qengine.training.tank.settings import TankSettings
from qengine.worlds.grid.layout import WALL
from qengine.worlds.grid.rules import GridWorld
from qengine.worlds.grid.text import LARGEST_FILE, decode, read_world
from qworkshop.terminal import say

OPTIONS = ("gamma", "slip", "step_reward", "goal_reward", "hazard_reward", "bump_reward", "pay")
NO_END = "some squares have no way to an end square, so their values are those of playing for ever"


def solve(args: Namespace) -> None:
    settings = TankSettings.of(**{name: vars(args)[name] for name in OPTIONS if vars(args)[name] is not None})
    try:
        with args.world.open("rb") as file:
            layout, notes = read_world(decode(file.read(LARGEST_FILE + 4)), needs_start=False)
    except InputError as error:
        raise InputError(f"{args.world}: {error}") from None
    model = GridWorld(layout, settings).model
    solved = best_values(model, settings.gamma) + 0.0  # Adding 0 turns −0.0 into 0.0.
    if reason := why_missing(model, solved):
        raise InputError(reason)
    for note in notes if can_end(model) else [*notes, NO_END]:
        say(f"qworkshop: {note}")

    values = [
        None if cell == WALL else float(value) for cell, value in zip(layout.cells, solved, strict=False)
    ]
    rows = [values[first : first + layout.columns] for first in range(0, len(values), layout.columns)]
    if args.json:
        print(json.dumps({"values": rows} | {name: getattr(settings, name) for name in OPTIONS}))
        return
    words = [[WALL if value is None else f"{value:z.4f}" for value in row] for row in rows]
    width = max(len(word) for row in words for word in row)
    for row in words:
        print("  ".join(word.rjust(width) for word in row))
