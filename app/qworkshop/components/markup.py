"""Small pieces of HTML that every station shows alike. No Panel here, so they also run at build time."""

import math
from collections.abc import Iterable, Sequence
from html import escape

from qengine.td import Array

ARROWS = "↑↓←→"
MOVE_NAMES = ("up", "down", "left", "right")
NO_VALUE = "–"


def number(value: float | None, places: int = 3, signed: bool = False) -> str:
    """Fixed decimals and a real minus sign. Never NaN, and never −0.000."""
    if value is None or not math.isfinite(value):
        return NO_VALUE
    rounded = round(float(value), places) or 0.0
    style = ".2e" if abs(rounded) >= 1e9 else f",.{places}f"
    return format(rounded, "+" * (signed and rounded != 0) + style).replace("-", "−")


def brief(value: float | None, places: int = 4) -> str:
    """Without trailing zeros, for numbers that someone chose: 0.9, −2, 20,000."""
    text = number(value, places)
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text


def places_for(value: float, least: int = 3) -> int:
    """Enough decimals to show two figures of a small number, up to 7."""
    return min(max(least, 1 - math.floor(math.log10(abs(value)))), 7) if 0 < abs(value) < 1 else least


def factor(text: str) -> str:
    """A number ready to follow an operator: negative ones get brackets."""
    return f"({text})" if text.startswith("−") else text


def idea(name: str, html: str) -> str:
    """Text in the colour of an idea: guess, target, gap, reward, live or frozen."""
    return f'<span class="idea {name}">{html}</span>'


def readout(name: str, value: float | None, shown: str) -> str:
    """A figure that scripts can read unrounded."""
    exact = "" if value is None or not math.isfinite(value) else repr(float(value)).removesuffix(".0")
    return f'<span data-readout="{name}" data-value="{exact}">{shown}</span>'


def term(html: str, caption: str, colour: str = "") -> str:
    """One number of a formula, with its name underneath."""
    return f'<span class="term {colour}"><b>{html}</b><small>{caption}</small></span>'


def formula(*pieces: str) -> str:
    """Terms and the operators between them: formula(term(…), "+", term(…), "=", term(…))."""
    spans = (piece if piece.startswith("<") else f'<span class="operator">{piece}</span>' for piece in pieces)
    return f'<div class="formula">{" ".join(spans)}</div>'


def counters(*figures: tuple[str, str]) -> str:
    """Labelled figures in a row, from (label, HTML) pairs."""
    cells = "".join(f"<div><dt>{label}</dt><dd>{html}</dd></div>" for label, html in figures)
    return f'<dl class="counters">{cells}</dl>'


def q_bars(
    values: Sequence[float | None] | Array,
    *,
    chosen: int | None = None,
    colour: str = "guess",
    labels: Sequence[str] | None = None,
    tag: str = "",
    span: tuple[float, float] = (0, 0),
    places: int = 3,
    colours: Sequence[str] = (),
) -> str:
    """A bar for each move's value, None for a move that isn't allowed. The scale covers at least `span`."""
    names = labels or [f"{arrow} {name}" for arrow, name in zip(ARROWS, MOVE_NAMES, strict=True)]
    usable = [None if value is None or not math.isfinite(value) else float(value) for value in values]
    ends = [0, *span, *(value for value in usable if value is not None)]
    low, width = min(ends), (max(ends) - min(ends)) or 1
    rows = []
    for index, (name, value) in enumerate(zip(names, usable, strict=True)):
        left, length = (min(value or 0, 0) - low) / width, abs(value or 0) / width
        state = "" if chosen is None else "chosen" if index == chosen else "passed"
        state += f" {colours[index]}" if colours else ""
        note = f"<em>{tag * (index == chosen)}</em>" if tag else ""
        rows.append(
            f'<div class="bar {state}"><span>{name}</span>'
            f'<span class="track"><i style="left:{left:.1%};width:{length:.1%}"></i></span>'
            f"<b>{number(value, places)}</b>{note}</div>"
        )
    return f'<div class="bars {colour}" style="--zero:{-low / width:.1%}">{"".join(rows)}</div>'


def action(
    label: str,
    name: str,
    value: object = "",
    *,
    style: str = "",
    pressed: bool | None = None,
    current: bool = False,
    disabled: bool = False,
) -> str:
    """A button for a `LiveHtml` pane. `label` is HTML."""
    state = "" if pressed is None else f' aria-pressed="{str(pressed).lower()}"'
    state += ' aria-current="true"' * current + " disabled" * disabled
    sends = f'data-action="{name}" value="{escape(str(value))}"'
    return f'<button type="button" class="{style}" {sends}{state}>{label}</button>'


def things_to_try(things: Iterable[tuple[str, str, str]], active: str = "") -> str:
    """Cards from (name, title, what to look for). Pressing one sends the action "try" with its name."""
    cards = (
        action(
            f"<b>{title}</b><span>{text}</span>", "try", name, style="try active" if name == active else "try"
        )
        for name, title, text in things
    )
    return f'<section class="stack"><h2>Things to try</h2><div class="tries">{"".join(cards)}</div></section>'


def data_table(headings: Sequence[str], rows: Iterable[Sequence[str]], label: str) -> str:
    """A table of HTML cells that scrolls by itself on a narrow screen."""
    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return (
        f'<div class="table" role="group" aria-label="{escape(label)}" tabindex="0">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )
