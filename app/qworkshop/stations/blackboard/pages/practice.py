"""The practice sheet, for the screen and for paper."""

from qworkshop.components.markup.controls import action
from qworkshop.components.markup.sums import write_figure
from qworkshop.stations.blackboard.model.example import steps_of
from qworkshop.stations.blackboard.panes.fields import answer_form, field, refusals_note
from qworkshop.stations.blackboard.panes.worked import step_list
from qworkshop.stations.blackboard.settings import KINDS
from qworkshop.stations.blackboard.state import BlackboardState


def page(state: BlackboardState) -> str:
    settings = state.settings
    numbers = range(1, settings.questions + 1)
    verdicts = [state.answer(number).verdict for number in numbers]
    right = sum(verdict.kind == "right" for verdict in verdicts if verdict)
    boxes = "".join(field(state, name) for name in ("kind", "questions", "seed"))
    score = f"<b>{right} of {settings.questions} right so far.</b>" * bool(right)
    next_sheet = action("Next sheet", "next-sheet")
    return (
        '<div class="stack no-print"><p class="muted">Each seed gives its own sheet, and “Copy link” gives a '
        "whole class the same one. Two decimals are enough.</p>"
        f'<div class="row blackboard-controls">{boxes}{next_sheet}'
        '<button type="button" onclick="window.print()">Print</button>'
        f"{field(state, 'answers')}</div>{refusals_note(state.refusals)}</div>"
        f"{_paper_heading(state)}"
        f'<ol class="blackboard-sheet" id="sheet-{settings.seed}-{settings.kind}">'
        f"{''.join(_question(state, number) for number in numbers)}</ol>"
        f'<div class="row level no-print">{action("More questions", "more-questions")}{score}</div>'
    )


def _paper_heading(state: BlackboardState) -> str:
    settings = state.settings
    kind = f" · {KINDS[settings.kind]}" if settings.kind in KINDS else ""
    name = "" if settings.answers else '<p>Name <span class="blackboard-blank"></span></p>'
    title = "Q Workshop: answers" if settings.answers else "Q Workshop: practice"
    return (
        f'<div class="blackboard-paper heading"><div><h2>{title}</h2>'
        f"<small>Seed {settings.seed}{kind} · Two decimals are enough.</small></div>{name}</div>"
    )


def _question(state: BlackboardState, number: int) -> str:
    attempt, working = state.answer(number), number in state.working
    example = attempt.example
    label = f'<span class="unseen">Question {number}: </span>Your answer'
    if state.settings.answers:
        answer = f'<p class="blackboard-key">Answer: <b>{write_figure(example.answer())}</b></p>'
    else:
        answer = (
            '<p class="blackboard-paper blackboard-key">Answer <span class="blackboard-blank"></span></p>'
        )
    button = action(f"{'Hide' if working else 'Show'} the working", "working", number, style="quiet no-print")
    steps = step_list(steps_of(example)[example.working]) if working else ""
    return (
        f'<li><p class="prose">{example.question()}</p>{answer_form(attempt, str(number), label, "Check")}'
        f'{button}{answer}<div class="no-print">{steps}</div></li>'
    )
