"""Numbers in the Blackboard's sentences, sums and bars. `sums.py` decides their digits."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from qworkshop.components.markup import words
from qworkshop.components.markup.figures import idea, q_bars
from qworkshop.components.markup.html import Markup, html, join
from qworkshop.components.markup.sums import Figure, write_figure, write_sum

Term: TypeAlias = float | tuple[float, str] | tuple[float, str, str]
"""A number, perhaps with its caption and its colour."""

MOVES = ("A", "B", "C")
PLAIN = "blackboard-plain"
"""The colour of a number that stands for none of the workshop’s ideas."""


def said(values: float | Iterable[float], colour: str = "") -> Markup:
    """A number that stands out in a sentence, or several: 2, 5 and 3."""
    numbers = values if isinstance(values, Iterable) else [values]
    *most, last = (idea(colour, write_figure(value)) for value in numbers)
    return html("{} and {}", join(most, ", "), last) if most else last


def counted(count: float, noun: str) -> Markup:
    return Markup(words.counted(write_figure(count), noun))


def worked(shape: str, *terms: Term) -> Markup:
    """A sum of numbers that someone chose, so none is padded with zeros."""
    figures = (Figure(*each) if isinstance(each, tuple) else each for each in terms)
    return write_sum(shape, *figures, brief=True)


def bars(values: Mapping[str, float], colour: str = PLAIN, **look: Any) -> Markup:
    """A bar for each label. `look` is that of `q_bars`."""
    return q_bars(list(values.values()), labels=list(values), colour=colour, write=write_figure, **look)


def compared(*terms: tuple[float, str, str]) -> Markup:
    """A sum's terms as bars, each in the colour of its own idea."""
    return bars({label: value for value, label, _ in terms}, colours=[colour for *_, colour in terms])


def by_move(values: Sequence[float], names: Sequence[str] = MOVES) -> dict[str, float]:
    return {
        f"move {name}" if name in MOVES else name: value for name, value in zip(names, values, strict=True)
    }


def equation(written: str) -> Markup:
    return html('<p class="blackboard-equation">{}</p>', written)
