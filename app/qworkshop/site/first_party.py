"""The half of the site that this project wrote: its Python, scripts, styles and brains."""

import json
from pathlib import Path

import qengine
import qworkshop
from qworkshop.paths import static_dir
from qworkshop.site import packs
from qworkshop.site.listings import listings
from qworkshop.site.tools import Files, cached_files, read_files
from qworkshop.stations.start.model.recording import recording

HOST_ONLY = (
    "qworkshop/site/",
    "qworkshop/commands/",
    "qworkshop/static/",
    "qworkshop/cli.py",
    "qworkshop/terminal.py",
)
FORGE = ("qengine/forge/", "qengine/textbook/", "qworkshop/stations/forge/", "qworkshop/sandbox/")
"""Downloaded when the Forge is first opened."""
SANDBOX_ONLY = ("qengine/gym/", "qworkshop/sandbox/inside.")
ANSWERS = ("qengine/textbook/", "qengine/forge/")
"""Kept out of the sandbox, so that code inside can't pass by calling them."""
RUNNER = ("qengine/forge/inside/", "qengine/forge/__init__.", "qworkshop/__init__.", "qworkshop/sandbox/")


def first_party_files(lib: str) -> Files:
    """`lib` is the name of the third-party folder, which lies beside this one on the site."""
    source = {
        f"{package.__name__}/{name}": content
        for package in (qengine, qworkshop)
        for name, content in read_files(Path(package.__path__[0])).items()
        if not f"{package.__name__}/{name}".startswith(HOST_ONLY)
    }
    static = {name: content for name, content in read_files(static_dir()).items() if "/" in name}
    styles = {name: content for name, content in (static | source).items() if name.endswith(".css")}
    scripts = {name: content for name, content in source.items() if name.endswith(".js")}
    python = {name: content for name, content in source.items() if name not in styles | scripts}
    return {
        **{name: content for name, content in static.items() if name not in styles},
        **scripts,
        "workshop.css": b"\n".join(styles.values()).replace(b"{{lib}}", f"../{lib}".encode()),
        "listings.json": json.dumps(listings()).encode(),
        **_pack(python, lib),
    }


def _pack(python: Files, lib: str) -> Files:
    return cached_files("app", {lib: Path(__file__).read_bytes(), **python}, lambda: _split(python))


def _split(python: Files) -> Files:
    as_source = _under(python, "qengine/textbook/")  # The page shows these files as they are written.
    files = packs.compiled(_outside(python, *as_source), optimize=0) | as_source
    page = _outside(files, *SANDBOX_ONLY)
    return {
        "app.pack": packs.packed(_outside(page, *FORGE)),
        "start.recording": recording(),
        "forge.pack": packs.packed(_under(page, *FORGE)),
        "sandbox.pack": packs.packed(_outside(files, "qworkshop/", *ANSWERS) | _under(files, *RUNNER)),
    }


def _under(files: Files, *prefixes: str) -> Files:
    return {name: content for name, content in files.items() if name.startswith(prefixes)}


def _outside(files: Files, *prefixes: str) -> Files:
    return {name: content for name, content in files.items() if not name.startswith(prefixes)}
