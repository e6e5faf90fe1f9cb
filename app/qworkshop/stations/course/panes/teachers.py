"""The teacher's page: the plan, the assignments and how to mark them. It is made to be printed."""

from collections.abc import Callable

from qworkshop.components.markup.controls import Group, Press
from qworkshop.components.markup.html import Markup, html, join
from qworkshop.stations.course.lessons import number_of
from qworkshop.stations.course.lessons.assignments import ASSIGNMENTS, Assignment
from qworkshop.stations.course.model.lesson import Lesson
from qworkshop.stations.course.panes.lesson_page import BOOK

OPENING = html(
    '<header><p class="eyebrow no-print"><a href="#course">All lessons</a> · For teachers</p>'
    "<h2>Q-learning and DQN in three weeks</h2></header>"
    "<p>Allow about 20 minutes for a lesson, so that two fit a class, and set the exercises as homework. "
    "Students need arithmetic for the lessons, and Python with a little numpy for the exercises. They "
    "install nothing and need no account. The readings are from {}.</p>"
    "<p>In class, put a lesson on the projector and take a vote on its prediction. Let neighbours argue, "
    "vote again, and then press <b>Try it</b>. A link gives the whole class the same run, because the seed "
    "and the settings fix every number, so you can rehearse. <b>Clear my progress</b>, under the list of "
    "lessons, hides the answers again.</p>",
    BOOK,
)
MARKING = Markup(
    '<section class="course-marking"><h3>How to mark</h3><ol>'
    "<li>Give students the assignment’s link, which leaves out the key. It tells them to hand in a "
    "<code>.py</code> file from the Forge, an <code>.answers</code> file from the sheet, and their "
    "investigation. A sheet’s numbers depend on the student’s name, so answers can’t be copied.</li>"
    "<li>Open the week’s marking page, and drop the files on it, or your course system’s zip. You get a mark "
    "for each exercise and question, a CSV, and the class’s commonest slips, which make a good start to the "
    "next class. The files never leave your computer.</li>"
    "<li>Read the investigations yourself, against the key.</li></ol>"
    "<p>A determined student can find this page, a sheet’s answers and the Forge’s model code. If the marks "
    "count, ask each student to explain one function aloud, or set a printed sheet in class. Predictions and "
    "checks are for learning: they stay in the student’s browser, and are not marked.</p></section>"
)


def teachers_page(print_page: Callable[[], object]) -> Group:
    opening = Group("course-opening", OPENING, Group("no-print", Press("Print", print_page)))
    return Group("course-teachers", opening, *map(_week, ASSIGNMENTS), MARKING, tag="article")


def _week(assignment: Assignment) -> Markup:
    week = assignment.week
    return html(
        '<section class="card course-plan"><p class="eyebrow">Week {}</p><h3>{}</h3><p>{}</p>{}{}</section>',
        assignment.number,
        week.title,
        week.aim,
        map(_lesson, week.lessons),
        _homework(assignment),
    )


def _lesson(lesson: Lesson) -> Markup:
    return html(
        '<div class="course-row"><h4><a href="{}">{}. {}</a><small>{}</small></h4>'
        "<div><p><i>{}</i> {}</p></div></div>",
        lesson.link,
        number_of(lesson),
        lesson.title,
        lesson.reading[0].upper() + lesson.reading[1:],
        lesson.question,
        Markup(lesson.in_class),
    )


def _homework(assignment: Assignment) -> Markup:
    return html(
        '<div class="course-row course-homework"><h4><a href="#course?page={}">Assignment {}</a>'
        '<small>The link to give students</small><small class="no-print"><a href="{}">Your marking page</a>'
        "</small></h4><div><p><b>Program.</b> {} exercises in the Forge: {}.</p><p><b>Calculate.</b> {}.</p>"
        "<p><b>Investigate.</b> {}</p><p><b>The key.</b> Give a mark for each point:</p><ol>{}</ol>"
        "</div></div>",
        assignment.page,
        assignment.number,
        f"{assignment.forge_link}&page=teachers",
        len(assignment.exercises),
        join((html("<code>{}</code>", name) for name in assignment.exercises), ", "),
        assignment.about_sheet,
        Markup(assignment.investigation),
        (html("<li>{}</li>", mark) for mark in assignment.marks),
    )
