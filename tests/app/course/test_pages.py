"""A student works through the course's pages, and their progress is kept."""

import pytest

from app.course.student import figures, plain
from fake_page import Browser, awaited, control, markup_of
from qworkshop.stations.course.lessons import LESSONS
from qworkshop.stations.course.lessons.assignments import ASSIGNMENTS
from qworkshop.stations.course.panes.assignment_page import assignment_page
from qworkshop.stations.course.panes.lesson_page import lesson_page
from qworkshop.stations.course.panes.overview import overview
from qworkshop.stations.course.panes.teachers import teachers_page
from qworkshop.stations.course.state import CourseState

RETURNS = LESSONS["returns"]


def page(tab, begin=print):
    return lesson_page(tab.keeper, tab.keeper.lesson, begin) if tab.keeper.lesson else overview(tab.keeper)


def words(tab):
    return plain(markup_of(page(tab)))


def press(tab, label):
    button = control(page(tab), label)
    assert not button.disabled
    button.action()


async def complete(tab, lesson):
    await tab.follow(lesson.link)
    press(tab, lesson.prediction.answer.words)
    press(tab, "Skip to the answer")
    for check in lesson.checks:
        tab.keeper.progress.answer(lesson, check, check.answer)


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
@awaited
async def test_nothing_is_given_away_before_a_prediction_and_the_steps(lesson):
    tab = await Browser().open(CourseState, lesson.link)
    secrets = [plain(lesson.prediction.answer.reply), *(plain(check.asks) for check in lesson.checks)]
    assert control(page(tab), "Try it").disabled
    press(tab, lesson.prediction.options[0].words)
    assert not any(secret in words(tab) for secret in secrets)
    press(tab, "Skip to the answer")
    assert all(secret in words(tab) for secret in secrets)


@awaited
async def test_a_prediction_can_change_until_the_steps_begin_and_they_carry_on_another_day():
    tab = await Browser().open(CourseState, RETURNS.link)
    wrong, right, _ = RETURNS.prediction.options
    press(tab, right.words)
    press(tab, wrong.words)
    tab.keeper.progress.reach(RETURNS, 1)
    await tab.close()
    later, begun = await tab.browser.open(CourseState, RETURNS.link), []
    assert control(page(later), right.words).disabled and control(page(later), wrong.words).pressed
    control(page(later, lambda *place: begun.append(place)), "Carry on from step 2").action()
    assert begun == [(RETURNS, 1)]
    later.keeper.progress.finish_steps(RETURNS)
    assert "isn’t what you predicted" in words(later)


@awaited
async def test_a_wrong_answer_is_told_its_slip_and_the_lesson_is_done_once_all_are_right():
    tab = await Browser().open(CourseState, RETURNS.link)
    tab.keeper.progress.finish_steps(RETURNS)
    press(tab, "1.5")
    assert "Not quite. That discounts the first reward too." in words(tab)
    press(tab, "3")
    assert "Not quite" not in words(tab) and not tab.keeper.progress.done(RETURNS)
    press(tab, "how fast each is moving")
    await tab.follow("#course")
    assert figures(page(tab)) == {"course-done": 1}
    assert "Lesson 3: Planning with a map" in words(tab) and "Carry on" in words(tab)
    assert not tab.keeper.undo_label


@awaited
async def test_two_tabs_add_to_one_record_and_clearing_it_can_be_undone():
    browser = Browser()
    tabs = [await browser.open(CourseState) for _ in range(2)]
    assert "Begin" in words(tabs[0]) and "Clear my progress" not in words(tabs[0])
    for index, lesson in enumerate(LESSONS.values()):
        await complete(tabs[index % 2], lesson)
    await tabs[0].close()
    tab = await tabs[1].follow("#course")
    assert "Every lesson is done" in (before := words(tab))
    press(tab, "Clear my progress")
    await tab.settle()
    assert browser.records == {}
    tab.keeper.undo()
    assert words(await tab.reload()) == before


@awaited
async def test_exercises_are_ticked_from_the_forges_newest_file():
    browser = Browser()
    forge = await browser.open(CourseState)
    forge.store.put("forge", "My exercises", b"", {"passes": ["discounted_return"]})
    await forge.close()
    tab = await browser.open(CourseState, RETURNS.link)
    assert "discounted_returnPassed" in words(tab)
    assert "1 of 1 exercise passed" in words(await tab.follow("#course"))


@pytest.mark.parametrize("assignment", ASSIGNMENTS, ids=lambda each: each.page)
@awaited
async def test_students_get_an_assignment_without_the_teachers_key(assignment):
    tab = await Browser().open(CourseState)
    link, for_teachers = f"#course?page=assignment-{assignment.number}", markup_of(teachers_page(print))
    assert link in markup_of(page(tab)) and link in for_teachers
    await tab.follow(link)
    for_students = plain(markup_of(assignment_page(tab.keeper.progress, tab.keeper.assignment)))
    assert plain(assignment.investigation) in for_students
    assert all(mark in for_teachers and mark not in for_students for mark in assignment.marks)
