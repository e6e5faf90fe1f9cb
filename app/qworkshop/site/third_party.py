"""The scripts and fonts that others wrote, taken from their packages as they are."""

import json
from fnmatch import fnmatch
from pathlib import Path

from qworkshop.site.downloads import PINS, PINS_FILE
from qworkshop.site.tools import Files, cached_files


def third_party_files() -> Files:
    recipe = {path.name: path.read_bytes() for path in (PINS_FILE, Path(__file__))}
    return cached_files("third-party", recipe, _assemble)


def _assemble() -> Files:
    pyodide, bokeh, panel = (PINS[name].files() for name in ("pyodide", "bokeh", "panel"))
    inter, serif = PINS["@fontsource-variable/inter"].files(), PINS["@fontsource/source-serif-4"].files()
    return {
        **{name: pyodide[name] for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")},
        # Pyodide wants its list of packages, though the page installs none of them.
        "pyodide-lock.json": json.dumps(json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}).encode(),
        "bokeh.min.js": bokeh["bokeh/server/static/js/bokeh.min.js"],
        "bokeh-widgets.min.js": bokeh["bokeh/server/static/js/bokeh-widgets.min.js"],
        "panel.min.js": panel["panel/dist/panel.min.js"],
        **{
            path.replace("panel/", f"panel/{PINS['panel'].version}/", 1): content
            for path, content in panel.items()
            if fnmatch(path, "panel/dist/bundled/reactiveesm/*.js")
        },
        "inter-latin.woff2": inter["files/inter-latin-wght-normal.woff2"],
        "inter-greek.woff2": inter["files/inter-greek-wght-normal.woff2"],
        "source-serif.woff2": serif["files/source-serif-4-latin-600-normal.woff2"],
        "idiomorph.js": PINS["idiomorph"].files()["dist/idiomorph.esm.js"],
    }
