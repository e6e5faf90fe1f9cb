"""The page's own Python, without a browser: the pinned Pyodide, numpy and Gymnasium, under Node.

WebAssembly's arithmetic is the same everywhere, so what this works out is what every visitor's page does.
"""

import json
import subprocess
from pathlib import Path

from qworkshop.site.downloads import PINS
from qworkshop.site.tools import cached, write_files

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("numpy", "markupsafe", "gymnasium", "cloudpickle", "farama_notifications", "typing_extensions")
VERSIONS = {name: PINS[name].version for name in ("pyodide", "numpy", "gymnasium")}


def run_in_page_python(code, **folders):
    """The checkout is the working folder, and each of `folders` appears as /NAME."""
    pyodide, *packages = (_unpacked(PINS[name]) for name in ("pyodide", *PACKAGES))
    mounts = {f"/packages/{name}": folder for name, folder in zip(PACKAGES, packages, strict=True)}
    paths = [*mounts, "/checkout/engine", "/checkout/app", "/checkout/tests"]
    paths.append("/checkout/app/qworkshop/site/in_pyodide")  # What Gymnasium needs and Pyodide lacks.
    mounts |= {"/checkout": ROOT} | {f"/{name}": folder for name, folder in folders.items()}
    start = [
        "import os, sys",
        "os.chdir('/checkout')",
        f"sys.path += {paths}",
        "sys.dont_write_bytecode = False",
    ]
    job = {
        "folders": {inside: str(Path(outside).resolve()) for inside, outside in mounts.items()},
        "code": "\n".join([*start, code]),
    }
    subprocess.run(["node", Path(__file__).with_suffix(".mjs"), pyodide, json.dumps(job)], check=True)


def _unpacked(pin):
    return cached(f"{pin.name}-{pin.version}", lambda folder: write_files(folder, pin.files()))
