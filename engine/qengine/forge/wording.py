"""Numbers and calls, written out for a verdict or a worked example."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

LONGEST = 600


def figure(number: float) -> str:
    """For a sum. The cases use short numbers, so that nothing is rounded."""
    return f"{number + 0.0:.10g}".replace("-", "−")


def term(number: float) -> str:
    return f"({figure(number)})" if number < 0 else figure(number)


def figures(numbers: Iterable[float]) -> str:
    return ", ".join(map(figure, numbers))


def power(base: float, exponent: int) -> str:
    raised = str(exponent).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return figure(base) + raised * (exponent != 1)


def literal(value: Any) -> str:
    """As Python would write it, with arrays as lists."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        items = ", ".join(map(literal, value))
        text = f"[{items}]" if isinstance(value, list) else f"({items})"
    else:
        text = (
            f"{value + 0.0:.7g}" if isinstance(value, float) else str(value).encode(errors="replace").decode()
        )
    return text if len(text) <= LONGEST else f"{text[:LONGEST]}…"


def call(name: str, arguments: Mapping[str, Any]) -> str:
    written = [f"{key}={literal(value)}" for key, value in arguments.items()]
    one_line = f"{name}({', '.join(written)})"
    return one_line if len(one_line) <= 70 else "\n".join([f"{name}(", *(f"    {a}," for a in written), ")"])
