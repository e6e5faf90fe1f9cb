"""Runs the page's own Python under Node, as the build's Python may be older."""

import io
import json
import tempfile
import zipfile
from pathlib import Path

from qworkshop.paths import static_dir
from qworkshop.site.downloads import PINS
from qworkshop.site.tools import Files, cached, cached_files, run_node, write_files

SCRIPTS = Path(__file__).with_name("in_pyodide")
COMPILER = SCRIPTS / "to_bytecode.py"


def run_script(script: Path, given: bytes, *installed: bytes) -> bytes:
    """What the script makes. Each of `installed` is files for it to import, as `packs.joined` gives them."""
    pin = PINS["pyodide"]
    pyodide = cached(f"pyodide-{pin.version}", lambda folder: write_files(folder, pin.files()))
    files = {str(number): content for number, content in enumerate(installed)}
    with tempfile.TemporaryDirectory() as scratch:
        write_files(Path(scratch), files | {"given": given})
        paths = [SCRIPTS / "run.mjs", pyodide, static_dir() / "workers/packs.js", script]
        purpose = "run the page's Python, which needs Node 20 or newer"
        run_node("node", [*map(str, paths), "given", "made", *files], purpose, cwd=Path(scratch))
        return (Path(scratch) / "made").read_bytes()


def compiled(files: Files, optimize: int, *installed: bytes) -> Files:
    """Each .py replaced by its .pyc, which halves start-up."""
    sources = {name: content.decode() for name, content in files.items() if name.endswith(".py")}
    bytecode = unzipped(run_script(COMPILER, json.dumps([optimize, sources]).encode(), *installed))
    return {name: content for name, content in files.items() if name + "c" not in bytecode} | bytecode


def zstd(content: bytes) -> bytes:
    def make() -> Files:
        return {"made": run_script(script, content)}

    script = SCRIPTS / "to_zstd.py"
    return cached_files("zstd", {"script": script.read_bytes(), "content": content}, make)["made"]


def unzipped(archive: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(archive)) as reader:
        return {name: reader.read(name) for name in reader.namelist() if not name.endswith("/")}
