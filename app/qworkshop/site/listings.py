"""The textbook layer's functions as HTML, for “Show the code”. The page fetches them at the first press."""

import ast
import keyword
import re
from importlib.resources import files

from qengine.forge.answers import MODULES, unannotated
from qengine.forge.exercises import EXERCISES
from qworkshop.components.markup.html import Markup, html, join

TOKENS = re.compile(
    rf'(?P<remark>""".*?"""|#[^\n]*)|(?P<keyword>\b(?:{"|".join(keyword.kwlist)})\b)'
    r"|(?P<number>\b\d[\d_.]*(?:e-?\d+)?)|\w+|.",
    re.DOTALL,
)
NEAREST_EXERCISE = {
    "q_learning_game": "q_learning",
    "sarsa_game": "sarsa",
    "n_step": "n_step_target",
    "with_traces": "lambda_return",
    "policy_gradient": "discounted_return",
}
"""For code that the Forge doesn't set."""


def listings() -> dict[str, str]:
    found: dict[str, str] = {}
    for module in (*MODULES, "whole_games"):
        source = files("qengine.textbook").joinpath(f"{module}.py").read_text("utf-8")
        for node in ast.parse(source).body:
            if isinstance(node, ast.FunctionDef) or (isinstance(node, ast.ClassDef) and not node.bases):
                found[node.name] = html(
                    '<figure class="listing"><figcaption><code>qengine/textbook/{}.py</code></figcaption>'
                    '<pre tabindex="0">{}</pre>{}</figure>',
                    module,
                    _coloured(unannotated(source.splitlines(), node)),
                    _way_in(node.name),
                )
    return found


def _coloured(code: str) -> Markup:
    return join(
        html('<span class="{}">{}</span>', token.lastgroup, token[0]) if token.lastgroup else token[0]
        for token in TOKENS.finditer(code)
    )


def _way_in(name: str) -> Markup | None:
    if not (exercise := EXERCISES.get(NEAREST_EXERCISE.get(name, name))):
        return None
    what = "it" if exercise.name == name else html("<code>{}</code>", exercise.name)
    link = exercise.name.lower()
    return html('<a href="#forge?exercise={}">Write {} yourself in the Forge&nbsp;→</a>', link, what)
