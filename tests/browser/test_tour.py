"""A beginner takes the guided tour on a phone."""

import pytest
from playwright.sync_api import expect

from browser.harness import PATIENCE, PHONE, Visitor
from qworkshop.stations.course.lessons.tour import LESSON, STEPS

POINTED_AT_AND_IN_SIGHT = """(target) => {
    const { top, bottom } = target.getBoundingClientRect();
    const free = tour.getBoundingClientRect().top;
    const showing = Math.min(bottom, free) - Math.max(top, 0);
    return target.getAnimations().length > 0 && showing + 1 > Math.min(bottom - top, 0.7 * free);
}"""


def in_sight(page, targets):
    target = targets.locator("visible=true").first
    page.wait_for_function(POINTED_AT_AND_IN_SIGHT, arg=target.element_handle())


def arrive(visitor, index, lesson=LESSON):
    step = lesson.steps[index]
    expect(visitor.page.locator("#tour h2")).to_have_text(f"{step.title} {index + 1} of {len(lesson.steps)}")
    page = visitor.ready()
    expect(page.locator("#tour [role=status]")).to_contain_text(step.title)
    if not (step.task and step.task.result and not step.task.button):  # Then it may be over already.
        in_sight(page, page.locator(step.look))
    if step.task and step.task.button:
        in_sight(page, visitor.button(step.task.button))
    assert page.locator("#tour").bounding_box()["height"] < 0.3 * page.viewport_size["height"]
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


@pytest.mark.thorough
def test_the_tour_leads_from_the_bench_to_a_brain_of_ones_own(browser, host):
    with Visitor(browser, host.address, reduced_motion="reduce", **PHONE) as visitor:
        page = visitor.open()
        done = page.locator(".tour-task.done")
        fetched = page.evaluate("performance.getEntriesByType('resource').map((file) => file.name)")
        assert [name for name in fetched if "course" in name.removeprefix(host.address)] == []
        page.get_by_role("link", name="Take a 5-minute tour").tap()
        for index, step in enumerate(STEPS[:-1]):
            arrive(visitor, index)
            if step.station == "bench":
                expect(page.locator(".bench-bar").last).to_be_visible(visible=step.title == "Close the gap")
            if step.task:
                expect(done).to_be_hidden()
                for _ in range(8 if step.title == "The news spreads" else 1):
                    visitor.button(step.task.button).tap()
                expect(done).to_be_visible(timeout=PATIENCE * 1000)
            if step.title == "Train your own brain":
                expect(visitor.button("Start training")).to_be_visible()
            visitor.button("Next").tap()
        arrive(visitor, len(STEPS) - 1)

        # Neither a reload nor going back costs the brain.
        steps = visitor.readout("arcade-steps")
        visitor.reload()
        arrive(visitor, len(STEPS) - 1)
        for index in (8, 7, 6):
            visitor.press("Back")
            expect(page.locator("#tour h2")).to_contain_text(STEPS[index].title)
        arrive(visitor, 6)
        visitor.press("Next")
        expect(page.locator(".tour-task")).to_contain_text("exam")
        assert visitor.readout("arcade-steps") == steps

        # A new tour makes a new brain, with the usual way back.
        page.evaluate("location.hash = 'tour?step=8'")
        visitor.until("arcade-steps", lambda now: now == 0)
        visitor.press("Undo")
        visitor.until("arcade-steps", lambda now: now == steps)


@pytest.mark.thorough
def test_after_a_reload_the_card_asks_for_training_to_go_on(visitor):
    page = visitor.open("#tour?step=8")
    task = page.locator(".tour-task")
    visitor.press("Start training")
    expect(task).to_contain_text("Let it train")
    visitor.until("arcade-exam-cleared", lambda _: True)
    visitor.press("Pause")
    expect(task).to_contain_text("Press Start training to go on from")
    visitor.reload()
    expect(task).to_contain_text("Press Start training to go on from")


@pytest.mark.thorough
def test_a_lost_test_drive_is_not_ticked(visitor):
    page = visitor.open("#tour?step=9")
    visitor.press("Test drive")
    expect(page.locator(".tour-task")).to_contain_text("didn’t win", timeout=PATIENCE * 1000)
    expect(page.locator(".tour-task.done")).to_have_count(0)


def test_a_shared_link_starts_the_tour_and_the_keyboard_is_enough(visitor):
    visitor.page.set_viewport_size({"width": 1280, "height": 720})
    page = visitor.open("#tour?step=4")
    arrive(visitor, 3)
    expect(page.locator("#tour")).to_be_focused()
    for key in ("Tab", "Enter"):  # Show me
        page.keyboard.press(key)
    expect(visitor.button("Nudge")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#tour [role=status]")).to_contain_text("The gap shrank")
    for key in ("Escape", "Enter"):
        page.keyboard.press(key)
    arrive(visitor, 4)
    expect(visitor.button("Next")).to_be_focused()

    page.get_by_role("link", name="Bench", exact=True).click()
    visitor.press("Take me back")
    arrive(visitor, 4)
    visitor.press("Leave")
    expect(page.locator("#tour")).to_be_hidden()
    assert page.locator(".tank-board").evaluate("board => board.getAnimations().length") == 0
    assert page.evaluate("sessionStorage['qworkshop-tour']") == ""
    visitor.open("#bench?embed=1")
    expect(page.locator("a[href='#tour']:visible")).to_have_count(0)
