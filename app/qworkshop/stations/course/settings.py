"""What the links `#course` and `#tour` carry."""

from dataclasses import dataclass

from qengine.settings import Settings, choice, whole
from qworkshop.stations.course.lessons import LESSONS, TOUR
from qworkshop.stations.course.lessons.assignments import ASSIGNMENTS

TITLES = {name: lesson.title for name, lesson in LESSONS.items()}


@dataclass(frozen=True)
class CourseSettings(Settings):
    lesson: str = choice("none", {"none": "None", **TITLES}, label="Lesson", help="The one that is open.")
    page: str = choice(
        "lessons",
        {"lessons": "The lessons", "teachers": "For teachers"}
        | {each.page: f"Assignment {each.number}" for each in ASSIGNMENTS},
        label="Page",
        help="What shows when no lesson is open.",
    )


@dataclass(frozen=True)
class TourSettings(Settings):
    lesson: str = choice(TOUR.name, TITLES, label="Lesson", help="Whose steps are followed.")
    step: int = whole(
        1, 1, max(len(lesson.steps) for lesson in LESSONS.values()), label="Step", help="Where they begin."
    )
