"""`qworkshop solve`: the exact values of a grid world under the best play."""

import json
from argparse import Namespace
from pathlib import Path

from qengine.errors import InputError
from qengine.mdp.exact import best_values, can_end, why_missing
from qengine.training.tank.settings import TankSettings
from qengine.worlds.grid.layout import CLIFF, OPEN, START, WALL, Layout
from qengine.worlds.grid.rules import GridWorld
from qengine.worlds.grid.text import LARGEST_FILE, decode, read_cells
from qworkshop.terminal import say

OPTIONS = ("gamma", "slip", "step_reward", "goal_reward", "hazard_reward")
NO_START = "the world has no start (S), which these values don't need but the Ripple Tank does"
NO_END = "some squares have no way to an end square, so their values are those of playing for ever"


def solve(args: Namespace) -> None:
    settings = TankSettings.of(**{name: vars(args)[name] for name in OPTIONS if vars(args)[name] is not None})
    try:
        layout, notes = _open(args.world)
    except InputError as error:
        raise InputError(f"{args.world}: {error}") from None
    model = GridWorld(layout, settings).model
    solved = best_values(model, settings.gamma) + 0.0  # Adding 0 turns −0.0 into 0.0.
    if reason := why_missing(model, solved):
        raise InputError(reason)
    for note in notes if can_end(model) else [*notes, NO_END]:
        say(f"qworkshop: {note}")

    values = [
        None if cell == WALL else float(value) for cell, value in zip(layout.cells, solved, strict=True)
    ]
    rows = [values[first : first + layout.columns] for first in range(0, len(values), layout.columns)]
    if args.json:
        print(json.dumps({"values": rows} | {name: getattr(settings, name) for name in OPTIONS}))
        return
    words = [[WALL if value is None else f"{value:z.4f}" for value in row] for row in rows]
    width = max(len(word) for row in words for word in row)
    for row in words:
        print("  ".join(word.rjust(width) for word in row))


def _open(path: Path) -> tuple[Layout, list[str]]:
    """The layout, and notes on how it was read. Only a cliff makes the values depend on the start."""
    with path.open("rb") as file:
        cells, columns, notes = read_cells(decode(file.read(LARGEST_FILE + 4)))
    if START in cells or CLIFF in cells:
        return Layout(cells, columns), notes
    return Layout(tuple(START if cell == OPEN else cell for cell in cells), columns), [*notes, NO_START]
