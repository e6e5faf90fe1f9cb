"""What every task's board has: a caption with the score, and the brain's guesses."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.words import brief

if TYPE_CHECKING:
    from qworkshop.stations.arcade.shown import Frame


def caption(frame: "Frame", title: str, outcomes: Mapping[str, str], score: str = "Score") -> Markup:
    return html(
        '<p class="arcade-caption {}"><span>{}</span><span>{} <b>{}</b></span></p>',
        frame.outcome.replace(" ", "-"),
        outcomes.get(frame.outcome, "Random move" if frame.explored else title),
        score,
        points(frame.score),
    )


def guesses(values: Sequence[float | None], bars: Callable[[int | None], Markup]) -> Markup:
    """`bars` is told which move looks best."""
    known = [value for value in values if value is not None]
    best = values.index(max(known)) if known else None
    return html('<div class="arcade-bars"><p>Its guesses (Q-values)</p>{}</div>', bars(best))


def points(score: float | None) -> str:
    """Whole, unless the score is small."""
    return brief(score, 2 if score and abs(score) < 10 else 0)
