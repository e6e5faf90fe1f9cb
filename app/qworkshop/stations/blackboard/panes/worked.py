"""A worked example on the page: the question, the forecast, the steps so far, and its numbers."""

from collections.abc import Callable, Iterable

from qworkshop.components.markup.controls import Group, Piece, Press
from qworkshop.components.markup.figures import readout, step_number
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.sums import write_figure
from qworkshop.components.markup.tries import reminder, things_to_try
from qworkshop.keeping.keeper import Try
from qworkshop.stations.blackboard.model.contents import card
from qworkshop.stations.blackboard.model.example import Step, steps_of
from qworkshop.stations.blackboard.panes.fields import answer_form, field, in_turn, verdict_note
from qworkshop.stations.blackboard.settings import ALL_STEPS
from qworkshop.stations.blackboard.state import BlackboardState


def step_list(steps: Iterable[Step]) -> Markup:
    items = (
        html('<li>{}<h3 tabindex="-1">{}</h3><p>{}</p>{}</li>', step_number(count), *step)
        for count, step in enumerate(steps, 1)
    )
    return html('<ol class="blackboard-steps" aria-live="polite">{}</ol>', items)


def solution(state: BlackboardState, lead_to: Callable[[str], object]) -> Group:
    """`lead_to` takes the eye and the keyboard to a part of it."""
    asked, shown = state.forecast(), state.settings.steps
    steps = steps_of(asked.example)

    def press(label: str, action: Callable[[], object], then: str, style: str = "") -> Press:
        return Press(label, in_turn(action, lambda: lead_to(then)), style=style)

    if state.steps_left:
        label, style = ("Next step", "primary") if shown else ("Show step 1", "")
        buttons = [
            press(label, state.next_step, ".blackboard-buttons button", style),
            press("Show all", lambda: state.change(steps=ALL_STEPS), ".blackboard-steps h3", "quiet"),
        ]
    else:
        buttons = [press("Hide the steps", state.hide_steps, ".blackboard-buttons button")]
    progress = f"{shown} of {len(steps)}" if shown and state.steps_left else f"{len(steps)} steps"
    question = Group(
        "blackboard-question",
        html("<p>{}</p>", asked.example.question()),
        answer_form(state, asked, "Your forecast", "" if shown else "primary"),
        verdict_note(state.verdict(asked)),
    )
    foot = Group("row level blackboard-buttons no-print", *buttons, html("<small>{}</small>", progress))
    return Group("stack", asked.example.picture(shown), question, step_list(steps[:shown]), foot)


def numbers(state: BlackboardState) -> Piece:
    """The boxes for whatever has no slider. Once every step is showing, the answer stands beside them."""
    if not (example := state.example):
        return None
    heading = None if example.sliders else html("<h3>Change the numbers</h3>")
    boxes = (
        field(example, name, state.edit, state.settings.card)
        for name in example.kinds()
        if name not in example.sliders
    )
    answer = None if state.steps_left else example.answer()
    shown = readout("blackboard-answer", answer, "" if answer is None else write_figure(answer))
    unedited = example == card(state.settings.card).example
    outcome = Group(
        "row level blackboard-outcome",
        html("<p{}>Answer: <b>{}</b></p>", " hidden" * (answer is None), shown),
        Press("Reset the numbers", state.reset, style="quiet no-print", disabled=unedited),
    )
    return Group("stack", heading, Group("blackboard-boxes", *boxes), outcome)


def tries(state: BlackboardState, try_out: Callable[[str], object]) -> Piece:
    if not state.example:
        return None
    things, trying = card(state.settings.card).tries, _trying(state)
    return things_to_try({each.title: each for each in things}, trying.title if trying else "", try_out)


def look_for(state: BlackboardState) -> Markup:
    return reminder(_trying(state) if state.example else None)


def _trying(state: BlackboardState) -> Try | None:
    _, example, things = card(state.settings.card)
    return next((each for each in things if example.changed(**each.settings) == state.example), None)
