"""This project's Python as the page gets it, divided by what a trial run of the first screen imports."""

import json
import re
from pathlib import Path

from qworkshop.paths import static_dir
from qworkshop.site import packs, pyodide, their_python
from qworkshop.site.tools import Files, cached_files, fingerprint, read_files
from qworkshop.stations.start.model.recording import recording
from qworkshop.terminal import say

TRIAL = pyodide.SCRIPTS / "first_screen.py"
IMPORTED = "imported.json"
ANSWERS = ("qengine/textbook/", "qengine/forge/")
"""Kept out of the sandbox, so that code inside can't pass by calling them."""
RUNNER = ("qengine/forge/inside/", "qengine/forge/__init__.", "qengine/forge/faults.")
IMPORT = re.compile(rb"^(?:import|from) ([\w.]+)", re.MULTILINE)


def our_packs(python: Files) -> tuple[Files, dict[str, list[str]]]:
    """Our packs, and the files of each part of the library that the first screen imports."""
    steps = {path.name: path.read_bytes() for path in (Path(__file__), Path(packs.__file__), TRIAL)}
    theirs = {part: fingerprint(their_python.recipe(part)).encode() for part in their_python.PARTS}
    files = cached_files("app", steps | theirs | python, lambda: _pack(python))
    return files, json.loads(files.pop(IMPORTED))


def _pack(python: Files) -> Files:
    theirs = {part: their_python.bytecode(part) for part in their_python.PARTS}
    ours = pyodide.compiled(python, 0, theirs["stdlib"])
    ours |= _under(python, "qengine/textbook/")  # The page shows these files as they are written.
    parts = {"app": ours} | {part: packs.parted(content) for part, content in theirs.items()}
    imported = _imported_at_first(python, packs.joined(ours), *theirs.values())
    imported -= parts["gymnasium"].keys()  # No worker starts with it, so it always comes whole and late.

    halves: dict[str, Files] = {}
    for part, files in parts.items():
        halves |= packs.divided(part, files, imported)
    first = {part: sorted(files.keys() & imported) for part, files in parts.items()}
    late = {name: packs.modules_in(files) for name, files in halves.items() if imported.isdisjoint(files)}
    index = {"qworkshop/runtime/late_imports.json": json.dumps(late).encode()}
    return {
        "app.pack": packs.packed(halves["app.pack"] | index),
        "app-rest.pack": packs.packed(halves["app-rest.pack"]),
        "sandbox.pack": packs.packed(_outside(ours, *ANSWERS) | _under(ours, *RUNNER)),
        "start.recording": recording(),
        IMPORTED: json.dumps(first).encode(),
    }


def _imported_at_first(python: Files, *installed: bytes) -> set[str]:
    named = {name.decode() for source in python.values() for name in IMPORT.findall(source)}
    static = packs.joined({f"static/{name}": content for name, content in read_files(static_dir()).items()})
    files, faults = json.loads(
        pyodide.run_script(TRIAL, json.dumps(sorted(named)).encode(), static, *installed)
    )
    if faults:
        say(f"The first screen failed in a trial run:\n{faults[0]}")
    return set(files)


def _under(files: Files, *prefixes: str) -> Files:
    return {name: content for name, content in files.items() if name.startswith(prefixes)}


def _outside(files: Files, *prefixes: str) -> Files:
    return {name: content for name, content in files.items() if not name.startswith(prefixes)}
