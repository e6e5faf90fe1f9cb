"""Results leave the sandbox as JSON, and are rebuilt outside from the type that was expected.

Nothing inside chooses what is built, as it could with a pickle.
"""

import base64
import dataclasses
from collections.abc import Mapping, Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

from qengine.network.brain import Brain
from qengine.settings import Settings
from qengine.td import Array

LONGEST_TEXT = 20_000
NUMBERS = ("float32", "float64", "int32", "int64", "uint8", "bool")


def written(value: Any) -> Any:
    """The value in a form that `json.dumps` takes."""
    match value:
        case np.generic():
            return value.item()
        case None | int() | float() | str():
            return value
        case bytes():
            return base64.b64encode(value).decode()
        case np.ndarray():
            return [value.dtype.name, value.shape, written(value.tobytes())]
        case Brain():
            return written(value.to_bytes())
        case Settings():
            return value.write()
        case Mapping():
            return {name: written(each) for name, each in value.items()}
        case _ if dataclasses.is_dataclass(value):
            return [written(getattr(value, field.name)) for field in dataclasses.fields(value)]
    return [written(each) for each in value]


def read(kind: Any, sent: Any) -> Any:
    """A `kind`, from what `written` gave. Raises ValueError or TypeError if that was anything else."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind in (int, float, str, bool, NoneType):
        return _simple(kind, sent)
    if kind is bytes:
        return base64.b64decode(sent, validate=True)
    if kind == Array:
        name, shape, content = sent
        return np.frombuffer(read(bytes, content), NUMBERS[NUMBERS.index(name)]).reshape(shape)
    if kind is Brain:
        return Brain.from_bytes(read(bytes, sent))
    if origin in (Union, UnionType):
        return _one_of(parts, sent)
    if origin is Literal:
        return parts[parts.index(sent)]
    if origin in (dict, Mapping) and isinstance(sent, dict):
        return {read(str, name): read(parts[1], each) for name, each in sent.items()}
    if isinstance(kind, type) and issubclass(kind, Settings):
        return kind.of(**read(dict[str, str], sent))
    if not isinstance(sent, list):
        raise TypeError(f"a list was expected for {kind}")
    if origin in (list, Sequence) or parts[1:] == (...,):
        return (tuple if origin is tuple else list)(read(parts[0], each) for each in sent)
    members = [read(*pair) for pair in zip(parts if origin is tuple else _fields(kind), sent, strict=True)]
    return tuple(members) if origin is tuple else kind(*members)


def _simple(kind: Any, sent: Any) -> Any:
    if type(sent) is not kind and (kind, type(sent)) != (float, int):
        raise TypeError(f"a {kind.__name__} was expected")
    if (isinstance(sent, int) and abs(sent) >= 2**63) or (isinstance(sent, str) and len(sent) > LONGEST_TEXT):
        raise ValueError("it is too large")
    return sent.encode(errors="replace").decode() if isinstance(sent, str) else sent


def _one_of(kinds: Sequence[Any], sent: Any) -> Any:
    for kind in kinds[:-1]:
        try:
            return read(kind, sent)
        except (ValueError, TypeError):
            continue
    return read(kinds[-1], sent)


@cache
def _fields(kind: Any) -> list[Any]:
    hints = get_type_hints(kind)
    if dataclasses.is_dataclass(kind):
        return [hints[field.name] for field in dataclasses.fields(kind)]
    if not hasattr(kind, "_fields"):
        raise TypeError(f"{kind} is not plain data")
    return [hints[name] for name in kind._fields]
