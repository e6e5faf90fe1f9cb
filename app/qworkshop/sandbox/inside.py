"""The first Python to run in a sandbox. It makes the place ready, and calls one function for each job."""

import builtins
import gc
import importlib
import math
import pkgutil
import random
from collections.abc import Callable
from types import ModuleType

_as_imported: dict[ModuleType, dict[str, object]] = {}


def call(entry: str, text: str, send: Callable[[str], None]) -> str:
    """Calls `module:function`. The answer is "spoilt" if the next job had better have a new interpreter."""
    pkgutil.resolve_name(entry)(text, send)
    changed = any(
        vars(module).get(name) is not value
        for module, contents in _as_imported.items()
        for name, value in contents.items()
    )
    return "spoilt" if changed else ""


def prepare(modules: str, _: object) -> None:
    """Imports modules ahead of a job, so that its time limit needn't allow for them."""
    gc.disable()  # Imports make many objects and almost no garbage.
    # A slip such as `np.random.seed = 0` would outlast the code that made it, so note how things stand.
    for module in [builtins, math, random, *map(importlib.import_module, modules.split())]:
        _as_imported[module] = dict(vars(module))
    gc.freeze()
    gc.enable()
