"""Makes a package import each of its modules only when one of that module's names is first used.

`import panel` loads every widget, pane and template, and `bokeh.models` every model. The page uses a
handful. So the build swaps each `__init__.py` that merely gathers names for a table of where they live.
"""

import ast
import re
from collections.abc import Iterator

from qengine.errors import InputError
from qworkshop.site.tools import Files

LAZY_PACKAGES = """
    panel panel/layout panel/models panel/pane panel/theme panel/widgets bokeh/embed bokeh/io bokeh/models
    bokeh/models/annotations bokeh/models/renderers bokeh/models/ui bokeh/models/widgets
""".split()
# How the statements begin that may be left out: logging, types, `__all__`, notebook hooks and panel.ui.
NOT_NEEDED = (
    "from __future__ import ",
    "import logging",
    "log = logging.getLogger(",
    "if TYPE_CHECKING:",
    "__all__ = ",
    "def _all(",
    "install_jupyter_hooks()",
    "del install_jupyter_hooks",
    "def __getattr__(name: str):\n    if name == 'ui':",
)

LAZY_INIT = """
import sys
from importlib import import_module

_HOMES = {homes!r}

class _Lazy(type(sys)):
    def __getattr__(self, name):
        if name not in _HOMES:
            raise AttributeError(f"module {{__name__!r}} has no attribute {{name!r}}")
        module, attribute = _HOMES[name]
        found = import_module(module, __name__)
        globals()[name] = getattr(found, attribute) if attribute else found
        return globals()[name]

    def __setattr__(self, name, value):
        # Importing the module panel.config must not hide the object panel.config.
        if name not in _HOMES:
            globals()[name] = value

sys.modules[__name__].__class__ = _Lazy
"""

LAZY_LAPACK = b"""
class _Lapack:
    def __getattr__(self, name):
        global _umath_linalg
        import numpy.linalg._umath_linalg as _umath_linalg
        return getattr(_umath_linalg, name)

_umath_linalg = _Lapack()
"""


def lazy_inits(files: Files) -> Files:
    inits = {f"{package}/__init__.py": lazy_init(files, package) for package in LAZY_PACKAGES}
    inits["panel/__init__.py"] += b"import panel.reactive\n"  # Its circular imports must start here.
    return inits


def lazy_init(files: Files, package: str) -> bytes:
    return LAZY_INIT.format(homes=_homes(files, package)).encode()


def lazy_linalg(files: Files) -> Files:
    """`import numpy` loads LAPACK, a sixth of its size, which only solving equations needs."""
    path, line = "numpy/linalg/_linalg.py", b"from numpy.linalg import _umath_linalg\n"
    before, after = files[path].split(line)
    return {path: before + LAZY_LAPACK + after}


def _homes(files: Files, package: str) -> dict[str, tuple[str, str]]:
    """Each name that the package imports, with its module and its name there, which is "" for a module."""
    homes: dict[str, tuple[str, str]] = {}
    for line in ast.parse(files[f"{package}/__init__.py"]).body:
        match line:
            case ast.Expr(ast.Constant()):  # The docstring.
                pass
            case _ if ast.unparse(line).startswith(NOT_NEEDED):
                pass
            case ast.ImportFrom():
                homes.update(_imported(files, package, line))
            case ast.Assign([ast.Name(alias)], ast.Name(original)) if original in homes:
                homes[alias] = homes[original]
            case _:
                raise InputError(
                    f"{package}/__init__.py can't be made lazy, as line {line.lineno} would be lost "
                    f"({ast.unparse(line).splitlines()[0]}); take the package off LAZY_PACKAGES"
                )
    return homes


def _imported(files: Files, package: str, line: ast.ImportFrom) -> Iterator[tuple[str, tuple[str, str]]]:
    module = "." * line.level + (line.module or "")
    for alias in line.names:
        if alias.name == "*":
            yield from ((name, (module, name)) for name in _exports(files, package, module[1:]))
        else:
            yield (
                alias.asname or alias.name,
                (module, alias.name) if line.module else (module + alias.name, ""),
            )


def _exports(files: Files, package: str, module: str) -> list[str]:
    """What `from .module import *` brings."""
    if f"{package}/{module}/__init__.py" in files:
        return [name for name, (_, attribute) in _homes(files, f"{package}/{module}").items() if attribute]
    # Only `__all__` is parsed, as the rest may use newer syntax than the building Python knows.
    [names] = re.findall(r"^__all__ = (\([^)]*\))", files[f"{package}/{module}.py"].decode(), re.MULTILINE)
    return list(ast.literal_eval(names))
