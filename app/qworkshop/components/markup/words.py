"""Numbers and moves, written the same way at every station."""

import math

from qworkshop.components.markup.html import Markup, html

ARROWS = "↑↓←→"
MOVE_NAMES = ("up", "down", "left", "right")
MOVE_LABELS = tuple(f"{arrow} {name}" for arrow, name in zip(ARROWS, MOVE_NAMES, strict=True))
NO_VALUE = "–"
HALVES_UP = 1 + 2**-50
"""By hand 0.625 rounds to 0.63, where Python would round it to the even digit."""


def number(value: float | None, places: int = 3, signed: bool = False) -> str:
    """Fixed decimals and a real minus sign. Never NaN, and never −0.000."""
    if value is None or not math.isfinite(value):
        return NO_VALUE
    rounded = round(float(value) * (HALVES_UP if value % 1 else 1), places) or 0.0
    style = ".2e" if abs(rounded) >= 1e9 else f",.{places}f"
    return format(rounded, "+" * (signed and rounded != 0) + style).replace("-", "−")


def brief(value: float | None, places: int = 4, signed: bool = False) -> str:
    """Without trailing zeros, for numbers that someone chose: 0.9, −2, 20,000."""
    text = number(value, places, signed)
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text


def in_billions(count: float) -> str:
    return f"about {brief(float(f'{count / 1e9:.3g}'))} billion"


def percent(share: float) -> str:
    return f"{brief(100 * share)}%"


def counted(count: int | str, noun: str) -> str:
    """1 move, 2 moves. The count may be written out already."""
    shown = count if isinstance(count, str) else f"{count:,}"
    return f"{shown} {noun}{'s' * (shown not in ('1', '−1'))}"


def place_name(place: tuple[int, int]) -> str:
    """From (row, column), which count from 0."""
    return f"row {place[0] + 1}, column {place[1] + 1}"


def arrow(move: int, verb: str = "") -> Markup:
    """A move's arrow alone, which a screen reader reads as its name."""
    name = f"{verb} {MOVE_NAMES[move]}".strip()
    return html('<span role="img" aria-label="{}">{}</span>', name, ARROWS[move])


def places_for(value: float, least: int = 3) -> int:
    """Enough decimals to show two figures of a small number, up to 7."""
    return min(max(least, 1 - math.floor(math.log10(abs(value)))), 7) if 0 < abs(value) < 1 else least
