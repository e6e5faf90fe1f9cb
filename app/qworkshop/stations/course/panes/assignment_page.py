"""A week's assignment as students get it: what to do and hand in, without the teacher's key."""

from qworkshop.components.markup.controls import Group
from qworkshop.components.markup.html import Markup, html
from qworkshop.stations.course.lessons import number_of
from qworkshop.stations.course.lessons.assignments import Assignment
from qworkshop.stations.course.model.progress import Progress


def assignment_page(progress: Progress, assignment: Assignment) -> Group:
    week, exercises = assignment.week, assignment.exercises
    heading = html(
        '<header class="course-opening"><p class="eyebrow"><a href="#course">All lessons</a> · Week {0}</p>'
        "<h2>Assignment {0}: {1}</h2><p>Do lessons {2} to {3} first. Your code and your answers are saved "
        "in this browser. Keep to it, because later exercises call your earlier ones.</p></header>",
        assignment.number,
        week.title,
        number_of(week.lessons[0]),
        number_of(week.lessons[-1]),
    )
    program = html(
        "Get the week’s {} exercises to pass. Then press <b>Download my work</b>, and hand in that file. So "
        "far you have passed {}.",
        len(exercises),
        len({*exercises} & {*progress.passes()}) or "none",
    )
    calculate = html(
        "{}. Type your name first, because the numbers depend on it. Then press <b>Download my answers</b>, "
        "and hand in that file.",
        assignment.about_sheet,
    )
    return Group(
        "course-lesson",
        heading,
        _part("Program", program, assignment.forge_link, "Open the exercises"),
        _part("Calculate", calculate, assignment.sheet_link, "Open the sheet"),
        _part("Investigate", Markup(assignment.investigation), assignment.link, "Start here"),
        tag="article",
    )


def _part(title: str, words: Markup, link: str, label: str) -> Markup:
    return html(
        '<section class="card course-part"><h3>{}</h3><p>{}</p>'
        '<p class="no-print"><a class="course-button plain" href="{}">{}</a></p></section>',
        title,
        words,
        link,
        label,
    )
