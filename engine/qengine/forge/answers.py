"""The textbook's code as a student would write it: the same lines, without the type annotations."""

import ast
from functools import cache
from importlib.resources import files

MODULES = ("returns", "planning", "tables", "network", "adam", "replay", "targets", "dqn")


def answer(name: str) -> str:
    return _definitions()[name]


def whole_textbook() -> str:
    """One file that needs only numpy."""
    return "\n\n".join(["import numpy as np\n", *_definitions().values()])


@cache
def _definitions() -> dict[str, str]:
    """Each top-level function and class by name, and DQN's line of constants as `constants`."""
    found = {}
    for module in MODULES:
        source = files("qengine.textbook").joinpath(f"{module}.py").read_text("utf-8")
        for node in ast.parse(source).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                found[node.name] = unannotated(source.splitlines(), node)
            elif isinstance(node, ast.Assign) and module == "dqn":
                found["constants"] = f"{ast.get_source_segment(source, node)}\n"
    return found


def unannotated(lines: list[str], definition: ast.stmt) -> str:
    kept = dict(enumerate(lines[definition.lineno - 1 : definition.end_lineno], definition.lineno))
    for node in ast.walk(definition):
        if isinstance(node, ast.FunctionDef):
            number = node.lineno
            while not kept.pop(number).endswith(":"):
                number += 1
            for argument in node.args.args:
                argument.annotation = None
            kept[number] = f"{' ' * node.col_offset}def {node.name}({ast.unparse(node.args)}):"
        elif isinstance(node, ast.AnnAssign):
            kept[node.lineno] = kept[node.lineno].replace(f": {ast.unparse(node.annotation)}", "", 1)
    return "".join(f"{kept[number]}\n" for number in sorted(kept))
