"""Figures that every station shows alike: readouts, formulas, counters, bars and tables."""

import math
from collections.abc import Callable, Iterable, Sequence

from qengine.td import Array
from qworkshop.components.markup.html import Markup, html, join
from qworkshop.components.markup.words import MOVE_LABELS, brief, number


def idea(name: str, words: str) -> Markup:
    """Text in the colour of an idea: guess, target, gap, reward, live or frozen."""
    return html('<span class="idea {}">{}</span>', name, words)


def readout(name: str, value: float | None, shown: str) -> Markup:
    """A figure that scripts can read unrounded."""
    exact = "" if value is None or not math.isfinite(value) else repr(float(value)).removesuffix(".0")
    return html('<span data-readout="{}" data-value="{}">{}</span>', name, exact, shown)


def term(figure: str, caption: str, colour: str = "") -> Markup:
    """One number of a formula, with its name underneath."""
    return html('<span class="term {}"><b>{}</b><small>{}</small></span>', colour, figure, caption)


def formula(*pieces: str) -> Markup:
    """Terms, and the operators between them. A product stays on one line, if there is room."""
    groups: list[list[str]] = [[]]
    for piece in pieces:
        if piece in ("+", "−", "=", "≈"):
            groups.append([])
        groups[-1].append(piece if piece.startswith("<") else html('<span class="operator">{}</span>', piece))
    spans = join((html("<span>{}</span>", join(group, " ")) for group in groups), " ")
    return html('<div class="formula">{}</div>', spans)


def counters(*figures: tuple[str, str]) -> Markup:
    """Labelled figures in a row, from (label, figure) pairs."""
    cells = (html("<div><dt>{}</dt><dd>{}</dd></div>", *pair) for pair in figures)
    return html('<dl class="counters">{}</dl>', cells)


def q_bars(
    values: Sequence[float | None] | Array,
    *,
    chosen: int | None = None,
    colour: str = "guess",
    labels: Sequence[str] | None = None,
    tag: str = "",
    span: tuple[float, float] = (0, 0),
    write: Callable[[float], str] = number,
    colours: Sequence[str] = (),
) -> Markup:
    """A bar for each move's value, None for a move that isn't allowed. The scale covers at least `span`."""
    usable = [None if value is None or not math.isfinite(value) else float(value) for value in values]
    ends = [0, *span, *(value for value in usable if value is not None)]
    low, width = min(ends), (max(ends) - min(ends)) or 1
    rows = (
        html(
            '<div class="bar {}{}"><span>{}</span>'
            '<span class="track"><i style="left:{:.1%};width:{:.1%}"></i></span><b>{}</b>{}</div>',
            "" if chosen is None else "chosen" if index == chosen else "passed",
            f" {colours[index]}" if colours else "",
            name,
            (min(value or 0, 0) - low) / width,
            abs(value or 0) / width,
            number(None) if value is None else write(value),
            html("<em>{}</em>", tag * (index == chosen)) if tag else None,
        )
        for index, (name, value) in enumerate(zip(labels or MOVE_LABELS, usable, strict=True))
    )
    return html('<div class="bars {}" style="--zero:{:.1%}">{}</div>', colour, -low / width, rows)


def value_key(title: str, reach: float, places: int, more: str = "") -> Markup:
    """The legend of a value map, whose tints are strongest at −reach and +reach."""
    low, high = (brief(end * reach, places, signed=True) for end in (-1, 1))
    return html(
        '<div class="value-key"><span>{}</span><span>{}<i></i>{}</span>{}</div>', title, low, high, more
    )


def step_number(count: int) -> Markup:
    return html('<span class="step-number">{}</span>', count)


def data_table(headings: Sequence[str], rows: Iterable[Sequence[str]], label: str) -> Markup:
    """A table that scrolls by itself on a narrow screen."""
    return html(
        '<div class="table" role="group" aria-label="{}" tabindex="0">'
        "<table><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>",
        label,
        (html('<th scope="col">{}</th>', heading) for heading in headings),
        (html("<tr>{}</tr>", (html("<td>{}</td>", cell) for cell in row)) for row in rows),
    )
