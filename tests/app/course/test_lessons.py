"""What holds for every lesson."""

import re
from collections import Counter

import pytest

from app.course.student import keeper_class, plain, take
from fake_page import awaited, markup_of
from qengine.forge.exercises import EVERYTHING, EXERCISES
from qworkshop.links import read_link
from qworkshop.stations.catalogue import STATIONS
from qworkshop.stations.course.lessons import LESSONS, TOUR
from qworkshop.stations.course.lessons.assignments import ASSIGNMENTS
from qworkshop.stations.course.model.guide import Guide
from qworkshop.stations.course.panes.teachers import teachers_page

STEPS = [(lesson, step) for lesson in LESSONS.values() for step in lesson.steps]
QUESTIONS = [each for lesson in LESSONS.values() for each in (lesson.prediction, *lesson.checks)]
AT_ONCE = [
    pytest.param(lesson.name, step.title, id=f"{lesson.name}: {step.title}")
    for lesson, step in STEPS
    if step.station in ("tank", "bench", "blackboard")
    and "study=" not in step.link
    and "6000" not in step.link
]
"""The other steps train, race or compare: see test_claims.py and the browser's tests."""


def test_every_link_is_accepted_whole():
    for_teachers = re.findall(r'href="(.*?)"', markup_of(teachers_page(print)))
    for_teachers += [link for each in ASSIGNMENTS for link in (each.forge_link, each.sheet_link, each.link)]
    exercises = [f"#forge?exercise={name}" for lesson in LESSONS.values() for name in lesson.exercises]
    assert len(for_teachers) > len(LESSONS)
    problems = {}
    for fragment in {*for_teachers, *exercises, *(step.link for _, step in STEPS)}:
        link = read_link(fragment, STATIONS)
        if found := link.problems + keeper_class(link.station).settings_class.read(link.texts)[1]:
            problems[fragment] = found
    assert problems == {}


@pytest.mark.parametrize(("lesson", "title"), AT_ONCE)
@awaited
async def test_a_step_is_done_by_doing_what_it_asks_and_its_figures_are_on_the_page(lesson, title):
    guide, _ = await take(lesson, title)
    assert "–" not in guide.step.says(guide.figures) + guide.outcome


def test_a_card_fits_a_phone_and_nothing_is_done_before_there_are_figures():
    for lesson, step in STEPS:
        assert len(step.title) <= 28 and len(plain(step.says({}))) <= 220, step.title
        if step.task and lesson is not TOUR:
            assert not step.task.outcome({}) and step.task.button in step.task.asks({"button": 1}), step.title


def test_every_exercise_is_set_once_and_a_whole_dqn_comes_after_its_parts():
    names = [name for lesson in LESSONS.values() for name in lesson.exercises]
    assert set(EXERCISES) <= set(names) <= set(EVERYTHING) and len(set(names)) == len(names)
    parts = {name for name in EXERCISES if f"{name}(" in EXERCISES["train"].answer} - {"train"}
    assert len(parts) >= 5 and parts <= set(names[: names.index("train")])


def test_every_wrong_answer_to_a_check_is_explained_and_the_right_ones_follow_no_pattern():
    assert all(
        option.reply for lesson in LESSONS.values() for check in lesson.checks for option in check.options
    )
    places = Counter(question.options.index(question.answer) for question in QUESTIONS)
    assert max(places.values()) < len(QUESTIONS) / 2
    longest = [max(question.options, key=lambda option: len(option.words)) for question in QUESTIONS]
    in_words = [option.right for option in longest if len(option.words) > 12]
    assert sum(in_words) < len(in_words) / 3


@awaited
async def test_a_huge_answer_is_said_in_words():
    guide, _ = await take("networks", "Count the rows")
    assert f"about {2**27 * 29 * 29 / 1e9:.0f} billion rows" in guide.outcome


@pytest.mark.parametrize("name", LESSONS)
def test_a_link_starts_any_lessons_steps_and_a_reload_keeps_the_place(name):
    guide, problems = Guide.linked({"lesson": name, "step": "2"})
    assert (guide.lesson.name, guide.index, guide.in_course, problems) == (name, 1, True, [])
    assert Guide.read(guide.write()) == guide


def test_a_step_that_the_lesson_lacks_is_named_and_the_tour_alone_is_no_part_of_the_course():
    guide, problems = Guide.linked({"lesson": "cliff", "step": "9"})
    assert (guide.index, problems) == (0, ["this lesson has only 2 steps"])
    assert Guide.linked({"step": "5"}) == (Guide(TOUR, 4), [])
