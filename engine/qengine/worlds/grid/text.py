"""Grid worlds as text: one row a line, with cells run together (`S..G`) or separated (`S, ., ., 5`)."""

import re
from collections.abc import Collection

import numpy as np

from qengine.errors import InputError
from qengine.typed import quoted
from qengine.worlds.grid.cells import KEY, LETTERS, is_cell, read_cell, wind, write_cell
from qengine.worlds.grid.layout import CLIFF, LANDING, LARGEST_SIDE, OPEN, START, WALL, Cell, Extra, Layout
from qengine.worlds.grid.rows import find_rows

LONGEST_TEXT = 50_000
LARGEST_FILE = 4 * LONGEST_TEXT
NO_START = "the world has no start (S), which these values don't need but the Ripple Tank does"
UNNAMED_WIND = (
    "numbers are end squares, so if the last row is each column’s wind, begin it with the word wind"
)
WIND_LINE = re.compile(r'(?im)(?:^|/)[ \t"]*+wind(?=(?:[^\w\n/]*+\d){2})([^a-z/\n]*+)(?:$|(?=/))')
"""The word, and at least two digits. With fewer it is a title."""


def decode(data: bytes) -> str:
    return data.decode("utf-8-sig", errors="replace")


def read_layout(text: str) -> Layout:
    """The world in a link or in saved work, where every number is an end square, even 0."""
    return read_world(text, linked=True)[0]


def read_world(text: str, linked: bool = False, needs_start: bool = True) -> tuple[Layout, list[str]]:
    """The world that someone typed, and a note on each thing that was left out or had to be interpreted.

    Raises InputError, naming the row and column.
    """
    if len(text) > LONGEST_TEXT:
        raise InputError(f"the world is over {LONGEST_TEXT:,} characters long, which is more than any needs")
    if "\0" in text:
        raise InputError("the world is not plain text: save it as CSV or text, in UTF-8")
    notes: list[str] = []
    winds = WIND_LINE.search(text)
    rows = find_rows(text.replace(winds[0], "", 1).strip("/") if winds else text, notes)
    if not any(map(any, rows)):
        raise InputError("the world is empty")
    if _counts_columns([typed for typed in next(filter(any, rows)) if typed]):
        raise InputError("row 1 looks like column numbers: remove it, or write its rewards as 1.0, 2.0, …")
    if _looks_like_wind(rows):
        if len(rows[0]) != len(rows[-1]):
            raise InputError(UNNAMED_WIND)
        notes.append(UNNAMED_WIND)
    rows = _settle_blanks(rows, notes)
    if linked:  # An address turns + into a space.
        rows = [[typed if is_cell(typed) else typed.replace(" ", "+") for typed in row] for row in rows]
    (cells, extras), columns = _as_cells(rows), len(rows[0])
    _check_jumps(extras, columns)

    # A sign, as in +0, shows that a zero is meant as a reward.
    typed = [word for row in rows for word in row]
    zeros = {square for square, cell in enumerate(cells) if cell == 0 and typed[square][0] not in "+-−–"}
    if zeros and not linked and doubt(cells, columns, extras):
        cells = tuple(OPEN if square in zeros else cell for square, cell in enumerate(cells))
        notes.append("each 0 was read as an open square (+0 would end the game, as other numbers do)")
    elif note := doubt(cells, columns, extras):
        notes.append(note)
    elif zeros:
        notes.append("each 0 was read as an end square that pays nothing, so write . if it should be open")
    if not (
        needs_start or START in cells or CLIFF in cells
    ):  # Only a cliff makes values depend on the start.
        cells = tuple(START if cell == OPEN else cell for cell in cells)
        notes.append(NO_START)
    layout = Layout(cells, columns, extras)
    return _with_wind(layout, winds[1]) if winds else layout, notes


def doubt(cells: tuple[Cell, ...], columns: int, extras: Collection[int]) -> str:
    """A warning, if numbers seem to stand for open squares: none is plainly open, and an end is cut off."""
    if cells.count(OPEN) > sum(cells[at] == OPEN for at in extras) or all(isinstance(c, str) for c in cells):
        return ""
    floor = np.pad(np.reshape([cell in (START, OPEN) for cell in cells], (-1, columns)), 1)
    near = (floor[2:, 1:-1] | floor[:-2, 1:-1] | floor[1:-1, 2:] | floor[1:-1, :-2]).ravel()
    if all(cell in (START, OPEN, WALL) or reached for cell, reached in zip(cells, near, strict=True)):
        return ""
    return "every number ends the game, so some squares can’t be reached: write . for an open square"


def write_layout(layout: Layout, between_rows: str = "\n") -> str:
    """Text that either reader turns back into this layout. Links put “/” between rows."""
    words = [write_cell(cell, layout.extra(square)) for square, cell in enumerate(layout.cells)]
    if doubt(layout.cells, layout.columns, layout.extras):
        words = ["+0" if word == "0" else word for word in words]
    if _counts_columns(words[: layout.columns]):
        words[0] += ".0"
    gap = "" if LETTERS.keys() >= set(words) else ","
    return between_rows.join(
        gap.join(words[first : first + layout.columns]) for first in range(0, len(words), layout.columns)
    )


def _counts_columns(row: list[str]) -> bool:
    """Whether a row looks like the heading that a spreadsheet or pandas adds."""
    return len(row) > 2 and row in ([str(n + first) for n in range(len(row))] for first in (0, 1))


def _looks_like_wind(rows: list[list[str]]) -> bool:
    """Whether a world of letters has small numbers under it, as Sutton and Barto print their windy grid."""
    above = "".join(typed for row in rows[:-1] for typed in row)
    return len(rows[-1]) > 3 and {"0"} < set(rows[-1]) <= set("0123") and not re.search(r"\d", above)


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


def _as_cells(rows: list[list[str]]) -> tuple[tuple[Cell, ...], dict[int, Extra]]:
    width = len(rows[0])
    if max(len(rows), width) > LARGEST_SIDE:
        raise InputError(
            f"the world has {len(rows)} rows and {width} columns, but {LARGEST_SIDE} of each is the most"
        )
    read = []
    for number, row in enumerate(rows, 1):
        for column, typed in enumerate(row, 1):
            try:
                read.append(read_cell(typed))
            except InputError as error:
                raise InputError(f"row {number}, column {column}: {error}") from None
        if len(row) != width:
            raise InputError(
                f"row {number}, column {min(len(row), width) + 1}: "
                f"this row has {len(row)} cells, but row 1 has {width}"
            )
    cells, extras = zip(*read, strict=True)
    return cells, {square: extra for square, extra in enumerate(extras) if extra != Extra()}


def _check_jumps(extras: dict[int, Extra], columns: int) -> None:
    letters = [extra.letter for extra in extras.values()]
    for square, extra in extras.items():
        jump, landing = extra.letter[:1], extra.letter[:1] + LANDING
        if not jump or (jump in letters and letters.count(landing) == 1):
            continue
        if jump not in letters:
            trouble = f"{landing} is where a jump lands, but no square is marked {jump}"
        elif landing in letters:
            trouble = f"the jump {jump} can land in only one place, but several squares are marked {landing}"
        else:
            trouble = f"{jump} would be a jump, but no square is marked {landing} for it to land on; {KEY}"
        raise InputError(f"row {square // columns + 1}, column {square % columns + 1}: {trouble}")


def _with_wind(layout: Layout, line: str) -> Layout:
    """A line such as `wind 0 1 2 0` gives each column's upward wind, as Sutton and Barto do."""
    words = re.findall(r'[^\s,;|=:"()[\]]+', line.replace("−", "-"))
    words = list(words[0]) if len(words) == 1 else words
    if len(words) != layout.columns or not all(re.fullmatch(r"[-+]?\d", word) for word in words):
        typed = quoted(" ".join(words))
        raise InputError(f"the wind line needs a digit for each of the {layout.columns} columns, not {typed}")
    winds = [wind("v" if strength < 0 else "^", abs(strength)) for strength in map(int, words)]
    floor = np.flatnonzero(layout.where(OPEN, START)).tolist()
    return layout.furnished(
        {at: {"wind": layout.extra(at).wind or winds[at % layout.columns]} for at in floor}
    )
