"""Finding a world's rows and cells in whatever was pasted: plain lines, a sheet, or a list from a program.

Whatever is left out is added to `notes`, so that the author can be told.
"""

import csv
import re
from itertools import takewhile

from qengine.errors import InputError
from qengine.typed import quoted
from qengine.worlds.grid.cells import LETTERS, is_cell, is_number
from qengine.worlds.grid.layout import JUMPS, LANDING, WALL

PADDING = ' \t,;|"'
PLAIN_MARKS = str.maketrans("'‘’“”\xa0", '""""" ', "\ufeff")


def find_rows(text: str, notes: list[str]) -> list[list[str]]:
    """Each row's cells as they were typed. A sheet's blank cells are kept, as empty strings."""
    text = _unwrap_list(_with_primes(text).translate(PLAIN_MARKS), notes)
    lines = re.sub(r"[\[\]]", "", re.sub(r"\][\s,]*\[", "\n", text)).splitlines()
    lines = [line for line in lines if line.strip(' "') and not line.startswith(("```", "sep="))]
    if len(written := [line for line in lines if line.strip()]) == 1 and "/" in written[0]:
        lines = written[0].split("/")
    lines = _without_titles(lines, notes)

    separator = _separator(lines)
    rows = [_split(line, separator) for line in lines if line.strip() or separator in line]
    if all(len(row) <= 1 for row in rows):
        return [_run_together("".join(row), number, notes) for number, row in enumerate(rows, 1)]
    return rows


def _with_primes(text: str) -> str:
    """The mark of a landing, A', is typed as a quote. Where quotes enclose things, it must be inside "…"."""

    def primed(part: str) -> str:
        return re.sub(f"(?i)(?<=[{JUMPS}])['’´]", LANDING, part)

    if re.search(r"\[\s*b'|(?<!\w)['‘]", text):
        return re.sub(r'"[^"\n]*"', lambda found: primed(found[0]), text)
    return primed(text)


def _unwrap_list(text: str, notes: list[str]) -> str:
    """A list of rows, or of lists of cells, as plain lines. Gymnasium writes and prints its maps so."""
    if re.search(r'=\s*\(\s*"', text) and "[" not in text:
        text = text.replace("(", "[").replace(")", "]")
    found = re.search(r'\[\s*(b?"|\[)(.*\]|.*)', text, re.DOTALL)
    if not found:
        return text
    around = text.replace(found[0], " ", 1)
    if re.search(r"[\w.#]", re.sub(r'^\W*+\w++"?\s*[=:]', "", around.replace("```python", ""))):
        notes.append(f"only the list was read, and not {quoted(around.strip())}, so set any rules separately")
    code = re.sub(r'(b?"[^"\n]*")|#\s*[^\W\d]{2}.*', r"\1", found[0])  # Without its comments.
    if re.search(r"[=:]\s*\[", code):
        raise InputError("the text holds more than one map, so keep only the one that you want")
    rows = [re.findall(r'b?"([^"\n]*)"|([^\s,\[\]]+)', part) for part in code.split("]")]
    cells = [["".join(cell) for cell in row] for row in rows if row]
    nested = code.count("[") > 1
    return "\n".join(map(",".join, cells) if nested else (line for row in cells for line in row))


def _without_titles(lines: list[str], notes: list[str]) -> list[str]:
    written = [line for line in lines if line.strip(PADDING)]
    columns = _width(written[-1]) if written else 0
    if titles := list(takewhile(lambda line: _is_title(line, columns), written[:-1])):
        title = quoted(" / ".join(title.strip(PADDING) for title in titles), 80)
        notes.append(f"{title} was taken for a title, and left out")
    for title in titles:
        lines.remove(title)
    return lines


def _is_title(line: str, columns: int) -> bool:
    """A title is words. A mistyped row is as wide as the others, or is still largely made of cells."""
    if 1 < len(parts := _parts(line)) == columns and all(map(is_cell, parts)):
        return False
    words = re.findall(r"[\w.#]+", line.upper())
    cells = sum(len(word) for word in words if set(word) <= LETTERS.keys() and word.strip(WALL))
    foreign = [letter for letter in "".join(words) if letter.isalpha() and letter not in LETTERS]
    if 2 * cells >= columns or len(set(foreign)) < (3 if line.isupper() else 2):
        return False
    if re.search(r"\w\w:? \w", line):  # Spaces between words don't separate cells.
        return not 1 < len(re.split(r"[,;|\t]", line.strip(PADDING))) == columns
    wordlike = 2 * len(foreign) > len("".join(words)) or re.match(r'"?[A-Z][a-z]{2}', line)
    return bool(wordlike) and _width(line) != columns


def _parts(line: str) -> list[str]:
    return re.split(r"\s*[,;|\t]\s*|\s+", line.strip(PADDING))


def _width(line: str) -> int:
    cells = _parts(line)
    return len(cells[0].replace(LANDING, "")) if len(cells) == 1 else len(cells)


def _separator(lines: list[str]) -> str:
    """A comma comes last, because it may be a decimal point."""
    inner = [line.strip(PADDING) for line in lines]
    # Marks at the ends of lines say nothing, unless a sheet is so empty that it has no others.
    sparse = all(len(line) <= 1 or is_number(line) for line in inner)
    return next((mark for mark in ";\t|," if mark in "".join(lines if sparse else inner)), " ")


def _split(line: str, separator: str) -> list[str]:
    line = line.strip(PADDING.replace('"', "") if separator == " " else " \t,;|".replace(separator, ""))
    if separator == "|":  # A drawn table has a bar at each edge too.
        line = line.removeprefix("|").removesuffix("|")
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]


def _run_together(line: str, number: int, notes: list[str]) -> list[str]:
    if is_number(line):
        return [line]
    if is_cell(line) and re.search(r"[\d+]", line):
        notes.append(f"{quoted(line)} was read as one square, so put a comma in it if it is two")
        return [line]
    if digit := re.search(r"\d", line):
        raise InputError(
            f"row {number}, column {digit.start() + 1}: a number needs commas or spaces between cells"
        )
    return re.findall(f".{LANDING}?", line)
