"""The ways of trying an answer on one case. Each returns plain data."""

from collections.abc import Callable
from typing import Any

import numpy as np

from qengine.forge.inside.plain import plain
from qengine.forge.inside.witness import shared


def call(function: Any, *arguments: Any) -> Any:
    return plain(function(*arguments))


def sync(function: Any, frozen: list[Any], live: list[Any], tau: float) -> dict[str, Any]:
    result = function(frozen, list(live), tau)
    return {"arrays": plain(result), "shared": isinstance(result, list | tuple) and shared(result, live)}


def draw(function: Any, values: Any, epsilon: float, times: int) -> list[Any]:
    rng = np.random.default_rng(times)
    return [plain(function(values.copy(), epsilon, rng)) for _ in range(times)]


def remember(kind: Any, capacity: int, items: list[Any], n: int, times: int) -> dict[str, Any]:
    """Adds and samples by turns, as an agent does, and then samples many times."""
    memory, rng = kind(capacity), np.random.default_rng(len(items))
    at_first = len(memory)
    for item in items[:-1]:
        memory.add(item)
        if len(memory) > 1:
            memory.sample(1, rng)
    memory.add(items[-1])
    length = len(memory)
    samples: list[Any] = []
    while len(samples) < times and len(memory) == length:
        samples.append(plain(memory.sample(n, rng)))
    return {"lengths": [at_first, length, len(memory)], "samples": samples}


def probe(train: Any, *arguments: Any) -> dict[str, Any]:
    from qengine.forge.inside.tiny_task import train_on  # Only this one needs Gymnasium.

    return train_on(train, *arguments)


TRIALS: dict[str, Callable[..., Any]] = {
    trial.__name__: trial for trial in (call, sync, draw, remember, probe)
}
