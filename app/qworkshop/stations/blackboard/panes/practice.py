"""The practice sheet, for the screen and for paper."""

from collections.abc import Callable
from functools import lru_cache, partial

from qworkshop.components.markup.controls import Group, Piece, Press
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.sums import write_figure
from qworkshop.stations.blackboard.model.example import Example, steps_of
from qworkshop.stations.blackboard.panes.fields import answer_form, field, in_turn, verdict_note
from qworkshop.stations.blackboard.panes.worked import step_list
from qworkshop.stations.blackboard.settings import KINDS, BlackboardSettings
from qworkshop.stations.blackboard.state import Asked, BlackboardState

BLANK = html('<span class="blackboard-blank"></span>')


def controls(state: BlackboardState, print_page: Callable[[], object]) -> Piece:
    """They stand apart from the sheet, so that a refusal shows beside them."""
    if state.settings.card != "practice":
        return None

    def change(name: str, value: object) -> None:
        state.change(**{name: value})

    intro = html(
        '<p class="muted">Each seed gives its own sheet, and “Copy link” gives a whole class the same one. '
        "Two decimals are enough.</p>"
    )
    row = Group(
        "row blackboard-controls",
        *(field(state.settings, name, change) for name in ("kind", "questions", "seed")),
        Press("Next sheet", state.next_sheet),
        Press("Print", print_page),
        field(state.settings, "answers", change),
    )
    return Group("stack", intro, row)


def sheet(state: BlackboardState, to_top: Callable[[], object]) -> Group:
    asks = state.sheet()
    right = sum(state.verdict(asked).kind == "right" for asked in asks)
    score = html("<b>{} of {} right so far.</b>", right, len(asks)) if right else None
    questions = (_question(state, number, asked) for number, asked in enumerate(asks, 1))
    more = Press("More questions", in_turn(state.next_sheet, to_top), f"more than {state.settings.seed}")
    return Group(
        "stack blackboard-practice-page",
        _paper_heading(state.settings),
        Group("blackboard-sheet", *questions, tag="ol"),
        Group("row level no-print", more, score),
    )


def _paper_heading(settings: BlackboardSettings) -> Markup:
    return html(
        '<div class="blackboard-paper heading"><div><h2>Q Workshop: {}</h2>'
        "<small>Seed {}{} · Two decimals are enough.</small></div>{}</div>",
        "answers" if settings.answers else "practice",
        settings.seed,
        f" · {KINDS[settings.kind]}" if settings.kind in KINDS else "",
        None if settings.answers else html("<p>Name {}</p>", BLANK),
    )


def _question(state: BlackboardState, number: int, asked: Asked) -> Group:
    example, working = asked.example, asked.key in state.working
    question, answer = _words(example, state.settings.answers)
    label = f"{'Hide' if working else 'Show'} the working"
    return Group(
        "",
        question,
        answer_form(state, asked, html('<span class="unseen">Question {}: </span>Your answer', number)),
        verdict_note(state.verdict(asked)),
        Press(label, partial(state.show_working, asked), f"{label} {asked.key}", "quiet no-print"),
        answer,
        Group("no-print", step_list(steps_of(example)[example.working])) if working else None,
        tag="li",
    )


@lru_cache(maxsize=80)
def _words(example: Example, answers: bool) -> tuple[Markup, Markup]:
    """The question, and its key or else a line for the answer on paper."""
    if answers:
        answer = html('<p class="blackboard-key">Answer: <b>{}</b></p>', write_figure(example.answer()))
    else:
        answer = html('<p class="blackboard-paper blackboard-key">Answer {}</p>', BLANK)
    return html('<p class="prose">{}</p>', example.question()), answer
