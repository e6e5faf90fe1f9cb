"""A worked example on the page: the question, the forecast, the steps so far, and its numbers."""

from collections.abc import Iterable

from qworkshop.components.markup.controls import action
from qworkshop.components.markup.figures import readout, step_number
from qworkshop.components.markup.sums import write_figure
from qworkshop.components.markup.tries import Try, reminder, things_to_try
from qworkshop.stations.blackboard.model.contents import card
from qworkshop.stations.blackboard.model.example import Example, Step, steps_of
from qworkshop.stations.blackboard.panes.fields import answer_form, field, refusals_note
from qworkshop.stations.blackboard.state import BlackboardState


def step_list(steps: Iterable[Step]) -> str:
    items = (
        f'<li>{step_number(count)}<h3 tabindex="-1">{title}</h3><p>{reason}</p>{figure}</li>'
        for count, (title, reason, figure) in enumerate(steps, 1)
    )
    return f'<ol class="blackboard-steps" aria-live="polite">{"".join(items)}</ol>'


def solution(state: BlackboardState, example: Example) -> str:
    name, shown, steps = state.settings.card, state.settings.steps, steps_of(example)
    if state.steps_left:
        label, style = ("Next step", "primary") if shown else ("Show step 1", "")
        buttons = action(label, "next-step", style=style) + action("Show all", "all-steps", style="quiet")
    else:
        buttons = action("Hide the steps", "hide-steps")
    form = answer_form(state.forecast(name), name, "Your forecast", "Check", "" if shown else "primary")
    progress = f"{shown} of {len(steps)}" if shown and state.steps_left else f"{len(steps)} steps"
    return (
        f'<div class="stack" id="{name}">'
        f'<div class="blackboard-question"><p>{example.question()}</p>{form}</div>{step_list(steps[:shown])}'
        f'<div class="row level blackboard-buttons no-print">{buttons}<small>{progress}</small></div></div>'
    )


def numbers(state: BlackboardState, example: Example) -> str:
    """The boxes for whatever has no slider. Once every step is showing, the answer stands beside them."""
    name = state.settings.card
    heading = "" if example.sliders else "<h3>Change the numbers</h3>"
    boxes = "".join(field(state, each) for each in example.kinds() if each not in example.sliders)
    answer = None if state.steps_left else example.answer()
    shown = readout("blackboard-answer", answer, "" if answer is None else write_figure(answer))
    reset = action("Reset the numbers", "reset", style="quiet no-print", disabled=not state.is_edited)
    return (
        f'<div class="stack" id="{name}">{heading}<div class="blackboard-boxes">{boxes}</div>'
        f'{refusals_note(state.refusals)}<div class="row level blackboard-outcome">'
        f"<p{' hidden' * (answer is None)}>Answer: <b>{shown}</b></p>{reset}</div></div>"
    )


def tries(state: BlackboardState) -> str:
    trying = _trying(state)
    return things_to_try(
        {each.title: each for each in card(state.settings.card).tries}, trying.title if trying else ""
    )


def look_for(state: BlackboardState) -> str:
    return reminder(_trying(state))


def _trying(state: BlackboardState) -> Try | None:
    _, example, things = card(state.settings.card)
    return next((each for each in things if example.changed(**each.settings) == state.example), None)
