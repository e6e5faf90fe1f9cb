"""The sorting exercise: one algorithm at a time, into the bins of one axis."""

from functools import partial

from qworkshop.components.markup.controls import Group, Piece, Press, choices
from qworkshop.components.markup.html import Markup, html
from qworkshop.stations.axes import AXES
from qworkshop.stations.blackboard.model.algorithms import Algorithm, to_sort
from qworkshop.stations.blackboard.model.marking import Verdict
from qworkshop.stations.blackboard.pages.axes import where
from qworkshop.stations.blackboard.panes.fields import verdict_note
from qworkshop.stations.blackboard.state import BlackboardState


def page(state: BlackboardState) -> list[Piece]:
    axis = state.settings.axis - 1
    asked = {f"sort {axis} {each.name}": each for each in to_sort(axis)}
    placed = [
        (each, state.given[key] == each.answers[axis]) for key, each in asked.items() if key in state.given
    ]
    if key := next((key for key in asked if key not in state.given), ""):
        name, summary, *_ = asked[key]
        template = "<h3>{} <small>{} of {}</small></h3><p>{}</p><p><b>{}</b></p>"
        words = html(template, name, len(placed) + 1, len(asked), summary, AXES[axis].question)
        # The key names the algorithm, so a double click can't answer the next one too.
        buttons = [
            Press(answer, partial(state.give, f"where you put {name}", {key: answer}), f"{key} {answer}")
            for answer in AXES[axis].bins
        ]
    else:
        right = sum(right for _, right in placed)
        words = html("<h3>All sorted</h3><p>You placed {} of {} correctly.</p>", right, len(asked))
        buttons = [
            Press("Sort again", partial(state.give, "“Sort again”", dict.fromkeys(asked, ""))),
            Press("Next axis", partial(state.change, axis=(axis + 1) % len(AXES) + 1), f"after {axis}"),
        ]
    names = {number: each.name for number, each in enumerate(AXES, 1)}
    return [
        html('<p class="muted">Choose an axis, read what each algorithm does, and put it in its bin.</p>'),
        choices("Axis", names, axis + 1, lambda number: state.change(axis=number)),
        Group(
            "blackboard-question",
            html('<div class="blackboard-prompt" aria-live="polite">{}</div>', words),
            Group("row", *buttons),
            verdict_note(_verdict(axis, *placed[-1]) if placed else Verdict()),
        ),
        Group("columns blackboard-bins", *(_bin(axis, answer, placed) for answer in AXES[axis].bins)),
    ]


def _verdict(axis: int, algorithm: Algorithm, right: bool) -> Verdict:
    answer = algorithm.answers[axis]
    kind, opening = ("right", "Right.") if right else ("wrong", "Not quite.")
    return Verdict(kind, f"{opening} {algorithm.name} goes under “{answer}”. {AXES[axis].bins[answer]}")


def _bin(axis: int, answer: str, placed: list[tuple[Algorithm, bool]]) -> Markup:
    chips = (
        html("<li>{}</li>" if right else "<li>{} <small>corrected</small></li>", where(each))
        for each, right in placed
        if each.answers[axis] == answer
    )
    return html("<section><h3>{}</h3><ul>{}</ul></section>", answer, chips)
