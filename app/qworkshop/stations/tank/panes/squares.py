"""A board's squares: as a picture, one in words with its moves' values, or all as a table."""

from collections.abc import Iterator, Sequence

import numpy as np

from qengine.learners.tabular.double import DoubleQ
from qengine.td import Array
from qengine.worlds.grid.layout import CHERRY, CLIFF, GHOST, START, WALL, WINDS
from qworkshop.components.markup.figures import data_table
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.words import MOVE_LABELS, MOVE_NAMES, brief, number, place_name
from qworkshop.stations.tank.model.board import Board
from qworkshop.stations.tank.panes.grid_drawing import Picture

SHOWN = {"values": "Learned value", "truth": "True value", "error": "Learned less true value"}
COLOURS = {"values": "guess", "truth": "target", "error": "gap"}
SETS = ("Q₁", "Q₂")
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
    elif board.iterates:
        worth = board.chances()  # The arrows are its policy, whatever its values say.
    elif run.method.policy_based:
        chances = board.chances()
    elif run.method.learns_moves:
        worth = board.move_values()
    else:  # Looking ahead would give an arrow to a square that has learned nothing.
        worth = board.move_values() * (run.values()[0] != 0)[:, None]
    return Picture(
        run.world,
        run.settings,
        shown_values(board, show),
        worth,
        chances,
        board.glow(),
        board.player,
        triangles=run.method.learns_moves and not run.method.sweeps and show != "error",
        routed=not run.method.predicts,
        flash=board.updated(cursor),
        beat=run.steps + run.sweeps,
    )


def place(board: Board, square: int) -> str:
    return place_name(divmod(int(square), board.run.world.layout.columns))


def in_words(board: Board, square: int) -> str:
    world, rules = board.run.world, board.run.settings
    cell, ending = world.layout.cells[square], " on leaving" * (rules.pay == "leaving") + " and ends the game"
    kinds = {
        WALL: "a wall",
        START: "a start",
        CHERRY: f"a cherry, which pays {brief(rules.goal_reward)}{ending}",
        GHOST: f"a ghost, which pays {brief(rules.hazard_reward)}{ending}",
        CLIFF: f"a cliff, which pays {brief(rules.cliff_reward)} and leads back to the start",
    }
    facts = [
        kinds.get(cell, "") if isinstance(cell, str) else f"an end square that pays {brief(cell)}{ending}"
    ]
    facts += _besides(board, square)
    if world.model.open[square]:
        facts.append("the player is here" * (square == board.player))
        facts.append(f"guessed to be worth {number(board.run.values()[0, square])}")
    elif world.layout.ends[square]:
        facts[0] += " (a terminal state)"
    return f"{place(board, square).capitalize()}: {', '.join(filter(None, facts))}."


def _besides(board: Board, square: int) -> Iterator[str]:
    layout = board.run.world.layout
    extra = layout.extra(square)
    if extra.jumps:
        yield f"a jump to {place(board, layout.jumps[square])}"
    elif extra.letter:
        yield f"where jump {extra.letter[0]} lands"
    if extra.pays is not None:
        yield f"pays {brief(extra.pays)} on {'jumping' if extra.jumps else board.run.settings.pay}"
    if extra.wind:
        yield f"wind blows {MOVE_NAMES[WINDS.index(extra.wind[0])]} by {len(extra.wind)}"


def details(board: Board, square: int, show: str) -> Markup:
    """A square in words, with its moves' values."""
    run, words = board.run, in_words(board, square)
    if not run.world.model.open[square]:
        return html("<p>{}</p>", words)
    labels = [MOVE_LABELS[move] for move in run.world.moves]
    rows = {"Q:" if run.method.learns_moves else "Looking one move ahead:": board.move_values()[square]}
    if show != "values":
        if np.isnan(run.truth.values[square]):
            return html("<p>{} It has no true value.</p>", words)
        words += f" Truly worth {number(run.truth.values[square])}."
        true = run.truth.move_values[square]
        rows = {"True values:": true} if show == "truth" else {"Errors:": board.move_values()[square] - true}
    elif isinstance(run.learner, DoubleQ):
        sets = zip(SETS, run.learner.sets, strict=True)
        rows |= {f"{name}:": values.everywhere()[0, square] for name, values in sets}
    if run.world.exits[square]:
        labels = ["exit"]
    elif (chances := board.chances()) is not None:
        shares = np.nan_to_num(chances[square])
        labels = [f"{label} ({share:.0%})" for label, share in zip(labels, shares, strict=True)]
    lines = [move_line(about, labels, values, COLOURS[show]) for about, values in rows.items()]
    return html("<p>{}</p>{}", words, lines)


def move_line(about: str, labels: Sequence[str], values: Array, colour: str) -> Markup:
    pairs = zip(labels, map(number, values), strict=False)
    moves = [html(" <span>{} <b>{}</b></span>", *pair) for pair in pairs]
    return html('<p class="tank-moves {}">{}{}</p>', colour, about, moves)


def table(board: Board, show: str) -> Markup:
    """The picture, for someone who can't see it or wants to copy it."""
    layout, values = board.run.world.layout, shown_values(board, show)
    names = {WALL: "wall", CHERRY: "cherry", GHOST: "ghost", CLIFF: "cliff"}
    words = [
        (number(value) if np.isfinite(value) else "none")
        if is_open
        else names[cell]
        if isinstance(cell, str)
        else f"end {brief(cell)}"
        for cell, value, is_open in zip(
            layout.cells, values.tolist(), board.run.world.model.open, strict=False
        )
    ]
    rows = [[str(row + 1), *words[row * layout.columns :][: layout.columns]] for row in range(layout.rows)]
    headings = ["Row", *map(str, range(1, layout.columns + 1))]
    return data_table(headings, rows, f"{SHOWN[show]} of each square")
