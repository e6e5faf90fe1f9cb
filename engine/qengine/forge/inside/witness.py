"""Two bugs that values alone can't prove, seen for certain while an agent trains."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from types import FrameType, FunctionType, ModuleType
from typing import Any

import numpy as np

from qengine.forge.inside.loading import MODULE

DEEPEST, WIDEST = 4, 200
VALUES_TAKEN = {"dqn_targets": 1, "double_dqn_targets": 2}
"""How many batches of next values each is given."""


def one_array_for_two_moves(frames: Iterable[FrameType], began: np.ndarray) -> bool:
    """Whether a memory of three moves holds one rewritten array as an observation of the first two.

    If it still shows where the first game `began`, the agent has only failed to move on.
    """
    reached = {
        id(value): value for frame in frames for value in (frame.f_globals | dict(frame.f_locals)).values()
    }
    for _ in range(DEEPEST):
        for memory in reached.values():
            rows = [row for row in _contents(memory) if isinstance(row, tuple | list)]
            if isinstance(memory, list | deque) and len(rows) == 3:
                for first, second in zip(*rows[:2], strict=False):
                    if shared([first], [second]) and first.shape == began.shape and (first != began).any():
                        return True
        reached = {id(part): part for value in reached.values() for part in _contents(value)}
    return False


def _contents(value: Any) -> Iterable[Any]:
    if isinstance(value, ModuleType) or callable(value):
        return ()
    return islice(
        value if isinstance(value, list | deque) else getattr(value, "__dict__", {}).values(), WIDEST
    )


def shared(these: Iterable[Any], those: Iterable[Any]) -> bool:
    """Whether writing into one of these arrays would change one of those."""
    arrays = [each for each in those if isinstance(each, np.ndarray)]
    return any(
        isinstance(this, np.ndarray) and np.shares_memory(this, that) for this in these for that in arrays
    )


@contextmanager
def following_weights(train: Any) -> Iterator[list[bool]]:
    """For each update, whether its next values came from the very weights that it then graded.

    It sees this only in an agent that is built from the file's own `forward`, targets and `gradient`.
    """
    names = getattr(train, "__globals__", {})
    guesses: deque[tuple[Any, Any]] = deque(maxlen=4)
    valuers: list[Any] = []
    unfrozen: list[bool] = []

    def note(name: str, arguments: tuple[Any, ...], result: Any) -> None:
        if name in VALUES_TAKEN:
            found = [weights for given in arguments for weights, guess in guesses if guess is given]
            valuers[:] = found if len(found) == VALUES_TAKEN[name] else []
            return
        held = arguments[0] if arguments and isinstance(arguments[0], list | tuple) else ()
        weights = [array.tobytes() for array in held if isinstance(array, np.ndarray)]
        if name == "forward":
            guesses.append((weights, result))
            return
        unfrozen.append(bool(weights and valuers) and all(valuer == weights for valuer in valuers))
        if not unfrozen[-1]:
            names.update(originals)  # That settles it, and the rest can run at full speed.

    def noted(name: str, function: Any) -> Callable[..., Any]:
        def call(*arguments: Any, **named: Any) -> Any:
            result = function(*arguments, **named)
            note(name, arguments, result)
            return result

        return call

    parts = ["forward", "gradient", *VALUES_TAKEN] if names.get("__name__") == MODULE else []
    originals = {name: names[name] for name in parts if isinstance(names.get(name), FunctionType)}
    names.update({name: noted(name, function) for name, function in originals.items()})
    try:
        yield unfrozen
    finally:
        names.update(originals)
