"""Saved work: what a visitor trained, drew or wrote. All tabs share it, and only the visitor deletes it.

A thing's key is a hash of its content. So it is stored once however many tabs hold it, no tab can overwrite
another's, and damage shows when it is read.
"""

import asyncio
import hashlib
import json
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple, Protocol

from qengine.errors import InputError
from qengine.typed import quoted
from qworkshop.keeping.host import Host

FORMAT = 2
DAMAGED = "damaged"
"""The kind of thing that can't be read. It can still be downloaded and deleted."""
FULL = (
    "This browser’s storage is full or blocked, so your work won’t outlast this page. Everything else "
    "works; download whatever you want to keep, or delete some saved work."
)


class Storage(Protocol):
    """The browser's database: see static/workers/storage.js. A refusal is an OSError."""

    async def labels(self) -> list[tuple[str, str]]: ...
    async def read(self, key: str) -> bytes | None: ...
    async def write(self, key: str, label: str, content: bytes) -> None: ...
    async def delete(self, key: str) -> None: ...
    async def old_tabs(self, name: str) -> list[str]: ...
    async def read_old(self, name: str, tab: str) -> "OldRecord": ...
    async def delete_old(self, name: str, tab: str) -> None: ...


class OldRecord(NamedTuple):
    """An autosave of format 1, in which each tab kept everything that it knew of."""

    content: bytes
    time: float


class Thing(NamedTuple):
    key: str
    kind: str
    name: str
    about: Mapping[str, Any]
    """A little JSON, enough to list it without reading it."""
    size: int
    time: float
    """Seconds since 1970."""


class Store:
    def __init__(self, host: Host, storage: Storage) -> None:
        self._host, self._storage = host, storage
        self._things: dict[str, Thing] = {}
        self._unwritten: dict[str, bytes] = {}
        """Held until storage has taken them, so that they can be read even if it never does."""
        self._drafts: set[str] = set()
        self._turn = asyncio.Lock()
        self._jobs: set[asyncio.Task[None]] = set()
        self._failing = False

    def things(self, *kinds: str) -> list[Thing]:
        """Newest first, as of the last `refresh`."""
        found = (thing for thing in reversed(self._things.values()) if thing.kind in kinds)
        return sorted(found, key=lambda thing: -thing.time)

    def thing(self, key: str) -> Thing | None:
        return self._things.get(key)

    async def refresh(self) -> None:
        """Finds out what is stored, by this tab or any other. It reads no content."""
        await self.written()
        async with self._turn:
            try:
                labels = await self._storage.labels()
            except OSError:
                return  # The first save says why.
            unwritten = {key: self._things[key] for key in self._unwritten}
            fresh = {key: _read_label(key, label) for key, label in labels} | unwritten
            # Things saved at one moment keep their order, or a list would shuffle under the pointer.
            self._things = {key: fresh[key] for key in self._things if key in fresh} | fresh

    def put(
        self,
        kind: str,
        name: str,
        content: bytes,
        about: Mapping[str, Any] | None = None,
        *,
        replacing: str = "",
        when: float | None = None,
    ) -> str:
        """Saves it in the background, and returns its key at once.

        `replacing` is the key of an earlier draft of the same thing. That goes once this is safe, if this
        page made it and it hasn't been told to `keep` it.
        """
        key = _key(kind, content)
        if key not in self._things:
            self._drafts.add(key)
        self._things.pop(key, None)
        thing = self._things[key] = Thing(key, kind, name, about or {}, len(content), when or time.time())
        self._unwritten[key] = content
        replaced = replacing != key and replacing in self._drafts and self._forget(replacing)

        async def write() -> None:
            label = json.dumps({"format": FORMAT, **thing._asdict()})
            await self._storage.write(key, label, content)
            self._failing = False
            if self._things.get(key) is thing:
                self._unwritten.pop(key, None)
            if replaced and replacing not in self._things:
                await self._storage.delete(replacing)

        self._in_turn(write)
        return key

    def keep(self, key: str) -> None:
        """No later draft replaces it."""
        self._drafts.discard(key)

    async def read(self, key: str, checked: bool = True) -> bytes:
        """Raises InputError if it is gone or damaged."""
        if key in self._unwritten:
            return self._unwritten[key]
        thing = self._things.get(key)
        name = quoted(thing.name, 60) if thing else "that saved work"
        try:
            content = await self._storage.read(key)
        except OSError:
            raise InputError(f"{name} could not be read from this browser’s storage") from None
        if content is None:
            raise InputError(f"{name} is no longer saved in this browser")
        if checked and _key(key.rpartition(":")[0], content) != key:
            raise InputError(f"{name} is damaged, so it was not opened")
        return content

    def delete(self, key: str) -> None:
        self._forget(key)
        self._in_turn(lambda: self._storage.delete(key))

    async def written(self) -> None:
        """Returns once storage has dealt with everything so far."""
        while self._jobs:
            await asyncio.wait(self._jobs)

    async def migrate(self, name: str, convert: Callable[[OldRecord], object]) -> None:
        """Passes each autosave of format 1 to `convert`, which should `put` what is in it or raise.

        They come oldest first and one at a time, and each is deleted only when its things are stored.
        """
        try:
            for tab in await self._storage.old_tabs(name):
                record = await self._storage.read_old(name, tab)
                try:
                    convert(record)
                except Exception:  # Damaged bytes can fail in any way.
                    self.put(DAMAGED, f"An autosave from {name}", record.content, when=record.time)
                    self._host.notify(
                        "Some saved work is damaged, so it was not opened. It is listed with the rest.",
                        problem=True,
                    )
                await self.written()
                if not self._unwritten:
                    await self._storage.delete_old(name, tab)
        except OSError:
            return  # The first save says why.

    def _forget(self, key: str) -> bool:
        self._drafts.discard(key)
        self._unwritten.pop(key, None)
        return self._things.pop(key, None) is not None

    def _in_turn(self, action: Callable[[], Awaitable[None]]) -> None:
        async def job() -> None:
            async with self._turn:
                try:
                    await action()
                except OSError:
                    if not self._failing:
                        self._host.notify(FULL, problem=True)
                    self._failing = True

        self._jobs.add(task := self._host.start(job()))
        task.add_done_callback(self._jobs.discard)


def _key(kind: str, content: bytes) -> str:
    return f"{kind}:{hashlib.sha256(content).hexdigest()[:24]}"


def _read_label(key: str, label: str) -> Thing:
    try:
        fields = json.loads(label)
        if fields["format"] == FORMAT:
            kind, name, about = str(fields["kind"]), str(fields["name"]), dict(fields["about"])
            return Thing(key, kind, name, about, int(fields["size"]), float(fields["time"]))
    except (ValueError, KeyError, TypeError):
        pass
    return Thing(key, DAMAGED, "Work that is damaged, or from a newer workshop", {}, 0, 0)
