"""Grid worlds as text: one row a line, with cells run together (`S..G`) or separated (`S, ., ., 5`)."""

import csv
import re

from qengine.errors import InputError
from qengine.settings import quoted
from qengine.worlds.grid.layout import CHERRY, CLIFF, GHOST, LARGEST_SIDE, OPEN, START, WALL, Cell, Layout
from qengine.worlds.grid.rules import GridRules

LONGEST_TEXT = 50_000
LARGEST_FILE = 4 * LONGEST_TEXT
LETTERS = {"_": OPEN, "F": OPEN} | {letter: letter for letter in (OPEN, WALL, START, CHERRY, GHOST, CLIFF)}
PADDING = " \t\xa0,;|"
KEY = "use . _ or F (open), # (wall), S (start), G (cherry), H (ghost), C (cliff), or a separated number"


def decode(data: bytes) -> str:
    return data.decode("utf-8-sig", errors="replace")


def read_layout(text: str) -> Layout:
    return Layout(*read_cells(text))


def read_cells(text: str) -> tuple[tuple[Cell, ...], int]:
    """The cells and how many make a row. Raises InputError, naming the row and column at fault."""
    if len(text) > LONGEST_TEXT:
        raise InputError(f"the world is over {LONGEST_TEXT:,} characters long, which is more than any needs")
    if "\0" in text:
        raise InputError("the world is not plain text: save it as CSV or text, in UTF-8")
    rows = _rows(text)
    if not rows:
        raise InputError("the world is empty")
    width = len(rows[0])
    if max(len(rows), width) > LARGEST_SIDE:
        raise InputError(
            f"the world has {len(rows)} rows and {width} columns, but {LARGEST_SIDE} of each is the most"
        )
    if _counts_columns(rows[0]):
        raise InputError("row 1 looks like column numbers: remove it, or write its rewards as 1.0, 2.0, …")
    cells: list[Cell] = []
    for number, row in enumerate(rows, 1):
        cells += [_cell(typed, f"row {number}, column {column}") for column, typed in enumerate(row, 1)]
        if len(row) != width:
            raise InputError(
                f"row {number}, column {min(len(row), width) + 1}: "
                f"this row has {len(row)} cells, but row 1 has {width}"
            )
    return tuple(cells), width


def write_layout(layout: Layout, between_rows: str = "\n") -> str:
    """Text that `read_layout` turns back into this layout. Links put “/” between rows."""
    words = [cell if isinstance(cell, str) else repr(cell).removesuffix(".0") for cell in layout.cells]
    if _counts_columns(words[: layout.columns]):
        words[0] += ".0"
    gap = "" if all(isinstance(cell, str) for cell in layout.cells) else ","
    return between_rows.join(
        gap.join(words[first : first + layout.columns]) for first in range(0, len(words), layout.columns)
    )


def _counts_columns(row: list[str]) -> bool:
    """Whether a row looks like the heading that a spreadsheet or pandas adds."""
    return len(row) > 2 and row in ([str(n + first) for n in range(len(row))] for first in (0, 1))


def _rows(text: str) -> list[list[str]]:
    text = text.strip("\ufeff")
    if re.match(r"""\s*\[\s*["']""", text):  # A map as Gymnasium's code has it: ["SFFF", "FHFH", …]
        text = text.replace(",", "\n")
    text = re.sub(r"\]\s*,?\s*\[", "\n", text)
    lines = re.sub(r"[\[\]]", "", text).replace("'", '"').splitlines()
    lines = [line for line in lines if line.strip(PADDING + '"') and not line.startswith(("```", "sep="))]
    if len(lines) == 1:
        lines = lines[0].split("/")
    titles = 0
    while titles < len(lines) - 1 and _is_prose(lines[titles], lines[-1]):
        titles += 1
    lines = lines[titles:]

    # Trailing separators say nothing, and a comma comes last because it may be a decimal point.
    inner = "".join(line.strip(PADDING) for line in lines)
    separator = next((mark for mark in ";\t|," if mark in inner), " ")
    rows = [_split(line, separator) for line in lines]
    filled = [column for row in rows for column, cell in enumerate(row) if cell]
    if not filled:
        return []
    rows = [row[min(filled) : max(filled) + 1] for row in rows]  # A sheet may have empty columns around it.
    if all(len(row) == 1 for row in rows):
        return [_run_together(row[0], number) for number, row in enumerate(rows, 1)]
    return rows


def _run_together(line: str, number: int) -> list[str]:
    if _is_number(line):
        return [line]
    if digit := re.search(r"\d", line):
        raise InputError(
            f"row {number}, column {digit.start() + 1}: a number needs commas or spaces between cells"
        )
    return list(line)


def _split(line: str, separator: str) -> list[str]:
    line = line.replace("\xa0", " ").rstrip(PADDING)
    if separator == " ":
        line = line.lstrip(PADDING)
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]


def _is_prose(line: str, last_row: str) -> bool:
    """Whether a line above the grid is a title. A mistyped row is as wide as the rest, and is reported."""
    foreign = {letter for letter in line.upper() if letter.isalpha()} - LETTERS.keys()
    return len(foreign) >= 2 and _width(line) != _width(last_row)


def _width(line: str) -> int:
    cells = re.findall(r'[^\s,;|"]+', line)
    return len(cells[0]) if len(cells) == 1 else len(cells)


def _is_number(typed: str) -> bool:
    return re.fullmatch(r"[-+−–]?(\d+([.,]\d+)?|\.\d+)(e[-+]?\d+)?", typed, re.IGNORECASE) is not None


def _cell(typed: str, place: str) -> Cell:
    if typed.upper() in LETTERS:
        return LETTERS[typed.upper()]
    if not _is_number(typed):
        raise InputError(
            f"{place}: {quoted(typed) + ' is not a cell' if typed else 'the cell is empty'}; {KEY}"
        )
    if re.fullmatch(r"\D?[1-9]\d{0,2},\d{3}", typed):
        raise InputError(
            f"{place}: the comma in {quoted(typed)} could mean thousands or decimals, so drop it"
        )
    try:
        return float(GridRules.kinds()["goal_reward"].accept(typed))
    except InputError as error:
        raise InputError(f"{place}: a reward {error}") from None
