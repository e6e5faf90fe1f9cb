"""The half of the site that this project wrote: its Python, scripts, styles and brains."""

from pathlib import Path

import qengine
import qworkshop
from qworkshop.paths import static_dir
from qworkshop.site import packs
from qworkshop.site.tools import Files, cached_files, read_files

HOST_ONLY = (
    "qworkshop/site/",
    "qworkshop/commands/",
    "qworkshop/static/",
    "qworkshop/cli.py",
    "qworkshop/terminal.py",
    "qengine/gym/",
)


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
        **_pack(python, lib),
    }


def _pack(python: Files, lib: str) -> Files:
    def make() -> Files:
        return {"app.pack": packs.packed(packs.compiled(python, optimize=0))}

    return cached_files("app", {lib: b"", **python}, make)
