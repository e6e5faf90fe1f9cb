"""Writing numbers, sums and bars on the Blackboard."""

import math
from collections.abc import Iterable, Mapping, Sequence

from qworkshop.components import markup
from qworkshop.stations.blackboard.example import MOVES


def show(value: float) -> str:
    """A number in full if it is short, and otherwise rounded. A small one never looks like 0."""
    if abs(value) < 1e-12:  # All that is left of 0.3 − 0.1 − 0.2.
        return "0"
    if not 1e-4 <= abs(value) < 1e9:
        digits, power = f"{value:.2e}".replace("-", "−").split("e")
        return f"{digits.rstrip('0').rstrip('.')}×10<sup>{power[0].strip('+')}{power[1:].lstrip('0')}</sup>"
    short = math.isclose(value, round(value, 5), rel_tol=1e-12)
    return markup.brief(value, 5 if short or abs(value) < 0.01 else 4)


def said(value: float, colour: str = "") -> str:
    """A number in a sentence."""
    return markup.idea(colour, show(value))


def listed(values: Iterable[float], colour: str = "") -> str:
    *most, last = (said(value, colour) for value in values)
    return f"{', '.join(most)} and {last}" if most else last


def counted(count: float, noun: str) -> str:
    return f"{show(count)} {noun}{'s' * (show(count) != '1')}"


def worked(*pieces: str | tuple[float, str] | tuple[float, str, str]) -> str:
    """A sum from operators and (number, caption, colour) terms. A line may break only before + − or =."""
    groups: list[list[str]] = [[]]
    for before, piece in zip(("=", *pieces), pieces, strict=False):
        if isinstance(piece, str):
            if piece in "+−=":
                groups.append([])
            groups[-1].append(f'<span class="operator">{piece}</span>')
        else:
            text = show(piece[0]) if before == "=" else markup.factor(show(piece[0]))
            groups[-1].append(markup.term(text, *piece[1:]))
    return markup.formula(*(f'<span class="blackboard-terms">{" ".join(group)}</span>' for group in groups))


def bars(values: Mapping[str, float], colour: str = "", chosen: int | None = None, tag: str = "") -> str:
    """Labelled bars, with as few decimals as tell the whole story."""
    numbers = [float(value) for value in values.values()]
    places = next((n for n in range(4) if all(abs(round(x, n) - x) < 1e-9 for x in numbers)), 4)
    return markup.q_bars(numbers, labels=list(values), colour=colour, chosen=chosen, tag=tag, places=places)


def compared(*rows: tuple[str, float, str]) -> str:
    """Bars from (label, number, colour), each in the colour of its own idea."""
    first, *drawn = bars({label: value for label, value, _ in rows}).split('<div class="bar ')
    return first + "".join(f'<div class="bar {row[2]}{html}' for row, html in zip(rows, drawn, strict=True))


def by_move(values: Sequence[float], names: Sequence[str] = MOVES) -> dict[str, float]:
    return {
        f"move {name}" if name in MOVES else name: value for name, value in zip(names, values, strict=True)
    }


def equation(html: str) -> str:
    return f'<p class="blackboard-equation">{html}</p>'
