"""The Python that others wrote, in four parts, each compiled once and then divided for the page."""

from collections.abc import Collection
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

from qworkshop.site import lazy, packs, pyodide
from qworkshop.site.downloads import PINS, pins_for
from qworkshop.site.tools import Files, cached_files
from qworkshop.terminal import say

PARTS = {"stdlib": 2, "numpy": 2, "panel": 2, "gymnasium": 0}
"""How far each is optimised. Level 2 drops docstrings and asserts, but Gymnasium checks input by assert."""
ZSTD = ("numpy", "panel")
"""Their first halves come to a third less this way. Python inflates them, so its own can't be among them."""
PLACEHOLDER = pyodide.SCRIPTS / "_multiprocessing.py"
# Besides code, the files that Python looks for.
DATA = f"""
    */METADATA panel/package.json panel/dist/css/* panel/dist/bundled/theme/*
    panel/theme/css/* pyviz_comms/notebook.js pyviz_comms/labextension/package.json
    bokeh/_sri/{PINS["bokeh"].version}.json
""".split()
# Some of these are slow to read at import, and only servers, notebooks and help() need what is in them.
EMPTIED = """
    panel/_templates/* panel/dist/bundled/reactiveesm/* bokeh/core/_templates/* numpy/_core/_add_newdocs*.py
""".split()


def recipe(part: str) -> Files:
    """Everything that the part's bytecode depends on."""
    steps = [Path(__file__), pyodide.COMPILER]
    steps += {"stdlib": [], "gymnasium": [PLACEHOLDER]}.get(part, [Path(lazy.__file__)])
    pins = repr([PINS["pyodide"], *pins_for(part).values()])
    return {part: pins.encode()} | {path.name: path.read_bytes() for path in steps}


def bytecode(part: str) -> bytes:
    """All its files, joined."""
    return cached_files("library", recipe(part), lambda: {part: packs.joined(_compiled(part))})[part]


def library_packs(imported: dict[str, list[str]]) -> Files:
    """`imported` has the files of each part that the first screen imports."""
    files: Files = {}
    for part in PARTS:
        division = {"first": " ".join(imported[part]).encode(), "packs": Path(packs.__file__).read_bytes()}
        files |= cached_files("packs", recipe(part) | division, partial(_packs, part, set(imported[part])))
    return files


def _packs(part: str, imported: Collection[str]) -> Files:
    halves = packs.divided(part, packs.parted(bytecode(part)), imported)
    first = {f"{part}.zst": pyodide.zstd(packs.joined(halves.pop(f"{part}.pack")))} if part in ZSTD else {}
    return first | {name: packs.packed(files) for name, files in halves.items()}


def _compiled(part: str) -> Files:
    """Compiling is the slow step, so it is repeated only if the Python itself has changed."""
    files = _sources(part)
    python = {path: files.pop(path) for path in list(files) if path.endswith(".py")}

    def make() -> Files:
        say(f"  compiling {part} for the browser, which happens once")
        return {part: packs.joined(pyodide.compiled(python, PARTS[part]))}

    compiler = {repr([PINS["pyodide"].sha256, PARTS[part]]): pyodide.COMPILER.read_bytes()}
    return files | packs.parted(cached_files("bytecode", compiler | python, make)[part])


def _sources(part: str) -> Files:
    if part == "stdlib":
        return pyodide.unzipped(PINS["pyodide"].files()["python_stdlib.zip"])
    files = {
        path: b"" if _matches(path, EMPTIED) else content
        for pin in pins_for(part).values()
        for path, content in pin.files().items()
        if _matches(path, ["*.py", "*-emscripten.so", *DATA, *EMPTIED]) and "/tests/" not in path
    }
    if part == "gymnasium":
        return files | {PLACEHOLDER.name: PLACEHOLDER.read_bytes()}
    return files | (lazy.lazy_inits(files) if part == "panel" else lazy.lazy_linalg(files))


def _matches(path: str, patterns: list[str]) -> bool:
    return any(fnmatch(path, pattern) for pattern in patterns)
