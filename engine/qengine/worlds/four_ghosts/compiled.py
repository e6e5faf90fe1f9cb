"""Runs the rules and senses under numba, from the very source that the page runs as plain Python.

Numba can't use dataclasses or global lists. So each function is compiled with its globals translated:
dataclasses become numpy records, which have the same attributes, and lists become arrays.
"""

import dataclasses
import dis
import hashlib
import math
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

import numba
import numpy as np

from qengine.td import Array
from qengine.worlds.four_ghosts.routes import as_list
from qengine.worlds.four_ghosts.senses import SCALE, put, store_as_bytes
from qengine.worlds.four_ghosts.senses.scales import Numbers
from qengine.worlds.four_ghosts.threats import mark


def _mark_by_loop(threats: Array, visits: Array, delay: int, during: int) -> None:
    for tile in range(len(threats)):
        threats[tile] |= visits[tile] << delay & during


def _put_by_loop(row: Array, start: int, numbers: Numbers) -> int:
    for offset, number in enumerate(numbers):
        row[start + offset] = number
    return start + len(numbers)


def _store_by_loop(senses: Array, exact: Array) -> None:
    for index in range(len(senses)):
        senses[index] = math.floor(min(max(exact[index] / SCALE, -127.0), 127.0) + 0.5)


# What is quick in plain Python (lists, whole-array sums) is slow under numba, in just these places.
_STAND_INS: dict[Any, Any] = {
    as_list: lambda array: array,
    mark: _mark_by_loop,
    put: _put_by_loop,
    store_as_bytes: _store_by_loop,
}


def record_type(value: Any) -> np.dtype[Any]:
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
        return np.dtype([(name, record_type(getattr(value, name))) for name in names], align=True)
    if isinstance(value, np.ndarray):
        return np.dtype((value.dtype, value.shape))
    if isinstance(value, list):
        return np.dtype((record_type(value[0]), len(value)))
    return np.dtype(np.int64 if type(value) is int else type(value))


def as_records(values: list[Any]) -> Array:
    """An array that holds the same as a list of numbers, lists or dataclasses."""
    if dataclasses.is_dataclass(values[0]):
        return np.array([dataclasses.astuple(value) for value in values], record_type(values[0]))
    table = np.array(values)
    # The narrowest signed type that fits keeps the tables in the processor's nearest cache.
    return table.astype(np.min_scalar_type(-1 - abs(table).max())) if table.dtype.kind == "i" else table


@cache
def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """The function as machine code, which is kept on disk for next time."""
    copy = _with_translated_globals(function)
    # Numba's cache notices changes to the function's own file only, so name it after all of them.
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    copy.__qualname__ += "_" + hashlib.sha256(sources).hexdigest()[:12]
    return numba.njit(copy, cache=True, nogil=True, error_model="numpy")


def _with_translated_globals(function: Any) -> FunctionType:
    used = _globals_in(function.__code__) & function.__globals__.keys()
    translated = {name: _translate(function.__globals__[name]) for name in used}
    return FunctionType(function.__code__, {"__name__": function.__module__, **translated})


def _globals_in(code: CodeType) -> set[str]:
    names = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    # Before Python 3.12, a comprehension is a piece of code of its own.
    return names.union(*(_globals_in(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


def _translate(value: Any) -> Any:
    if isinstance(value, list):
        return as_records(value)
    return _helper(value) if isinstance(value, FunctionType) else value


@cache
def _helper(function: FunctionType) -> Any:
    plain = _STAND_INS.get(function) or _with_translated_globals(function)
    # Python never calls a helper directly, and leaving out the means to do so halves the compiling.
    options: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return numba.njit(plain, error_model="numpy", **options)
