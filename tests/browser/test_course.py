"""A student follows the course on a phone."""

import re

import pytest
from playwright.sync_api import expect

from browser.harness import PATIENCE, PHONE, Visitor
from browser.test_tour import arrive, in_sight
from qworkshop.stations.course.lessons import LESSONS, TOUR

PRESSES = {"Sweep": 5}
LONG = {"Try the tiny tasks", "Mend it", "The full game"}
"""Their stations' own tests do these tasks."""


@pytest.fixture
def phone(browser, host):
    with Visitor(browser, host.address, reduced_motion="reduce", **PHONE) as visitor:
        yield visitor


def choose(visitor, option):
    visitor.button(re.sub("<.*?>", "", option.words)).tap()


def do_task(visitor, step):
    page, done = visitor.page, visitor.page.locator(".tour-task.done")
    if step.task.button:
        expect(done).to_be_hidden()
        for _ in range(PRESSES.get(step.task.button, 1)):
            visitor.button(step.task.button).tap()
    expect(done).to_be_visible(timeout=PATIENCE * 1000)
    expect(page.locator(".tour-card")).not_to_contain_text("–")
    if step.task.result:
        in_sight(page, page.locator(step.task.result))


def study(visitor, lesson, skipping=()):
    """From the lesson's page, and back to it."""
    choose(visitor, lesson.prediction.answer)
    visitor.button("Try it").tap()
    for index, step in enumerate(lesson.steps):
        arrive(visitor, index, lesson)
        assert visitor.page.locator(".notice.problem").all_inner_texts() == []
        if step.task and step.title not in skipping:
            do_task(visitor, step)
        # A tap this soon after the last would be half of a double tap, which Finish ignores.
        visitor.button("Finish" if step is lesson.steps[-1] else "Next").click()
    expect(visitor.page.locator(".course-found")).to_be_in_viewport()
    for check in lesson.checks:
        choose(visitor, check.answer)
    expect(visitor.page.locator(".course-reply.right")).to_have_count(len(lesson.checks))


def test_a_lesson_leads_to_the_stations_and_back_and_is_remembered_in_a_new_tab(phone):
    page = phone.open()
    page.get_by_role("link", name="Follow the course").tap()
    page.get_by_role("link", name="Rewards and returns").tap()
    expect(phone.button("Try it")).to_be_disabled()
    study(phone, LESSONS["returns"])
    page.get_by_role("link", name="All lessons").tap()
    phone.until("course-done", lambda done: done == 1)
    page.close()
    phone.page = phone.context.new_page()
    phone.open("#course").get_by_role("link", name="Carry on").tap()
    expect(phone.page).to_have_url(re.compile(r"#course\?lesson=planning$"))


def test_a_lesson_stays_on_the_projector_and_shows_what_is_in_a_drawer(visitor):
    page = visitor.open("#course?projector=1")
    page.get_by_role("link", name="Fooled by luck").click()
    visitor.press("More than 0")
    visitor.press("Try it")
    expect(page.locator(".tank-study-running, [data-station=tank] .chart:visible").first).to_be_in_viewport()
    visitor.press("Next")
    expect(page.locator(".blackboard-question")).to_be_in_viewport()
    expect(page.get_by_role("navigation", name="Contents")).to_be_hidden()
    expect(page).to_have_url(re.compile(r"#blackboard\?projector=1"))
    visitor.open("#tour?lesson=own-game&step=3&projector=1")
    expect(visitor.button("Start training")).to_be_in_viewport()
    expect(page.locator(".drawer:visible")).to_have_count(0)
    visitor.press("Leave")


@pytest.mark.thorough
def test_every_step_of_every_lesson_points_at_something_in_sight_above_the_card(phone):
    """The tour has a test of its own, and tests/app/course/ does the tasks that need no page."""
    page = phone.open("#course?lesson=returns")
    for lesson in (each for each in LESSONS.values() if each is not TOUR):
        expect(page.get_by_role("heading", name=lesson.question)).to_be_visible()
        tested_elsewhere = {step.title for step in lesson.steps if step.station in ("tank", "bench")}
        study(phone, lesson, skipping=LONG | tested_elsewhere)
        page.locator(".course-foot a").tap()
    phone.until("course-done", lambda done: done == len(LESSONS) - 1)
