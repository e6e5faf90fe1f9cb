"""Many files as one download, and their division into what the first screen needs and the rest."""

import gzip
import json
from collections.abc import Collection
from posixpath import dirname

from qworkshop.site.tools import Files

CODE = (".pyc", ".so")


def joined(files: Files) -> bytes:
    """One JSON line of [name, size] pairs, then the files. `workers/packs.js` reads it."""
    names = sorted(files)
    index = json.dumps([[name, len(files[name])] for name in names]).encode()
    return b"".join([index, b"\n", *(files[name] for name in names)])


def parted(content: bytes) -> Files:
    offset, files = content.index(b"\n") + 1, {}
    for name, size in json.loads(content[:offset]):
        files[name] = content[offset : offset + size]
        offset += size
    return files


def packed(files: Files) -> bytes:
    """The browser inflates this natively while Python is still starting, which a zip doesn't allow."""
    return gzip.compress(joined(files), 7, mtime=0)


def divided(part: str, files: Files, imported: Collection[str]) -> dict[str, Files]:
    """`part.pack` has the modules in `imported`, `part-rest.pack` the others. Data follows its package."""

    def comes_first(name: str) -> bool:
        if name.endswith(CODE):
            return name in imported
        while name := dirname(name):
            if (package := f"{name}/__init__.pyc") in files:
                return package in imported
        return not files.keys().isdisjoint(imported)

    first = {name: content for name, content in files.items() if comes_first(name)}
    rest = {name: content for name, content in files.items() if name not in first}
    return {f"{part}.pack": first, f"{part}-rest.pack": rest} if first else {f"{part}.pack": rest}


def modules_in(files: Files) -> list[str]:
    paths = (name.partition(".")[0] for name in sorted(files) if name.endswith((".py", *CODE)))
    return [path.removesuffix("/__init__").replace("/", ".") for path in paths]
