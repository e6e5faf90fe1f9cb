"""Python's way to static/workers/page-worker.js. It is looked up on first use, so views import anywhere."""

from importlib import import_module
from typing import Any

from qworkshop.keeping.store import OldRecord


def host() -> Any:
    return import_module("workshop_host")


def to_js(content: bytes) -> Any:
    return import_module("pyodide.ffi").to_js(content)


async def ask(name: str, *args: Any, failure: type[Exception] = OSError) -> Any:
    """Awaits one of the host's functions."""
    try:
        return await getattr(host(), name)(*args)
    except import_module("pyodide.ffi").JsException as error:
        raise failure(error.message) from None


class Database:
    """static/workers/storage.js, as a `Storage`."""

    async def labels(self) -> list[tuple[str, str]]:
        return [(key, label) for key, label in await ask("labels")]

    async def read(self, key: str) -> bytes | None:
        content = await ask("read", key)
        return None if content is None else bytes(content.to_bytes())

    async def write(self, key: str, label: str, content: bytes) -> None:
        await ask("write", key, label, to_js(content))

    async def delete(self, key: str) -> None:
        await ask("remove", key)

    async def old_tabs(self, name: str) -> list[str]:
        return list(await ask("oldTabs", name))

    async def read_old(self, name: str, tab: str) -> OldRecord:
        content, time = await ask("readOld", name, tab)
        return OldRecord(content.to_bytes(), time)

    async def delete_old(self, name: str, tab: str) -> None:
        await ask("removeOld", name, tab)
