"""Python files made ready for the page: compiled to its bytecode, and packed to load in one request."""

import gzip
import io
import json
import tempfile
import zipfile
from pathlib import Path

from qworkshop.site.downloads import PINS
from qworkshop.site.tools import Files, cached, run_node, write_files

COMPILER = Path(__file__).with_name("compile.mjs")


def zipped(files: Files) -> bytes:
    """Gzip of an uncompressed zip: smaller than a plain zip, and quicker for Python to import from."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        # zipimport finds a package without an __init__ only through its folder's own entry.
        folders = {name.rpartition("/")[0] + "/": b"" for name in files if "/" in name}
        for name, content in sorted((folders | files).items()):
            writer.writestr(zipfile.ZipInfo(name), content)
    return gzip.compress(archive.getvalue(), mtime=0)


def unzipped(archive: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(archive)) as reader:
        return {name: reader.read(name) for name in reader.namelist() if not name.endswith("/")}


def compiled(files: Files, optimize: int) -> Files:
    """Each .py replaced by its .pyc, which halves start-up. Pyodide compiles, as its Python may be newer."""
    pin = PINS["pyodide"]
    pyodide = cached(f"pyodide-{pin.version}", lambda folder: write_files(folder, pin.files()))
    sources = {name: content.decode() for name, content in files.items() if name.endswith(".py")}
    with tempfile.TemporaryDirectory() as scratch:
        given, made = Path(scratch) / "sources.json", Path(scratch) / "bytecode.zip"
        given.write_text(json.dumps(sources), "utf-8")
        arguments = [COMPILER, pyodide, given, made, optimize]
        purpose = "compile the page's Python, which needs Node 20 or newer"
        run_node("node", [str(argument) for argument in arguments], purpose)
        bytecode = unzipped(made.read_bytes())
    return {name: content for name, content in files.items() if name + "c" not in bytecode} | bytecode


def packed(files: Files) -> bytes:
    """Gzip of one JSON line of [name, size] pairs, then the files. `workers/boot.js` unpacks it.

    The browser inflates this natively while Python is still starting, which a zip or wheel doesn't allow.
    """
    names = sorted(files)
    index = json.dumps([[name, len(files[name])] for name in names]).encode()
    return gzip.compress(b"".join([index, b"\n", *(files[name] for name in names)]), mtime=0)
