"""The three weeks, how far the student has got, and the way on."""

from functools import partial

from qworkshop.components.markup.controls import Group, Press
from qworkshop.components.markup.figures import readout
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.words import counted
from qworkshop.stations.course.lessons import LESSONS, number_of
from qworkshop.stations.course.lessons.assignments import ASSIGNMENTS, Assignment
from qworkshop.stations.course.model.lesson import Lesson
from qworkshop.stations.course.model.progress import Progress
from qworkshop.stations.course.state import CourseState

NEEDS = Markup(
    '<p class="muted">The lessons suit a phone, and until week 3 they need only school arithmetic. The '
    "exercises need a little Python and numpy, and are easier with a keyboard. Your progress is saved in "
    "this browser. "
    '<a href="#course?page=teachers">For teachers: the plan, and how to mark it</a>.</p>'
)


def overview(state: CourseState) -> Group:
    progress = state.progress
    begun = any(map(progress.begun, LESSONS.values()))
    weeks = (_week(progress, assignment) for assignment in ASSIGNMENTS)
    clear = Press(
        "Clear my progress", partial(state.start_again, LESSONS, "clearing your progress"), style="quiet"
    )
    return Group(
        "stack course-overview",
        _way_on(progress, begun),
        html('<div class="course-weeks">{}</div>', weeks),
        Group("course-foot", NEEDS, clear if begun else None),
    )


def _way_on(progress: Progress, begun: bool) -> Markup:
    done = sum(map(progress.done, LESSONS.values()))
    if lesson := progress.up_next():
        eyebrow, title = f"Lesson {number_of(lesson)}: {lesson.title}", lesson.question
        link, label = lesson.link, "Carry on" if begun else "Begin"
    else:
        eyebrow, title = "Every lesson is done", "Now finish a DQN of your own, and take it home."
        link, label = "#forge?page=finish", "Go to the Forge"
    return html(
        '<section class="card course-way-on"><div><p class="eyebrow">{}</p><h2>{}</h2></div>'
        '<p class="course-tally"><progress aria-label="Lessons done" value="{}" max="{}"></progress>'
        '<small>{} of {} lessons done</small></p><a class="course-button" href="{}">{}</a></section>',
        eyebrow,
        title,
        done,
        len(LESSONS),
        readout("course-done", done, str(done)),
        len(LESSONS),
        link,
        label,
    )


def _week(progress: Progress, assignment: Assignment) -> Markup:
    return html(
        '<section class="card course-week"><header><p class="eyebrow">Week {0}</p><h2>{1}</h2></header>'
        '<ol>{2}</ol><p class="course-set"><a href="#course?page={3}">Assignment {0}</a></p></section>',
        assignment.number,
        assignment.week.title,
        (_entry(progress, lesson) for lesson in assignment.week.lessons),
        assignment.page,
    )


def _entry(progress: Progress, lesson: Lesson) -> Markup:
    standing = "done" if progress.done(lesson) else "begun" if progress.begun(lesson) else ""
    passed, work = (
        len(lesson.exercises.keys() & progress.passes()),
        counted(len(lesson.exercises), "exercise"),
    )
    tally = (
        html("<small>{} of {} passed</small>", passed, work)
        if lesson.exercises and (standing or passed)
        else None
    )
    return html(
        '<li><a href="{}"><span class="course-mark {}">{}</span><b>{}<span class="unseen"> {}</span></b>'
        "<span>{}</span>{}</a></li>",
        lesson.link,
        standing,
        number_of(lesson),
        lesson.title,
        standing,
        lesson.question,
        tally,
    )
