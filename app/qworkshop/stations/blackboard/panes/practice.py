"""The practice sheet, for the screen and for paper."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from qworkshop.components.markup.controls import Field, Group, Piece, Press
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.sums import write_figure
from qworkshop.keeping.saved_list import saved_list
from qworkshop.stations.blackboard.model.example import Example, steps_of
from qworkshop.stations.blackboard.panes.fields import answer_form, field, in_turn, verdict_note
from qworkshop.stations.blackboard.panes.worked import step_list
from qworkshop.stations.blackboard.settings import KINDS, BlackboardSettings
from qworkshop.stations.blackboard.state import ANSWERS, Asked, BlackboardState

BLANK = html('<span class="blackboard-blank"></span>')
SAME_SHEET = "Each seed has its own sheet. “Copy link” gives a class the same one. Two decimals are enough."
NAME_FIRST = "Each student gets numbers of their own. Type your name as your teacher knows it, and begin."
OWN_SHEET = (
    "These numbers go with your name. Two decimals are enough. Your answers are saved in this browser: when "
    "you are done, download them and hand in that file."
)


def controls(state: BlackboardState, print_page: Callable[[], object]) -> Piece:
    """They stand apart from the sheet, so that a refusal shows beside them."""
    if state.settings.card != "practice":
        return None

    def change(name: str, value: object) -> None:
        state.change(**{name: value})

    settings = state.settings
    name = Field("Your name", settings.student, partial(change, "student"), style="blackboard-name")
    row = Group(
        "row blackboard-controls",
        *(field(settings, each, change) for each in ("kind", "questions", "seed")),
        Press("Next sheet", state.next_sheet),
        Press("Print", print_page),
        None if settings.hand_in else field(settings, "answers", change),
        field(settings, "hand_in", change),
    )
    if settings.hand_in:  # Once it is begun, a stray press must not turn it into another sheet.
        intro = html('<p class="muted">{}</p>', OWN_SHEET if settings.student else NAME_FIRST)
        return Group("stack", None if settings.student else row, intro, name)
    return Group(
        "stack", html('<p class="muted">{}</p>', SAME_SHEET), row, name if settings.student else None
    )


def sheet(state: BlackboardState, to_top: Callable[[], object]) -> Group:
    if state.settings.hand_in:
        return _to_hand_in(state)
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


def _to_hand_in(state: BlackboardState) -> Group:
    saved = saved_list(state, [ANSWERS], state.open_saved, lambda thing, content: (thing.name, content))
    if not state.settings.student:
        return Group("stack no-print", Group("", Press("Begin", state.touch, style="primary")), saved)
    asks = state.sheet()
    questions = (
        Group("", question, answer_form(state, asked, _label(number), checks=False), blank, tag="li")
        for number, asked in enumerate(asks, 1)
        for question, blank in [_words(asked.example, answers=False)]
    )
    done = html("{} of {} answered.", sum(asked.key in state.given for asked in asks), len(asks))
    download = Press("Download my answers", state.download_answers, style="primary")
    return Group(
        "stack blackboard-practice-page",
        _paper_heading(replace(state.settings, answers=False)),
        Group("blackboard-sheet", *questions, tag="ol"),
        Group("row level no-print", download, done),
    )


def _label(number: int) -> Markup:
    return html('<span class="unseen">Question {}: </span>Your answer', number)


def _paper_heading(settings: BlackboardSettings) -> Markup:
    return html(
        '<div class="blackboard-paper heading"><div><h2>Q Workshop: {}</h2>'
        "<small>Seed {}{} · Two decimals are enough.</small></div>{}</div>",
        "answers" if settings.answers else "practice",
        settings.seed,
        f" · {KINDS[settings.kind]}" if settings.kind in KINDS else "",
        html("<p>Name {}</p>", settings.student or BLANK)
        if settings.student or not settings.answers
        else None,
    )


def _question(state: BlackboardState, number: int, asked: Asked) -> Group:
    example, working = asked.example, asked.key in state.working
    question, answer = _words(example, state.settings.answers)
    label = f"{'Hide' if working else 'Show'} the working"
    return Group(
        "",
        question,
        answer_form(state, asked, _label(number)),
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
