"""Checks on what a program hands an agent, so that a slip is named at once and nothing of it is stored."""

import numpy as np
from numpy.typing import ArrayLike

from qengine.errors import InputError
from qengine.learners.dqn import WILDEST_GAP
from qengine.td import Array

LARGEST_SENSE = 1e30
"""Networks work in single precision, which ends not far beyond."""


def checked_senses(name: str, given: ArrayLike, inputs: int, games: int | None = None) -> Array:
    wanted = f"a row of {inputs} numbers for each game"
    return _within(name, _array(name, given, wanted, games, inputs), LARGEST_SENSE)


def checked_rewards(given: ArrayLike, games: int) -> Array:
    return _within("rewards", _array("rewards", given, "a number for each game", games), WILDEST_GAP)


def checked_moves(given: ArrayLike, moves: int, games: int) -> Array:
    return _among("moves", given, f"a whole number from 0 to {moves - 1}", moves, games).astype(np.intp)


def checked_flags(name: str, given: ArrayLike, games: int) -> Array:
    return _among(name, given, "True or False", 2, games).astype(bool)


def _array(name: str, given: ArrayLike, wanted: str, games: int | None, *row: int) -> Array:
    try:
        array = np.array(given)
    except ValueError:
        raise InputError(f"{name} must hold {wanted}, but its rows differ in length") from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"{name} must hold {wanted}, but it holds something other than numbers")
    shape = (games or (len(array) if array.ndim > len(row) and len(array) else 1), *row)
    if array.shape != shape:
        raise InputError(f"{name} must hold {wanted}, in the shape {shape}, not {array.shape}")
    return array


def _within(name: str, array: Array, limit: float) -> Array:
    if not (worst := float(np.abs(array).max())) < limit:
        raise InputError(f"{name} must hold finite numbers smaller than {limit:g}, not {worst:g}")
    return array


def _among(name: str, given: ArrayLike, wanted: str, count: int, games: int) -> Array:
    array = _array(name, given, f"{wanted} for each game", games)
    for value in array.tolist():
        if value not in range(count):
            raise InputError(f"{name} must hold {wanted} for each game, not {value}")
    return array
