"""One lesson: its question, a prediction, the steps, a check, and what to write and read."""

from collections.abc import Callable
from functools import partial

from qworkshop.components.markup.controls import Group, Piece, Press
from qworkshop.components.markup.figures import data_table
from qworkshop.components.markup.html import Markup, html
from qworkshop.stations.course.lessons import LESSONS, WEEKS, number_of
from qworkshop.stations.course.model.lesson import Lesson, Option, Question
from qworkshop.stations.course.model.progress import Progress
from qworkshop.stations.course.panes.card import place_of
from qworkshop.stations.course.state import CourseState

BOOK = Markup("Sutton and Barto’s <i>Reinforcement Learning: An Introduction</i> (2nd edition)")
SURPRISE = "This isn’t what you predicted, so it is worth a second look."


def lesson_page(state: CourseState, lesson: Lesson, begin: Callable[[Lesson, int], object]) -> Group:
    progress = state.progress
    week = next(number for number, week in enumerate(WEEKS, 1) if lesson in week.lessons)
    heading = html(
        '<header><p class="eyebrow"><a href="#course">All lessons</a> · Week {} · Lesson {}</p>'
        "<h2>{}</h2></header>{}",
        week,
        number_of(lesson),
        lesson.question,
        (html("<p>{}</p>", Markup(paragraph)) for paragraph in lesson.opening),
    )
    forget = partial(state.start_again, [lesson.name], "starting the lesson again")
    again = Press("Start this lesson again", forget, style="quiet") if progress.begun(lesson) else None
    return Group(
        "course-lesson",
        Group("course-opening", heading),
        _predict(progress, lesson),
        _try(progress, lesson, begin),
        _check(progress, lesson),
        _write(progress, lesson),
        _read(lesson),
        Group("course-foot no-print", _onward(progress, lesson), again),
        tag="article",
    )


def _part(title: str, done: bool, *pieces: Piece) -> Group:
    heading = html('<h3>{}<span class="unseen">{}</span></h3>', title, " (done)" * done)
    return Group("card course-part" + " done" * done, heading, *pieces, tag="section")


def _options(
    question: Question, chosen: Option | None, choose: Callable[[Option], object], locked: bool, marked: bool
) -> Group:
    def press(option: Option) -> Press:
        picked = option == chosen
        return Press(
            Markup(option.words),
            (lambda: None) if locked else partial(choose, option),  # The chosen one keeps the focus.
            question.asks + option.words,
            ("right" if option.right else "wrong") * (marked and picked),
            pressed=picked,
            disabled=locked and not picked,
        )

    return Group("course-options", html("<p>{}</p>", Markup(question.asks)), *map(press, question.options))


def _predict(progress: Progress, lesson: Lesson) -> Group:
    """It can be changed only until the answer may have been seen."""
    chosen = progress.prediction(lesson)
    locked = progress.tried(lesson) or (chosen is not None and progress.step(lesson) is not None)
    options = _options(lesson.prediction, chosen, partial(progress.predict, lesson), locked, marked=False)
    return _part("Predict", chosen is not None, options)


def _try(progress: Progress, lesson: Lesson, begin: Callable[[Lesson, int], object]) -> Group:
    chosen, tried = progress.prediction(lesson), progress.tried(lesson)
    index = 0 if tried else progress.step(lesson) or 0
    *earlier, last = dict.fromkeys(place_of(step.station) for step in lesson.steps)
    places = f"{', '.join(earlier)} and {last}" if earlier else last
    ready = tried or chosen is not None
    about = f"A card will guide you through {len(lesson.steps)} short steps at {places}."
    label = "Try it again" if tried else f"Carry on from step {index + 1}" if index else "Try it"
    skip = Press("Skip to the answer", partial(progress.finish_steps, lesson), style="quiet")
    buttons = Group(
        "row level no-print",
        Press(label, partial(begin, lesson, index), "try", "" if tried else "primary", disabled=not ready),
        None if tried else skip if ready else html("<small>Make your prediction first.</small>"),
    )
    return _part("Find out", tried, _found(lesson, chosen) if tried else html("<p>{}</p>", about), buttons)


def _found(lesson: Lesson, chosen: Option | None) -> Markup:
    answer = lesson.prediction.answer
    verdict = "Your prediction was right." if chosen == answer else SURPRISE if chosen else ""
    return html(
        '<div class="course-found" tabindex="-1"><p class="course-verdict {}">{}</p>'
        "<p><b>{}.</b> {}</p></div>",
        "right" * (chosen == answer),
        verdict,
        Markup(answer.words),
        Markup(answer.reply),
    )


def _check(progress: Progress, lesson: Lesson) -> Group:
    def question(check: Question) -> Group:
        chosen = progress.answered(lesson, check)
        verdict = "" if chosen is None else "right" if chosen.right else "wrong"
        reply = chosen and html(
            "<b>{}</b> {}", "Right." if chosen.right else "Not quite.", Markup(chosen.reply)
        )
        return Group(
            "course-check",
            _options(
                check, chosen, partial(progress.answer, lesson, check), chosen == check.answer, marked=True
            ),
            html('<p class="course-reply {}" role="status">{}</p>', verdict, reply),
        )

    if not progress.tried(lesson):
        return _part(
            "Check", False, html('<p class="muted">The questions appear once you have tried it.</p>')
        )
    return _part("Check", progress.done(lesson), *map(question, lesson.checks))


def _write(progress: Progress, lesson: Lesson) -> Group | None:
    passes = progress.passes()
    template = '<li><a href="#forge?exercise={0}"><code>{0}</code></a>{1} <span>{2}</span></li>'
    passed = Markup('<b class="course-passed">Passed</b>')
    items = [
        html(template, name, passed * (name in passes), Markup(words))
        for name, words in lesson.exercises.items()
    ]
    if not items:
        return None
    listed = html('<ul class="course-exercises">{}</ul>', items)
    return _part("Write it in the Forge", all(name in passes for name in lesson.exercises), listed)


def _read(lesson: Lesson) -> Markup:
    rows = [(Markup(ours), Markup(theirs)) for ours, theirs in lesson.terms.items()]
    return html(
        '<section class="course-book"><h3>In the textbook</h3><p>In {}, read {}.</p>{}</section>',
        BOOK,
        lesson.reading,
        data_table(("We say", "The book says"), rows, "The textbook’s terms"),
    )


def _onward(progress: Progress, lesson: Lesson) -> Markup:
    later = list(LESSONS.values())[number_of(lesson) :]
    link, label = (
        (later[0].link, f"Next: {later[0].title}") if later else ("#course", "Back to all the lessons")
    )
    return html(
        '<a class="course-button {}" href="{}">{}</a>', "plain" * (not progress.done(lesson)), link, label
    )
