"""A place to drop or choose many files at once."""

import base64
from collections.abc import Callable
from typing import Any

import param

from qengine.errors import InputError
from qworkshop.components.base import Component

MOST_FILES, MOST_BYTES = 2000, 50_000_000


class DropZone(Component):
    """Passes on one list of (name, content). Too much isn't even read."""

    script = "drop_zone.js"
    label = param.String()
    words = param.String()
    most_files = param.Integer(default=MOST_FILES)
    most_bytes = param.Integer(default=MOST_BYTES)

    def __init__(self, label: str, words: str, on_files: Callable[[list[tuple[str, bytes]]], object]) -> None:
        super().__init__(label=label, words=words)
        self._on_files = on_files

    def receive(self, message: Any) -> object:
        if message == "too much":
            raise InputError(f"that is over the limit of {MOST_FILES:,} files or {MOST_BYTES // 10**6} MB")
        return self._on_files([(name, base64.b64decode(content)) for name, content in message])
