"""The widget for a declared setting, kept in step with a `Tuner`."""

import math
from functools import partial
from typing import Any, cast

from panel.viewable import Viewable

from qengine.settings import Choice, Kind, Number, Switch, Text
from qworkshop.components.widgets import Segments, Select, Slider, TextArea, TextLine, Toggle
from qworkshop.runtime import page
from qworkshop.tuner import Tuner

LONGEST_LINE = 100
MOST_SEGMENT_LETTERS = 34  # More would not fit across a phone.


def knob(tuner: Tuner[Any], name: str, help: bool = True, select: bool = False, label: str = "") -> Viewable:
    """`help=False` leaves out the line of explanation; `select=True` makes any choice a drop-down."""
    kind = tuner.settings.kinds()[name]
    widget = _widget(kind, label or kind.label, kind.help if help else "", select)

    def show(*_: object) -> None:
        if widget.value != (value := getattr(tuner.settings, name)):  # Even an idle update takes time.
            widget.value = value

    def turned(value: Any) -> None:
        with page.reporting():
            tuner.change(**{name: value})
        page.soon(show)  # A refused value springs back.

    show()
    tuner.watch(show)
    widget.param.watch(lambda event: turned(event.new), "value")
    if isinstance(widget, Slider):
        widget.typed = turned
    return cast(Viewable, widget)


def _widget(kind: Kind, label: str, help: str, select: bool) -> Any:
    if isinstance(kind, Number):
        stops = _log_stops(kind) if kind.log else []
        return Slider(label=label, help=help, low=kind.low, high=kind.high, step=kind.step, stops=stops)
    if isinstance(kind, Switch):
        return Toggle(label=label, help=help)
    if isinstance(kind, Text):
        field = TextLine if kind.longest <= LONGEST_LINE else partial(TextArea, rows=8)
        # Room for too much, so that a long paste is refused rather than silently cut.
        return field(label=label, placeholder=help, max_length=2 * kind.longest, margin=0)
    assert isinstance(kind, Choice)
    if select or len("".join(kind.options.values())) > MOST_SEGMENT_LETTERS:
        return Select(label, kind.options)
    return Segments(label=label, help=help, options=[list(option) for option in kind.options.items()])


def _log_stops(kind: Number) -> list[float]:
    """Round numbers, evenly spread over the powers of ten."""
    top = math.ceil(math.log10(kind.high))
    bottom = math.floor(math.log10(kind.low)) if kind.low > 0 else top - 5
    round_numbers = [float(f"{digit}e{power}") for power in range(bottom, top) for digit in (1, 2, 3, 5)]
    inside = [n for n in round_numbers if kind.low < n < kind.high and not (kind.whole and n % 1)]
    return sorted({kind.low, kind.default, kind.high, *inside})
