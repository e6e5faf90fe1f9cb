"""Writing numbers, sums and bars on the Blackboard."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from markupsafe import Markup

from qworkshop.components.markup import words
from qworkshop.components.markup.figures import idea, q_bars
from qworkshop.components.markup.sums import Figure, write_figure, write_sum
from qworkshop.stations.blackboard.model.example import MOVES

Term: TypeAlias = float | tuple[float, str] | tuple[float, str, str]
"""A number, perhaps with its caption and its colour."""

PLAIN = "blackboard-plain"
"""The colour of a number that stands for none of the workshop’s ideas."""


def said(value: float, colour: str = "") -> str:
    """A number in a sentence."""
    return idea(colour, write_figure(value))


def equals(symbol: str, value: float, colour: str = "") -> str:
    """τ = 0.01, kept on one line."""
    return f"{symbol}&nbsp;=&nbsp;{said(value, colour)}"


def listed(values: Iterable[float], colour: str = "") -> str:
    *most, last = (said(value, colour) for value in values)
    return f"{', '.join(most)} and {last}" if most else last


def counted(count: float, noun: str) -> str:
    return words.counted(write_figure(count), noun)


def worked(shape: str, *terms: Term) -> Markup:
    """A sum of numbers that someone chose, so none is padded with zeros."""
    return write_sum(
        shape, *(Figure(*each) if isinstance(each, tuple) else each for each in terms), brief=True
    )


def bars(
    values: Mapping[str, float],
    colour: str = PLAIN,
    chosen: int | None = None,
    tag: str = "",
    *,
    span: tuple[float, float] = (0, 0),
    colours: Sequence[str] = (),
) -> str:
    """Labelled bars, with as few decimals as tell the whole story."""
    numbers = [float(value) for value in values.values()]
    most = 4 if max(map(abs, numbers)) < 10_000 else 1
    places = next((n for n in range(most) if all(abs(round(x, n) - x) < 1e-9 for x in numbers)), most)
    return q_bars(
        numbers,
        labels=list(values),
        colour=colour,
        chosen=chosen,
        tag=tag,
        span=span,
        places=places,
        colours=colours,
    )


def compared(*rows: tuple[str, float, str]) -> str:
    """Bars from (label, number, colour), each in the colour of its own idea."""
    return bars({label: value for label, value, _ in rows}, colours=[colour for _, _, colour in rows])


def by_move(values: Sequence[float], names: Sequence[str] = MOVES) -> dict[str, float]:
    return {
        f"move {name}" if name in MOVES else name: value for name, value in zip(names, values, strict=True)
    }


def equation(html: str) -> str:
    return f'<p class="blackboard-equation">{html}</p>'
