"""Arguments on their way in, and results on their way out, as JSON."""

from collections.abc import Iterable, Mapping
from itertools import islice
from numbers import Integral
from typing import Any

import numpy as np

MOST_ITEMS, DEEPEST = 2000, 6


def packed(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return {"array": value.tolist()}
    if isinstance(value, tuple):
        return {"tuple": [packed(item) for item in value]}
    return [packed(item) for item in value] if isinstance(value, list) else value


def unpacked(value: Any) -> Any:
    """A fresh copy of what was packed, which the student's code is free to change."""
    if isinstance(value, dict):
        return np.array(value["array"]) if "array" in value else tuple(unpacked(value["tuple"]))
    return [unpacked(item) for item in value] if isinstance(value, list) else value


def plain(result: Any) -> Any:
    """Numbers, None and lists of them. Anything else becomes a few words that describe it."""
    room = MOST_ITEMS

    def convert(value: Any, depth: int) -> Any:
        nonlocal room
        room -= 1
        if room < 0 or depth > DEEPEST or (isinstance(value, np.ndarray) and value.size > room):
            raise OverflowError
        if hasattr(value, "tolist"):
            value = value.tolist()
        if value is None or isinstance(value, bool | float):
            return value
        if isinstance(value, Integral) and abs(int(value)) < 2**63:
            return int(value)
        if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
            return [convert(item, depth + 1) for item in islice(value, MOST_ITEMS)]
        return float(value) if hasattr(value, "__float__") else f"a {type(value).__name__[:40]}"

    try:
        return convert(result, 0)
    except OverflowError:
        return "something far too large"
