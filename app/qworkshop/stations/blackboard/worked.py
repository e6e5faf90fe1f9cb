"""A worked example on the page: the question, the forecast, the steps so far, and its numbers."""

from collections.abc import Iterable
from functools import lru_cache

from qworkshop.components.markup import action, readout, things_to_try
from qworkshop.stations.blackboard.chalk import show
from qworkshop.stations.blackboard.contents import card
from qworkshop.stations.blackboard.example import Example, Step
from qworkshop.stations.blackboard.fields import answer_form, field, refusals_note
from qworkshop.stations.blackboard.settings import ALL_STEPS
from qworkshop.stations.blackboard.state import BlackboardState


@lru_cache(maxsize=48)
def steps_of(example: Example) -> list[Step]:
    return list(example.steps())


def step_list(steps: Iterable[Step]) -> str:
    items = "".join(
        f'<li><h3 tabindex="-1">{title}</h3><p>{reason}</p>{figure}</li>' for title, reason, figure in steps
    )
    return f'<ol class="blackboard-steps" aria-live="polite">{items}</ol>'


def solution(state: BlackboardState, example: Example) -> str:
    steps, shown = steps_of(example), state.settings.steps
    left = max(len(steps) - shown, 0)
    if not left:
        buttons = action("Hide the steps", "hide-steps", style="onwards")
    else:
        label, style = ("Next step", "onwards primary") if shown else ("Show the first step", "onwards")
        buttons = action(label, "next-step", shown + 1 if left > 1 else ALL_STEPS, style=style)
        buttons += action("Show all steps", "all-steps", ALL_STEPS, style="quiet")
    form = answer_form(state.forecast(), "forecast", "Your forecast", "Check", "" if shown else "primary")
    progress = f"Step {shown} of {len(steps)}" if shown and left else f"{len(steps)} steps"
    return (
        f'<div class="stack" id="{state.settings.card}">'
        f'<div class="blackboard-question"><p>{example.question()}</p>{form}</div>{step_list(steps[:shown])}'
        f'<div class="blackboard-buttons no-print">{buttons}<small>{progress}</small></div></div>'
    )


def numbers(state: BlackboardState, example: Example) -> str:
    """The boxes for whatever has no slider. Once every step is showing, the answer stands beside them."""
    name = state.settings.card
    boxes = "".join(
        field(example, each, state.refusals) for each in example.kinds() if each not in example.sliders
    )
    answer = example.answer() if state.settings.steps >= len(steps_of(example)) else None
    shown = readout("blackboard-answer", answer, "" if answer is None else show(answer))
    changed = example != card(name).example or state.refusals
    return (
        f'<div class="stack" id="{name}"><div class="blackboard-boxes">{boxes}</div>{refusals_note(state.refusals)}'
        f'<div class="blackboard-outcome"><p{" hidden" * (answer is None)}>Answer: <b>{shown}</b></p>'
        f"{action('Reset the numbers', 'reset', style='quiet no-print') * bool(changed)}</div></div>"
    )


def tries(state: BlackboardState) -> str:
    _, example, things = card(state.settings.card)
    active = next((each.title for each in things if example.changed(**each.numbers) == state.example), "")
    return things_to_try(((each.title, each.title, each.look_for) for each in things), active)
