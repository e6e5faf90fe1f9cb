"""What others wrote that only the Forge loads: the editor, and the sandbox's extra Python."""

import json
import re
from pathlib import Path

from qworkshop.site import packs, third_party
from qworkshop.site.downloads import PINS, pins_for
from qworkshop.site.third_party import UNUSED_IN_WHEELS, UNUSED_STDLIB, matches
from qworkshop.site.tools import Files, cached_files

# Tests, sources of compiled code, and the parts of Gymnasium that need packages which a browser lacks.
NEVER_IMPORTED = """
    */tests/* *.pyi *.pxd *.h *.a *.c */RECORD numpy/_pyinstaller/* numpy/random/_examples/*
    numpy/_core/*_tests.* numpy/_core/_simd.* numpy/linalg/lapack_lite.*
    gymnasium/envs/mujoco/* gymnasium/envs/box2d/* gymnasium/envs/phys2d/* gymnasium/envs/tabular/*
    */img/* */assets/* */font/*
""".split()
IMPORT = re.compile(r"""^((?:import|export) .* from )['"]([^'"]+)['"];?$""", re.MULTILINE)


def forge_files() -> Files:
    recipe = {
        "own pins": repr(pins_for("sandbox") | pins_for("editor")).encode(),
        "own steps": Path(__file__).read_bytes(),
        **third_party.recipe(),
    }
    return cached_files("forge", recipe, lambda: {"extras.pack": _extras(), **_editor()})


def _extras() -> bytes:
    """Gymnasium, and what the page's packs leave out of numpy and the standard library."""
    stdlib = packs.unzipped(PINS["pyodide"].files()["python_stdlib.zip"])
    files = {path: code for path, code in stdlib.items() if matches(path, UNUSED_STDLIB)}
    files |= {path: code for path, code in PINS["numpy"].files().items() if matches(path, UNUSED_IN_WHEELS)}
    for pin in pins_for("sandbox").values():
        files |= pin.files()
    wanted = {path: content for path, content in files.items() if not matches(path, NEVER_IMPORTED)}
    return packs.packed(packs.compiled(wanted, optimize=0))


def _editor() -> Files:
    """CodeMirror's modules, side by side, importing each other by file name as a browser needs."""
    modules = {}
    for name, pin in pins_for("editor").items():
        files = pin.files()
        entry = json.loads(files["package.json"])["exports"]["import"].removeprefix("./")
        code = IMPORT.sub(lambda found: f'{found[1]}"./{_file_name(found[2])}";', files[entry].decode())
        modules[f"editor/{_file_name(name)}"] = code.encode()
    return modules


def _file_name(package: str) -> str:
    return PINS[package].name.removeprefix("@").replace("/", "-") + ".js"
