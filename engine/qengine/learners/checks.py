"""Checks on what a program hands an agent, so that a slip is named at once and nothing of it is stored."""

import numpy as np
from numpy.typing import ArrayLike

from qengine.errors import InputError
from qengine.learners.dqn import WILDEST_GAP
from qengine.network.tricks import largest_size
from qengine.td import Array

LARGEST_SENSE = 1e30
"""Networks work in single precision, which ends not far beyond."""


def checked_senses(name: str, given: ArrayLike, inputs: int, games: int | None = None) -> Array:
    return _within(name, _array(name, given, games, inputs), LARGEST_SENSE)


def checked_rewards(given: ArrayLike, games: int) -> Array:
    return _within("rewards", _array("rewards", given, games), WILDEST_GAP)


def checked_moves(given: ArrayLike, moves: int, games: int) -> Array:
    array = _array("moves", given, games)
    for move in array.tolist():
        if move not in range(moves):
            raise InputError(f"moves must hold whole numbers from 0 to {moves - 1}, not {move}")
    return array.astype(np.intp, copy=False)


def checked_flags(name: str, given: ArrayLike, games: int) -> Array:
    array = _array(name, given, games)
    for flag in array.tolist():
        if flag not in (False, True):
            raise InputError(f"{name} must hold True or False for each game, not {flag}")
    return array.astype(bool, copy=False)


def _array(name: str, given: ArrayLike, games: int | None, *row: int) -> Array:
    """A copy, as the program may write into its own again."""
    try:
        array = np.array(given)
    except ValueError:
        fault = "but its rows differ in length"
    else:
        shape = (games or (array.ndim > len(row) and len(array)) or 1, *row)
        if array.dtype.kind not in "biuf":
            fault = "but it holds something other than numbers"
        elif array.shape != shape:
            fault = f"in the shape {shape}, not {array.shape}"
        else:
            return array
    wanted = f"a row of {row[0]} numbers" if row else "a number"
    raise InputError(f"{name} must hold {wanted} for each game, {fault}")


def _within(name: str, array: Array, limit: float) -> Array:
    if not (worst := largest_size(array)) < limit:
        raise InputError(f"{name} must hold finite numbers smaller than {limit:g}, not {worst:g}")
    return array
