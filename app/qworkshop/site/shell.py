"""Fills in `index.html` and `sw.js`, the only files whose names stay the same between builds."""

import gzip
import json
import os
import re
from html import escape

from qengine.forge.exercises import EXERCISES
from qengine.worlds.maze.layout import read_maze
from qengine.worlds.maze.rules import opening
from qworkshop.components.markup.sprites import icon
from qworkshop.machine.parts import machine
from qworkshop.paths import static_dir
from qworkshop.site.tools import Files, cached_files, fingerprint
from qworkshop.stations.catalogue import STATIONS, Entry
from qworkshop.stations.start.panes.loop import loop
from qworkshop.stations.start.panes.pictures import board

FIRST_SCREEN = re.compile(r"pyodide.*|(stdlib|app)\.pack|.*\.(zst|min\.js|woff2|css)|brains/arcade\.npz")
"""The files of any size that arrive before the first screen works."""
STARTING_SCRIPT = re.compile(r"app-\w+/(page|workers)/(?!job-).*\.js")


def shell_files(files: Files, lib: str, app: str, imported: list[str]) -> Files:
    """`files` is the rest of the site, inside the folders `lib` and `app`.

    `imported` has our files that the first screen imports. Their components' scripts load ahead of need.
    """
    twins = (name.removesuffix(".pyc") + ".js" for name in imported if "/components/" in name)
    scripts = [name for name in twins if f"{app}/{name}" in files]
    sizes = {name: len(content) for name, content in files.items()}
    weights = _weights(files, lib, app)
    site = {"lib": lib, "app": app, "sizes": sizes, "scripts": scripts, "weights": weights}
    others = list(STATIONS.items())[1:]
    index = _filled(
        "index.html",
        lib=lib,
        app=app,
        icon=icon("player"),
        site=json.dumps(site),
        preloads=json.dumps([name for name in files if STARTING_SCRIPT.fullmatch(name)]),
        address=_public_address(),
        tabs="".join(f'<a href="#{name}" data-tab="{name}">{_tab(each.title)}</a>' for name, each in others),
        stations="\n".join([_front_page(), *(_section(name, entry) for name, entry in others)]),
    )
    kept = ["./", *(name for name in files if not name.endswith("link-preview.png"))]
    offline = _filled("sw.js", version=fingerprint({"index.html": index}), files=json.dumps(kept))
    return {"sw.js": offline, "index.html": index}


def _weights(files: Files, lib: str, app: str) -> dict[str, object]:
    """For the loader: the bytes of each file that travel from a host with gzip."""
    names = {path: path.removeprefix(f"{lib}/").removeprefix(f"{app}/") for path in files}
    first = {name: files[path] for path, name in names.items() if FIRST_SCREEN.fullmatch(name)}
    travelling = {name: _gzipped_size(name, content) for name, content in first.items()}
    return {"travelling": travelling, "total": sum(travelling.values())}


def _gzipped_size(name: str, content: bytes) -> int:
    def measure() -> Files:
        return {"size": b"%d" % len(gzip.compress(content, 6))}

    return (
        len(content)
        if name.endswith((".pack", ".zst"))
        else int(cached_files("sizes", {name: content}, measure)["size"])
    )


def _public_address() -> str:
    """Most sites that preview a link want its picture's whole address, which only the publisher knows."""
    address = os.environ.get("QWORKSHOP_ADDRESS", "")
    return address and escape(address.rstrip("/") + "/")


def _front_page() -> str:
    maze = read_maze("classic")
    picture = machine(board(maze, opening(maze)))
    return _filled("start.html", machine=picture, loop=loop(), exercises=str(len(EXERCISES))).decode()


def _tab(title: str) -> str:
    """A phone shows only the last word."""
    return re.sub(r"^.* ", r"<span>\g<0></span>", escape(title))


def _section(name: str, entry: Entry) -> str:
    return (
        f'<section data-station="{name}" aria-labelledby="{name}-title" hidden>'
        f'<header class="intro"><h1 id="{name}-title" tabindex="-1">{escape(entry.title)}</h1>'
        f'<p class="lead">{escape(entry.lead)}</p></header>'
        f'<div class="mount"></div><div class="preview">{entry.preview()}</div>'
        f'<p class="onward">{entry.onward}</p></section>'
    )


def _filled(template: str, **fields: str) -> bytes:
    text = (static_dir() / template).read_text("utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda match: fields[match[1]], text).encode()
