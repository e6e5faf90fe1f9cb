"""The brain file: a network, and what it was trained for, in an .npz that `numpy.load` opens.

The entry `about` is JSON text. The others are the parameters: `layer1_weights`, `layer1_biases` and so on.
Files come from strangers, so every size is checked before anything is unpacked, and nothing is unpickled.
"""

import io
import json
import math
import zipfile
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, NoReturn, Self

import numpy as np

from qengine.errors import InputError
from qengine.files import write_atomically
from qengine.network.architecture import Architecture
from qengine.network.network import Network
from qengine.td import Array
from qengine.typed import quoted

FORMAT, VERSION = "qworkshop-brain", 1
GYMNASIUM = "gymnasium"
"""The game of every brain for a Gymnasium task. Its senses are named after the task."""
MAX_BYTES = 64_000_000
MAX_ENTRIES = 64
MAX_WEIGHT = 1e6

NOT_A_BRAIN = "this is not a Q Workshop brain file"
DAMAGED = "the brain file is cut short or damaged"
TOO_BIG = f"the brain file is too big: the limit is {MAX_BYTES // 1_000_000} MB, unpacked"
MISMATCH = "the brain file's weights don't fit the network that it describes"


@dataclass(frozen=True)
class Brain:
    game: str
    """What it plays, such as "arcade" or "four-ghosts"."""
    senses: str
    """The name of what it sees."""
    network: Network
    settings: dict[str, str] = field(default_factory=dict)
    """As `Settings.write` gives them."""
    record: dict[str, Any] = field(default_factory=dict)
    """How its training went: anything that JSON can hold."""

    def copy(self) -> Self:
        return replace(self, network=self.network.copy())

    def check_plays(self, game: str) -> None:
        if self.game != game:
            own = f"the Gymnasium task {quoted(self.senses)}" if self.game == GYMNASIUM else quoted(self.game)
            raise InputError(f"this brain plays {own}, not {quoted(game)}")

    def to_bytes(self) -> bytes:
        shape = asdict(self.network.architecture)
        if not shape["centres"]:  # So that every release can open the file.
            del shape["centres"], shape["spreads"]
        about = {
            "format": FORMAT,
            "version": VERSION,
            "game": self.game,
            "senses": self.senses,
            "architecture": shape,
            "settings": self.settings,
            "record": self.record,
        }
        entries: dict[str, Any] = {"about": json.dumps(about, allow_nan=False), **_named(self.network)}
        np.savez_compressed(file := io.BytesIO(), **entries)
        return file.getvalue()

    def save(self, path: Path | str) -> None:
        write_atomically(Path(path), self.to_bytes())

    @classmethod
    def from_bytes(cls, data: bytes, game: str | None = None) -> Self:
        """Raises InputError if the file is unusable, or is for a game other than `game`."""
        entries = _unpack(data)
        about = _read_about(entries.pop("about", None))
        network = _read_network(about["architecture"], entries)
        brain = cls(about["game"], about["senses"], network, about["settings"], about["record"])
        brain.check_plays(game or brain.game)
        return brain

    @classmethod
    def load(cls, path: Path | str, game: str | None = None) -> Self:
        with Path(path).open("rb") as file:
            return cls.from_bytes(file.read(MAX_BYTES + 1), game)


def _named(network: Network) -> dict[str, Array]:
    return {
        f"layer{number}_{name}": values
        for number, layer in enumerate(network.dense_layers, start=1)
        for name, values in layer.parameters.items()
    }


def _unpack(data: bytes) -> dict[str, Array]:
    if len(data) > MAX_BYTES:
        raise InputError(TOO_BIG)
    if not data.startswith(b"PK"):
        raise InputError(NOT_A_BRAIN if data else "the brain file is empty")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) > MAX_BYTES:
                raise InputError(TOO_BIG)
            if len(members) > MAX_ENTRIES or not all(member.filename.endswith(".npy") for member in members):
                raise InputError(NOT_A_BRAIN)
            return {member.filename.removesuffix(".npy"): _read_array(archive, member) for member in members}
    except InputError:
        raise
    except Exception as error:  # Damaged bytes can fail in a dozen ways inside zipfile, zlib and numpy.
        raise InputError(DAMAGED) from error


def _read_array(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Array:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(NOT_A_BRAIN)
    with archive.open(member) as file:
        if np.lib.format.read_magic(file) != (1, 0):
            raise InputError(NOT_A_BRAIN)
        shape, _, dtype = np.lib.format.read_array_header_1_0(file)
        if dtype.hasobject:
            raise InputError("the brain file holds pickled Python objects, which are unsafe to open")
        size = math.prod(shape) * max(dtype.itemsize, 1)  # Even a type with no width counts.
        if size > member.file_size:
            raise InputError(TOO_BIG if size > MAX_BYTES else DAMAGED)
        file.seek(0)
        array: Array = np.lib.format.read_array(file, allow_pickle=False)
        return array


def _read_about(entry: Array | None) -> dict[str, Any]:
    try:
        about = json.loads(entry.item(), parse_constant=_not_finite) if entry is not None else None
    except InputError:
        raise
    except (ValueError, TypeError, RecursionError):
        about = None
    if not isinstance(about, dict) or about.get("format") != FORMAT:
        raise InputError(NOT_A_BRAIN)
    if isinstance(about.get("version"), int) and about["version"] > VERSION:
        raise InputError("this brain was saved by a newer Q Workshop: update this one to open it")
    kinds = {
        "version": int,
        "game": str,
        "senses": str,
        "architecture": dict,
        "settings": dict,
        "record": dict,
    }
    if not all(isinstance(about.get(name), kind) for name, kind in kinds.items()):
        raise InputError(DAMAGED)
    return about


def _not_finite(_: object = None) -> NoReturn:
    raise InputError("the brain file holds numbers that are undefined, infinite or absurdly large")


def _read_network(described: dict[str, Any], entries: dict[str, Array]) -> Network:
    try:
        fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in described.items()}
        shape = Architecture(**fields)
        sizes = (shape.inputs, shape.moves, *shape.hidden, *shape.picture, *shape.filters, *shape.one_hot)
        sound = all(type(size) is int and size > 0 for size in sizes) and 0 < shape.scale <= MAX_WEIGHT
        # Bound the work by the file's own size before building anything that it describes.
        modest = len(sizes) <= MAX_ENTRIES and shape.moves <= 1000
        weights = sum(entry.size for entry in entries.values() if entry.dtype.kind == "f")
        if not sound or not modest or shape.size() != weights:
            raise InputError(MISMATCH)
    except (TypeError, ValueError, OverflowError):
        raise InputError(MISMATCH) from None
    network = Network(shape)
    for name, values in _named(network).items():
        if name not in entries or entries[name].shape != values.shape or entries[name].dtype.kind != "f":
            raise InputError(MISMATCH)
        if not (np.abs(entries[name]) <= np.float64(MAX_WEIGHT)).all():
            _not_finite()
        values[:] = entries[name]
    return network
