"""Compiles sources, and makes a zip of their bytecode."""

import importlib.util
import json
import marshal
import zipfile
from pathlib import Path


async def main() -> None:
    optimize, sources = json.loads(Path("given").read_bytes())
    with zipfile.ZipFile("made", "w") as archive:
        for name, source in sources.items():
            try:
                code = compile(source, name, "exec", optimize=optimize, dont_inherit=True)
            except SyntaxError:
                continue  # Shipped as source, so that importing it reports the line.
            archive.writestr(name + "c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
