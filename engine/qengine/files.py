"""Writing a file so that a crash can't leave half of one."""

import os
from pathlib import Path

from qengine.errors import InputError


def write_atomically(path: Path, data: bytes) -> None:
    partial = _partial(path)
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def check_writable(path: Path, replacing: bool) -> None:
    """Raises InputError now, before long work whose result can't be saved or would destroy a file."""
    try:
        if (path.exists() and not path.is_file()) or not path.parent.is_dir():
            raise InputError(f"can't write {path}: it must name a file in a folder that exists")
        if not replacing and path.exists() and path.stat().st_size:
            raise InputError(f"{path} already exists: choose another name, or replace it with --force")
        _partial(path).write_bytes(b"")
        _partial(path).unlink()
    except OSError as error:
        raise InputError(f"can't write {path}: {error.strerror}") from None


def _partial(path: Path) -> Path:
    return path.with_name(f".{path.name}.{os.getpid()}.partial")
