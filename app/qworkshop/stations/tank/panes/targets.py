"""The sums that both a move's update and a sweep are written with."""

from collections.abc import Sequence

from qengine.td import Update
from qworkshop.components.markup.html import Markup
from qworkshop.components.markup.sums import Figure, write_sum

TARGET = "{} + {} × {} = {}"
HINT = '<p class="hint">{}</p>'


def target_sum(update: Update, goes_on: bool, reward: str, discount: str, next_value: str) -> Markup:
    """The strings are captions."""
    return write_sum(
        TARGET,
        Figure(update.reward[0], reward, "reward"),
        Figure(update.discount[0], discount if goes_on else "game over", brief=True),
        Figure(update.next_value[0] if goes_on else 0.0, next_value),
        Figure(update.target[0], "target", "target"),
    )


def chosen(value: float) -> Figure:
    return Figure(value, brief=True)


def weighted_sum(terms: Sequence[tuple[float, float | Figure]], total: float) -> Markup:
    shape = " + ".join("{}" if weight == 1 else "{} × {}" for weight, _ in terms)
    figures = (each for weight, value in terms for each in [chosen(weight), value][int(weight == 1) :])
    return write_sum(f"{shape} = {{}}", *figures, total)
