"""The half of the site that this project wrote: its Python, scripts, styles and brains."""

import json
from pathlib import Path

import qengine
import qworkshop
from qworkshop.paths import static_dir
from qworkshop.site.listings import listings
from qworkshop.site.tools import Files, read_files

HOST_ONLY = (
    "qworkshop/site/",
    "qworkshop/commands/",
    "qworkshop/static/",
    "qworkshop/cli.py",
    "qworkshop/terminal.py",
)


def source_files() -> Files:
    return {
        f"{package.__name__}/{name}": content
        for package in (qengine, qworkshop)
        for name, content in read_files(Path(package.__path__[0])).items()
        if not f"{package.__name__}/{name}".startswith(HOST_ONLY)
    }


def python_files() -> Files:
    return {name: content for name, content in source_files().items() if not name.endswith((".js", ".css"))}


def first_party_files(lib: str) -> Files:
    """All but the Python. `lib` is the name of the third-party folder, which lies beside this one."""
    source = source_files()
    static = {name: content for name, content in read_files(static_dir()).items() if "/" in name}
    styles = {name: content for name, content in (static | source).items() if name.endswith(".css")}
    scripts = {name: content for name, content in source.items() if name.endswith(".js")}
    return {
        **{name: content for name, content in static.items() if name not in styles},
        **scripts,
        "workshop.css": b"\n".join(styles.values()).replace(b"{{lib}}", f"../{lib}".encode()),
        "listings.json": json.dumps(listings()).encode(),
    }
