"""Our drawings, as SVG paths in the square from −1 to 1. A canvas can draw the same paths with Path2D."""

from qworkshop.components.markup.html import Markup, html


def disc(x: float, y: float, radius: float) -> str:
    half = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius:g} {y:g}{half} {2 * radius} 0{half} {-2 * radius} 0Z"


Sheet = dict[str, list[tuple[str, str]]]

SPRITES: Sheet = {
    "player": [("M.1 0 .87-.5A1 1 0 1 0 .87.5Z", "player"), (disc(-0.05, -0.5, 0.14), "pupil")],
    "ghost": [
        ("M-.85-.1A.85.85 0 0 1 .85-.1V.9Q.57.45.28.8Q0 1.1-.28.8Q-.57.45-.85.9Z", "ghost"),
        (disc(-0.33, -0.15, 0.25) + disc(0.33, -0.15, 0.25), "eye"),
        (disc(-0.33, -0.12, 0.12) + disc(0.33, -0.12, 0.12), "pupil"),
    ],
    "cherry": [
        ("M-.5.1Q-.3-.6.3-.95Q.75-1 .95-.6Q.55-.5.33-.72Q.3-.3.55.2H.42Q.2-.3.2-.74Q-.2-.45-.38.1Z", "stem"),
        (disc(-0.48, 0.42, 0.45) + disc(0.48, 0.52, 0.45), "cherry"),
    ],
}
"""Each sprite's layers: a path, and the name of its colour in the theme. The player faces right."""

TURNS = {"up": " rotate(-90)", "down": " rotate(90)", "left": " scale(-1 1)", "right": ""}
"""Facing left is a mirror image, which keeps the eye on top."""


def sprite(
    name: str, x: float = 0, y: float = 0, radius: float = 1, facing: str = "right", sheet: Sheet = SPRITES
) -> Markup:
    """An SVG group centred on (x, y)."""
    layers = "".join(f'<path d="{path}" fill="var(--{colour})"/>' for path, colour in sheet[name])
    return Markup(f'<g transform="translate({x:g} {y:g}) scale({radius:g}){TURNS[facing]}">{layers}</g>')


def icon(name: str, sheet: Sheet = SPRITES) -> Markup:
    """A sprite the size of a letter, for use beside its name."""
    return html(
        '<svg class="icon" viewBox="-1.1 -1.1 2.2 2.2" aria-hidden="true">{}</svg>', sprite(name, sheet=sheet)
    )
