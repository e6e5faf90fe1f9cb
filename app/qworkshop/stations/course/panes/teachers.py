"""The teacher's page: the plan, the assignments and how to mark them. It is made to be printed."""

from collections.abc import Callable

from qworkshop.components.markup.controls import Group, Press
from qworkshop.components.markup.html import Markup, html
from qworkshop.stations.course.lessons import WEEKS, number_of
from qworkshop.stations.course.lessons.assignments import ASSIGNMENTS, Assignment
from qworkshop.stations.course.model.lesson import Lesson, Week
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
    "<li>Collect two files from each student. <b>Download my work</b>, in the Forge, gives a "
    "<code>.py</code> file. <b>Download my answers</b>, on the sheet, gives an <code>.answers</code> file. "
    "A sheet’s numbers depend on the student’s name, so answers can’t be copied.</li>"
    "<li>Open the week’s marking page, and drop the files on it, or your course system’s zip. You get a mark "
    "for each exercise and question, a CSV, and the class’s commonest slips, which make a good start to the "
    "next class. The files never leave your computer.</li>"
    "<li>Read the investigations yourself, and give a mark for each of the three points listed.</li></ol>"
    "<p>Students can open this page, and the Forge’s model answers, so give most weight to the "
    "investigation, or ask each student to explain one function. Predictions and checks are for learning: "
    "they stay in the student’s browser, and are not marked.</p></section>"
)


def teachers_page(print_page: Callable[[], object]) -> Group:
    weeks = (_week(number, *pair) for number, pair in enumerate(zip(WEEKS, ASSIGNMENTS, strict=True), 1))
    opening = Group("course-opening", OPENING, Group("no-print", Press("Print", print_page)))
    return Group("course-teachers", opening, *weeks, MARKING, tag="article")


def _week(number: int, week: Week, assignment: Assignment) -> Markup:
    return html(
        '<section class="card course-plan"><p class="eyebrow">Week {}</p><h3>{}</h3><p>{}</p>{}{}</section>',
        number,
        week.title,
        week.aim,
        map(_lesson, week.lessons),
        _homework(number, week, assignment),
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


def _homework(number: int, week: Week, assignment: Assignment) -> Markup:
    names = [name for lesson in week.lessons for name in lesson.exercises]
    forge = f"#forge?assigned={','.join(names)}&answers=off"
    return html(
        '<div class="course-row course-homework"><h4>Assignment {}'
        '<small><a href="{}">Its marking page</a></small></h4><div>'
        '<p><b>Program.</b> <a href="{}">{} exercises in the Forge</a></p>'
        '<p><b>Calculate.</b> <a href="{}">{}</a></p>'
        '<p><b>Investigate.</b> {} <a href="{}">Start here</a></p>'
        "<ol>{}</ol></div></div>",
        number,
        f"{forge}&page=teachers",
        forge,
        len(names),
        f"#blackboard?{assignment.sheet}&hand_in=on",
        assignment.about_sheet,
        Markup(assignment.investigation),
        assignment.link,
        (html("<li>{}</li>", mark) for mark in assignment.marks),
    )
