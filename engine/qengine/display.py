"""Pictures and tables for a notebook, which shows the HTML that an object's `_repr_html_` returns.

They draw in the notebook's own text colour, so they suit a light or a dark theme.
"""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any, NamedTuple

LINE, GOOD, BAD, WALL = "#3b82f6", "#22a565", "#e5484d", "#808898"
MOST_ROWS, SIDE = 12, 56


class Square(NamedTuple):
    words: str
    mark: str = ""
    shade: float | None = 0
    """From −1, the worst, to 1, the best. None is a wall."""


def table(caption: str, headings: Sequence[str], rows: Sequence[Iterable[Any]]) -> str:
    """A long one keeps its first and last rows."""
    if len(rows) > MOST_ROWS:
        rows = [*rows[: MOST_ROWS // 2], ["…"] * len(headings), *rows[-MOST_ROWS // 2 :]]
    body = "".join(f"<tr>{_cells('td', row)}</tr>" for row in rows)
    return f"<p>{escape(caption)}</p><table><thead><tr>{_cells('th', headings)}</tr></thead>{body}</table>"


def curve(label: str, steps: Sequence[int], scores: Sequence[float]) -> str:
    if len(steps) < 2:
        return ""
    low, high = min(scores), max(scores)
    points = " ".join(
        f"{70 + 400 * (step - steps[0]) / (steps[-1] - steps[0]):.1f},"
        f"{170 - 140 * (score - low) / (high - low or 1):.1f}"
        for step, score in zip(steps, scores, strict=True)
    )
    shapes = [
        '<path d="M70 24V176H470" fill="none" stroke="currentColor" opacity="0.4"/>',
        f'<polyline points="{points}" fill="none" stroke="{LINE}" stroke-width="2.5"/>',
        _text(70, 14, label, "start"),
        _text(62, 34, written(high) if high > low else "", "end"),
        _text(62, 174, written(low), "end"),
        _text(70, 194, written(steps[0]), "start"),
        _text(470, 194, f"{written(steps[-1])} steps", "end"),
    ]
    return _picture(label, 480, 200, shapes)


def grid(caption: str, columns: int, squares: Sequence[Square]) -> str:
    shapes = []
    for place, (words, mark, shade) in enumerate(squares):
        x, y = place % columns * SIDE, place // columns * SIDE
        fill, strength = (WALL, 0.8) if shade is None else (GOOD if shade > 0 else BAD, 0.6 * abs(shade))
        shapes += [
            f'<rect x="{x}" y="{y}" width="{SIDE}" height="{SIDE}" fill="{fill}" '
            f'fill-opacity="{strength:.2f}" stroke="{WALL}" stroke-opacity="0.5"/>',
            _text(x + SIDE // 2, y + 24, mark),
            _text(x + SIDE // 2, y + 42, words),
        ]
    picture = _picture(caption, columns * SIDE, len(squares) // columns * SIDE, shapes)
    return f"<p>{escape(caption)}</p>{picture}"


def written(figure: Any, digits: int = 4) -> str:
    if figure is None or isinstance(figure, str):
        return "–" if figure is None else figure
    style = "z,.0f" if abs(figure) >= 10 ** (digits - 1) else f"z.{digits}g"
    return format(float(figure), style).replace("-", "−")


def _cells(tag: str, figures: Iterable[Any]) -> str:
    return "".join(f"<{tag}>{escape(written(figure))}</{tag}>" for figure in figures)


def _text(x: int, y: int, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>' if words else ""


def _picture(label: str, width: int, height: int, shapes: Iterable[str]) -> str:
    return (
        f'<svg role="img" aria-label="{escape(label)}" viewBox="0 0 {width} {height}" width="{width}" '
        f'style="max-width:100%;font:13px sans-serif" fill="currentColor">{"".join(shapes)}</svg>'
    )
