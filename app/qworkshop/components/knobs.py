"""The control for a declared setting. It holds no value of its own: each redraw shows the one in use."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from panel.viewable import Viewable

from qengine.settings import Choice, Kind, Number, Seed, Switch, Text, next_seed
from qworkshop.components.controls import Controls
from qworkshop.components.markup.controls import (
    Field,
    Group,
    Press,
    Tick,
    choices,
    keypad,
    number_field,
)
from qworkshop.components.markup.html import html
from qworkshop.components.widgets import Select, Slider
from qworkshop.runtime import page

MOST_SEGMENT_LETTERS = 34  # More would not fit across a phone.


def make_knob(
    kind: Kind, turn: Callable[[Any], object], **params: Any
) -> tuple[Viewable, Callable[[Any, bool], None]]:
    """The knob, and a function that has it show a value, disabled or not. `params` are the widget's own."""
    widget: Any
    if isinstance(kind, Number) and not isinstance(kind, Seed):
        scale = {"low": kind.low, "high": kind.high, "step": kind.step, "stops": _log_stops(kind)}
        words = {"label": kind.label, "help": kind.help, "keypad": keypad(kind)}
        widget = Slider(lambda typed: turn(kind.take(typed)), **scale | words | params)
    elif isinstance(kind, Choice) and len("".join(kind.options.values())) > MOST_SEGMENT_LETTERS:
        widget = Select(kind.label, kind.options)
        widget.param.update(**params)
    else:
        controls = Controls(**params)

        @lru_cache(maxsize=1)  # Most redraws leave a knob as it was.
        def describe(value: Any, disabled: bool) -> None:
            controls.put(_described(kind, value, turn, disabled))

        return controls, describe
    in_use = None

    def show(value: Any, disabled: bool) -> None:
        nonlocal in_use
        in_use = value
        if (widget.value, widget.disabled) != (value, disabled):  # Even an idle update takes time.
            widget.param.update(value=value, disabled=disabled)

    def turned(event: Any) -> None:
        nonlocal in_use
        if event.new != in_use:
            in_use = event.new
            page.call(turn, event.new)

    widget.param.watch(turned, "value")
    return widget, show


def _described(kind: Kind, value: Any, turn: Callable[[Any], object], disabled: bool) -> Group:
    help = html("<small>{}</small>", kind.help) if kind.help else None
    if isinstance(kind, Switch):
        return Group("control", Tick(kind.label, value, turn, disabled=disabled), help)
    if isinstance(kind, Text):
        return Group(
            "control", Field(kind.label, value, lambda typed: turn(kind.take(typed)), hint=kind.help)
        )
    if isinstance(kind, Seed):
        following = Press("Next seed", lambda: turn(next_seed(value, int(kind.high))))
        return Group("control", Group("seed", number_field(kind, value, turn), following), help)
    assert isinstance(kind, Choice)
    label = html('<span class="label" aria-hidden="true">{}</span>', kind.label)
    return Group("control", label, choices(kind.label, kind.options, value, turn, disabled=disabled), help)


def _log_stops(kind: Number) -> list[float]:
    """Round numbers, evenly spread over the powers of ten."""
    if not kind.log:
        return []
    top = math.ceil(math.log10(kind.high))
    bottom = math.floor(math.log10(kind.low)) if kind.low > 0 else top - 5
    round_numbers = [float(f"{digit}e{power}") for power in range(bottom, top) for digit in (1, 2, 3, 5)]
    inside = [n for n in round_numbers if kind.low < n < kind.high and not (kind.whole and n % 1)]
    return sorted({kind.low, kind.default, kind.high, *inside})
