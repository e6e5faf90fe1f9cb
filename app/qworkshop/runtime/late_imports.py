"""Fetches the Python that the first screen doesn't need, as soon as anything imports a part of it."""

import asyncio
import importlib
import json
import sys
import zlib
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from qengine.errors import InputError
from qworkshop.runtime import browser

_missing: dict[str, set[str]] = {}
"""The modules in each pack that has yet to arrive."""
_fetching = asyncio.Lock()


class Fetcher:
    """A finder that finds nothing. It puts a module's pack in place for the usual one, which comes next."""

    @staticmethod
    def find_spec(name: str, *_: Any) -> None:
        if pack := _pack_of(name):
            print(f"Waiting for {pack}, to import {name}")  # In the browser's console.
            content, failure = browser.host().pack_now(pack)
            try:
                _add(pack, browser.to_js(zlib.decompress(content.to_bytes(), wbits=31)))
            except zlib.error:
                raise InputError(failure) from None


def watch(*present: str) -> None:
    """Starts fetching for imports. `present` names the packs that are here already."""
    index = json.loads(Path(__file__).with_suffix(".json").read_bytes())
    _missing.update({pack: set(modules) for pack, modules in index.items() if pack not in present})
    sys.meta_path.insert(sys.meta_path.index(PathFinder), Fetcher)


async def prefetch(*modules: str) -> None:
    """Brings these modules' files, so that importing them needn't hold up the worker."""
    for pack in filter(None, map(_pack_of, modules)):
        await fetch(pack)


async def fetch(pack: str) -> None:
    async with _fetching:
        if pack in _missing:
            _add(pack, await browser.ask("pack", pack, failure=InputError))


def _pack_of(name: str) -> str | None:
    return next((pack for pack, modules in _missing.items() if name in modules), None)


def _add(pack: str, content: Any) -> None:
    if _missing.pop(pack, None):  # An import may have overtaken a prefetch.
        browser.host().unpack(content)
        importlib.invalidate_caches()
