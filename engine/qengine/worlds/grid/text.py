"""Grid worlds as text: one row a line, with cells run together (`S..G`) or separated (`S, ., ., 5`)."""

import re

import numpy as np

from qengine.errors import InputError
from qengine.typed import quoted
from qengine.worlds.grid.layout import LARGEST_SIDE, OPEN, START, WALL, Cell, Layout
from qengine.worlds.grid.rows import LETTERS, find_rows, is_number
from qengine.worlds.grid.rules import GridRules

LONGEST_TEXT = 50_000
LARGEST_FILE = 4 * LONGEST_TEXT
KEY = "use . _ or F (open), # (wall), S (start), G (cherry), H (ghost), C (cliff), or a separated number"


def decode(data: bytes) -> str:
    return data.decode("utf-8-sig", errors="replace")


def read_world(text: str) -> tuple[Layout, list[str]]:
    """The world that someone typed, and a note on each thing that was left out or had to be interpreted."""
    cells, columns, notes = read_cells(text)
    return Layout(cells, columns), notes


def read_layout(text: str) -> Layout:
    """The world in a link or in saved work, where every number is an end square, even 0."""
    cells, columns, _ = read_cells(text, zeros_may_be_open=False)
    return Layout(cells, columns)


def read_cells(text: str, zeros_may_be_open: bool = True) -> tuple[tuple[Cell, ...], int, list[str]]:
    """The cells, how many make a row, and the notes. Raises InputError, naming the row and column."""
    if len(text) > LONGEST_TEXT:
        raise InputError(f"the world is over {LONGEST_TEXT:,} characters long, which is more than any needs")
    if "\0" in text:
        raise InputError("the world is not plain text: save it as CSV or text, in UTF-8")
    notes: list[str] = []
    rows = find_rows(text, notes)
    if not any(map(any, rows)):
        raise InputError("the world is empty")
    if _counts_columns([typed for typed in next(filter(any, rows)) if typed]):
        raise InputError("row 1 looks like column numbers: remove it, or write its rewards as 1.0, 2.0, …")
    rows = _settle_blanks(rows, notes)
    cells, columns = _as_cells(rows), len(rows[0])

    # A sign, as in +0, shows that a zero is meant as a reward.
    typed = [word for row in rows for word in row]
    zeros = {square for square, cell in enumerate(cells) if cell == 0 and typed[square][0] not in "+-−–"}
    if zeros and zeros_may_be_open and doubt(cells, columns):
        cells = tuple(OPEN if square in zeros else cell for square, cell in enumerate(cells))
        notes.append("each 0 was read as an open square (+0 would end the game, as other numbers do)")
    elif note := doubt(cells, columns):
        notes.append(note)
    elif zeros:
        notes.append("each 0 was read as an end square that pays nothing, so write . if it should be open")
    return cells, columns, notes


def doubt(cells: tuple[Cell, ...], columns: int) -> str:
    """A warning, if numbers seem to stand for open squares: none is open, and an end is out of reach."""
    if OPEN in cells or all(isinstance(cell, str) for cell in cells):
        return ""
    starts = np.pad(np.reshape([cell == START for cell in cells], (-1, columns)), 1)
    near = (starts[2:, 1:-1] | starts[:-2, 1:-1] | starts[1:-1, 2:] | starts[1:-1, :-2]).ravel()
    if all(cell in (START, WALL) or reached for cell, reached in zip(cells, near, strict=True)):
        return ""
    return "every number ends the game, so some squares can’t be reached: write . for an open square"


def write_layout(layout: Layout, between_rows: str = "\n") -> str:
    """Text that either reader turns back into this layout. Links put “/” between rows."""
    words = [cell if isinstance(cell, str) else repr(cell).removesuffix(".0") for cell in layout.cells]
    if doubt(layout.cells, layout.columns):
        words = ["+0" if word == "0" else word for word in words]
    if _counts_columns(words[: layout.columns]):
        words[0] += ".0"
    gap = "" if all(isinstance(cell, str) for cell in layout.cells) else ","
    return between_rows.join(
        gap.join(words[first : first + layout.columns]) for first in range(0, len(words), layout.columns)
    )


def _counts_columns(row: list[str]) -> bool:
    """Whether a row looks like the heading that a spreadsheet or pandas adds."""
    return len(row) > 2 and row in ([str(n + first) for n in range(len(row))] for first in (0, 1))


def _settle_blanks(rows: list[list[str]], notes: list[str]) -> list[list[str]]:
    """A sheet that has no other way to show an open square leaves it blank. Otherwise blanks are a margin."""
    if all(row and all(row) for row in rows):
        return rows
    filled = [column for row in rows for column, typed in enumerate(row) if typed]
    inner = [row[min(filled) : max(filled) + 1] for row in rows if any(row)]
    used = {LETTERS.get(typed.upper(), typed) for row in inner for typed in row}
    if OPEN in used or ("0" in used and "" not in used) or not all(rows):
        rows, what = inner, "blank rows and columns were left out"
    else:
        rows = [[typed or OPEN for typed in row] for row in rows]
        what = "blank cells were read as open squares"
    notes.append(f"{what}, which makes the world {len(rows[0])} wide and {len(rows)} high")
    return rows


def _as_cells(rows: list[list[str]]) -> tuple[Cell, ...]:
    width = len(rows[0])
    if max(len(rows), width) > LARGEST_SIDE:
        raise InputError(
            f"the world has {len(rows)} rows and {width} columns, but {LARGEST_SIDE} of each is the most"
        )
    cells: list[Cell] = []
    for number, row in enumerate(rows, 1):
        cells += [_cell(typed, f"row {number}, column {column}") for column, typed in enumerate(row, 1)]
        if len(row) != width:
            raise InputError(
                f"row {number}, column {min(len(row), width) + 1}: "
                f"this row has {len(row)} cells, but row 1 has {width}"
            )
    return tuple(cells)


def _cell(typed: str, place: str) -> Cell:
    if typed.upper() in LETTERS:
        return LETTERS[typed.upper()]
    if not typed:
        raise InputError(f"{place}: the cell is blank, but other open squares are marked, so mark it too")
    if not is_number(typed):
        raise InputError(f"{place}: {quoted(typed)} is not a cell; {KEY}")
    if re.fullmatch(r"0\d\d", typed):
        raise InputError(f"{place}: {quoted(typed)} looks like part of a number, so drop its comma")
    try:
        return float(GridRules.kinds()["goal_reward"].accept(typed))
    except InputError as error:
        raise InputError(f"{place}: the reward {error}") from None
