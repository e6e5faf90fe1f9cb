"""Opens the front page and the Bench as a visitor would, and lists the files that were imported."""

import asyncio
import gc
import json
import sys
import traceback
from collections import defaultdict
from contextlib import suppress
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from types import ModuleType
from typing import Any

PATIENCE = 120  # seconds
faults: list[str] = []


async def fetch(path: str) -> Any:
    return import_module("pyodide.ffi").to_js(Path("/packages/static", path).read_bytes())


async def open_stations() -> None:
    host = sys.modules["workshop_host"] = ModuleType("workshop_host")
    vars(host).update(post=len, log_error=faults.append, cores=2, fetch=fetch)
    for name in ("late_imports", "hosted", "background"):
        import_module(f"qworkshop.runtime.{name}")
    main: Any = import_module("qworkshop.runtime.main")
    main.theme._palette = defaultdict(lambda: "black")
    for visit, fragment in enumerate(["#start", "#bench?nudges=1"]):
        await main.open_address(fragment, False, visit)
        main.page.settle()
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(others)
    main.router.stations["start"].state.tick()


async def main() -> None:
    gc.disable()
    opened: set[str] = set()  # An import that fails leaves no module behind, but it needs its file too.
    sys.addaudithook(lambda event, args: opened.add(str(args[0])) if event == "open" else None)
    try:
        async with asyncio.timeout(PATIENCE):
            await open_stations()
    except Exception:  # The site is still built, and its page will show the fault.
        faults.append(traceback.format_exc())
    # The other stations need only a little more of the standard library, which saves them fetching all of it.
    for name in json.loads(Path("given").read_bytes()):
        if name.partition(".")[0] in sys.stdlib_module_names:
            with suppress(ImportError):
                import_module(name)
    files("qengine")  # This and the next import more when they are called.
    "".encode("utf-8-sig")
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    opened |= {spec.origin for spec in specs if spec and spec.has_location}
    found = {path.removeprefix("/packages/") for path in opened if path.endswith((".pyc", ".so"))}
    Path("made").write_text(json.dumps([sorted(found), faults]), "utf-8")
