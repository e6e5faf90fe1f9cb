"""The editor for visitors' code, which loads only when it is shown."""

import json
import re
from pathlib import Path

from qworkshop.site.downloads import PINS, pins_for
from qworkshop.site.tools import Files, cached_files

IMPORT = re.compile(r"""^((?:import|export) .* from )['"]([^'"]+)['"];?$""", re.MULTILINE)


def editor_files() -> Files:
    recipe = {"pins": repr(pins_for("editor")).encode(), "steps": Path(__file__).read_bytes()}
    return cached_files("editor", recipe, _editor)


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
