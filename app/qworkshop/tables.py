"""Rows as a CSV file that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from qworkshop.links import write_link

Run: TypeAlias = Mapping[str, str]
"""What fixes a run, as `Settings.write` gives it."""

RUN_COLUMNS = ("seed", "settings")


def run_cells(run: Run) -> list[str]:
    """The cells under `RUN_COLUMNS`. The settings are written as in a link."""
    settings = {name: text for name, text in run.items() if name != "seed"}
    return [run.get("seed", ""), write_link("", settings).partition("?")[2]]


def to_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: object) -> object:
    """A leading apostrophe stops a spreadsheet from running text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
