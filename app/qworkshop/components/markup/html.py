"""Markup that escapes by default: a plain string is text, and only `Markup` is HTML."""

from collections.abc import Iterable
from html import escape
from numbers import Number

from markupsafe import Markup as Markup

EMPTY = Markup()


def html(template: str, /, *pieces: object, **named: object) -> Markup:
    """Fills in a template as `str.format` does. Text is escaped, None is nothing, and a list is joined.

    Markup's own `format` parses the template in Python, which is too slow for a redraw.
    """
    return Markup(template.format(*map(_safe, pieces), **{name: _safe(named[name]) for name in named}))


def join(pieces: Iterable[object], between: str = "") -> Markup:
    return Markup(str(_safe(between)).join([str(_safe(piece)) for piece in pieces]))


def _safe(piece: object) -> object:
    if isinstance(piece, Markup):
        return str(piece)
    if isinstance(piece, str):
        return escape(piece)
    if isinstance(piece, Number):
        return piece
    if piece is None:
        return ""
    return str(join(piece)) if isinstance(piece, Iterable) else escape(str(piece))
