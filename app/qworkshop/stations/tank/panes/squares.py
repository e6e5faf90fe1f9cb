"""A board's squares: as a picture, one in words with its moves' values, or all as a table."""

import numpy as np

from qengine.td import Array
from qengine.worlds.grid.layout import CHERRY, CLIFF, GHOST, START, WALL
from qworkshop.components.markup.figures import data_table
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.words import MOVE_LABELS, brief, number, place_name
from qworkshop.stations.tank.model.board import Board
from qworkshop.stations.tank.panes.grid_drawing import Picture

SHOWN = {"values": "Learned value", "truth": "True value", "error": "Learned less true value"}
TRIANGLES_SHOW = {"values": "Each move’s value, Q", "truth": "Each move’s true value"}


def shown_values(board: Board, show: str) -> Array:
    """NaN where there is none."""
    values: Array = board.run.values()[0]
    if show == "values":
        return values
    return board.run.truth.values if show == "truth" else np.round(values - board.run.truth.values, 9)


def picture_of(board: Board, show: str, cursor: int | None) -> Picture:
    run, worth, chances = board.run, None, None
    if show == "truth":
        worth = run.truth.move_values
    elif run.method.policy_based:
        chances = board.chances()
    elif run.method.learns_moves:
        worth = board.move_values()
    else:  # Looking ahead would give an arrow to a square that has learned nothing.
        worth = board.move_values() * (run.values()[0] != 0)[:, None]
    square = int(run.squares[0])
    player = square if not run.method.sweeps and (run.world.model.open[square] or run.over) else None
    return Picture(
        run.world,
        run.settings,
        shown_values(board, show),
        worth,
        chances,
        board.glow(),
        player,
        triangles=run.method.learns_moves and not run.method.sweeps and show != "error",
        routed=not run.method.predicts,
        flash=board.updated(cursor),
        beat=run.steps + run.sweeps,
    )


def place(board: Board, square: int) -> str:
    return place_name(divmod(int(square), board.run.world.layout.columns))


def in_words(board: Board, square: int) -> str:
    cell, rules = board.run.world.layout.cells[square], board.run.settings
    what = {
        WALL: "a wall",
        CHERRY: f"a cherry, which pays {brief(rules.goal_reward)} and ends the game",
        GHOST: f"a ghost, which pays {brief(rules.hazard_reward)} and ends the game",
        CLIFF: f"a cliff, which pays {brief(rules.cliff_reward)} and leads back to the start",
    }.get(str(cell))
    if not isinstance(cell, str):
        what = f"an end square that pays {brief(cell)}"
    if what is None:
        here = not board.run.method.sweeps and square == int(board.run.squares[0])
        what = "a start, " * (cell == START) + "the player is here, " * here
        what += f"guessed to be worth {number(board.run.values()[0, square])}"
    return f"{place(board, square).capitalize()}: {what}."


def details(board: Board, square: int, show: str) -> Markup:
    """A square's four values."""
    words = in_words(board, square)
    if not board.run.world.model.open[square]:
        return html("<p>{}</p>", words)
    method, labels = board.run.method, [MOVE_LABELS[move] for move in board.run.world.moves]
    values, colour = board.move_values()[square], "guess"
    about = "Q:" if method.learns_moves else "Looking one move ahead:"
    if show != "values":
        truth = board.run.truth
        if np.isnan(truth.values[square]):
            return html("<p>{} It has no true value.</p>", words)
        words += f" Truly worth {number(truth.values[square])}."
        values = truth.move_values[square] if show == "truth" else values - truth.move_values[square]
        about, colour = ("True values:", "target") if show == "truth" else ("Errors:", "gap")
    if (chances := board.chances()) is not None:
        shares = np.nan_to_num(chances[square])
        labels = [f"{label} ({share:.0%})" for label, share in zip(labels, shares, strict=True)]
    figures = [number(value if np.isfinite(value) else None) for value in values]
    moves = [html(" <span>{} <b>{}</b></span>", *pair) for pair in zip(labels, figures, strict=True)]
    return html('<p>{}</p><p class="tank-moves {}">{}{}</p>', words, colour, about, moves)


def table(board: Board, show: str) -> Markup:
    """The picture, for someone who can't see it or wants to copy it."""
    layout, values = board.run.world.layout, shown_values(board, show)
    names = {WALL: "wall", CHERRY: "cherry", GHOST: "ghost", CLIFF: "cliff"}
    words = [
        names.get(cell, number(value) if np.isfinite(value) else "none")
        if isinstance(cell, str)
        else f"end {brief(cell)}"
        for cell, value in zip(layout.cells, values.tolist(), strict=True)
    ]
    rows = [[str(row + 1), *words[row * layout.columns :][: layout.columns]] for row in range(layout.rows)]
    headings = ["Row", *map(str, range(1, layout.columns + 1))]
    return data_table(headings, rows, f"{SHOWN[show]} of each square")
