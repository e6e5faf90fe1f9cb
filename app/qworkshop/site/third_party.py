"""The half of the site that others wrote: Pyodide, numpy, Panel, Bokeh and the fonts, cut to what we use."""

import json
from fnmatch import fnmatch
from pathlib import Path

from qworkshop.site import lazy, packs
from qworkshop.site.downloads import PINS, pins_for
from qworkshop.site.tools import Files, cached_files
from qworkshop.terminal import say

UNUSED_STDLIB = """
    _pyrepl/* xmlrpc/* wsgiref/* dbm/* sqlite3/* pdb.py bdb.py doctest.py _pyio.py _pydatetime.py
    pickletools.py imaplib.py mailbox.py optparse.py smtplib.py ftplib.py poplib.py plistlib.py trace.py
    wave.py tabnanny.py modulefinder.py pyclbr.py _osx_support.py _aix_support.py http/server.py
    encodings/cp[125-9]* encodings/cp0* encodings/mac_* encodings/iso* encodings/koi* encodings/euc*
    multiprocessing/* xml/* pydoc.py tarfile.py concurrent/interpreters/* compileall.py zipapp.py
""".split()
UNUSED_IN_WHEELS = """
    */tests/* *.pyi *.ts *.map *.pxd *.h *.a *.c *.data/* */RECORD *-linux-gnu.so typings/*
    numpy/f2py/* numpy/testing/* numpy/polynomial/* numpy/fft/* numpy/_pyinstaller/*
    numpy/random/_examples/* numpy/_core/*_tests.* numpy/_core/_simd.* numpy/linalg/lapack_lite.*
    numbergen/* packaging/licenses/* pyviz_comms/labextension/static/*
    bokeh/_sri/* bokeh/client/* bokeh/command/* bokeh/sampledata/* bokeh/sphinxext/*
    bokeh/server/static/* bokeh/server/views/* bokeh/server/asgi.py bokeh/server/co* bokeh/server/tornado.py
    panel/auth.py panel/chat/* panel/command/* panel/compiler.py panel/dist/* panel/package-lock.json
    panel/pane/vtk/* panel/pipeline.py panel/template/* panel/ui/* panel/io/a* panel/io/co* panel/io/django/*
    panel/io/fastapi.py panel/io/handlers.py panel/io/jupyter* panel/io/server.py panel/io/sticky.py
""".split()
# Panel and Bokeh look for these files even when they don't use them.
EXPECTED = [
    "panel/dist/css/*",
    "panel/dist/bundled/theme/*",
    "panel/dist/bundled/reactiveesm/*",
    f"bokeh/_sri/{PINS['bokeh'].version}.json",
]
# These are read at import, which takes time, but only servers, notebooks and help() need what is in them.
EMPTIED = ["panel/_templates/*", "bokeh/core/_templates/*", "numpy/_core/_add_newdocs*.py"]
FOR_EVERY_WORKER = ("numpy", "markupsafe")
LAZY_PACKAGES = """
    panel panel/layout panel/models panel/pane panel/theme panel/widgets bokeh/embed bokeh/io bokeh/models
    bokeh/models/annotations bokeh/models/renderers bokeh/models/ui bokeh/models/widgets
""".split()


def third_party_files() -> Files:
    return cached_files("third-party", recipe(), _assemble)


def recipe() -> Files:
    """Everything that the result depends on."""
    steps = [Path(__file__), Path(lazy.__file__), Path(packs.__file__), packs.COMPILER]
    return {"pins": repr(pins_for("page")).encode()} | {path.name: path.read_bytes() for path in steps}


def _assemble() -> Files:
    say("Preparing Python for the browser. This happens once.")
    packages = {name: pin.files() for name, pin in pins_for("page").items()}
    pyodide, bokeh, panel = packages["pyodide"], packages["bokeh"], packages["panel"]
    wheels = {
        path: b"" if matches(path, EMPTIED) else content
        for name, files in packages.items()
        if PINS[name].source == "pip"
        for path, content in files.items()
        if not matches(path, UNUSED_IN_WHEELS) or matches(path, EXPECTED)
    }
    wheels |= {f"{package}/__init__.py": lazy.lazy_init(wheels, package) for package in LAZY_PACKAGES}
    wheels["panel/__init__.py"] += b"import panel.reactive\n"  # Its circular imports must start here.
    stdlib = packs.unzipped(pyodide["python_stdlib.zip"])
    say("  compiling")
    stdlib = packs.compiled(
        {path: code for path, code in stdlib.items() if not matches(path, UNUSED_STDLIB)}, 2
    )
    wheels = packs.compiled(wheels, optimize=2)
    numpy = {path: content for path, content in wheels.items() if path.startswith(FOR_EVERY_WORKER)}
    inter, serif = packages["@fontsource-variable/inter"], packages["@fontsource/source-serif-4"]
    return {
        **{name: pyodide[name] for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")},
        # Pyodide wants its list of packages, though the page installs none of them.
        "pyodide-lock.json": json.dumps(json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}).encode(),
        "stdlib.pack": packs.zipped(stdlib),
        "numpy.pack": packs.packed(numpy),
        "panel.pack": packs.packed({path: content for path, content in wheels.items() if path not in numpy}),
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
        "idiomorph.js": packages["idiomorph"]["dist/idiomorph.esm.js"],
    }


def matches(path: str, patterns: list[str]) -> bool:
    return any(fnmatch(path, pattern) for pattern in patterns)
