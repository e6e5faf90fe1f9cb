"""The checker writes plain text, for terminals too. These set it for the page."""

import re

from qworkshop.components.markup.html import Markup, html, join

CALL = re.compile(r"^(\w+\(\n(?:    .*\n)+\)|[\w.]+(?: = \w+)?\(.*\)(?:  # .*)?)$\n?", re.MULTILINE)
"""A call on lines of its own: either one line, or one for each argument."""


def with_code(words: str) -> Markup:
    """Backticks mark code."""
    pieces = re.split(r"`([^`\n]+)`", words)
    return join(html("<code>{}</code>", piece) if index % 2 else piece for index, piece in enumerate(pieces))


def with_calls(lines: str) -> Markup:
    """Each call becomes code whose arguments flow to fit the width."""
    return join(_call(piece) if index % 2 else piece for index, piece in enumerate(CALL.split(lines)))


def equation(formula: str) -> Markup:
    """A closing remark goes underneath, and lines break between terms."""
    main, *remark = re.split(r", (?=where |and )", formula, maxsplit=1)
    held = re.sub(r"\([^()]{1,12}\)| [×÷] |[ₐ′+−=←] ", lambda found: found[0].replace(" ", "\u00a0"), main)
    lines = [html("<span>{}</span>", line) for line in held.split("; ")]
    return html('<p class="forge-equation">{}{}</p>', lines, [html("<small>{}</small>", r) for r in remark])


def _call(text: str) -> Markup:
    opening, *arguments = (line.strip() for line in text.removesuffix(",\n)").split("\n"))
    if arguments:
        arguments[-1] += ")"
    flowing = join((html("<span>{}</span>", argument) for argument in arguments), " ")
    return html('<samp class="forge-call">{}{}</samp>', opening, flowing)
