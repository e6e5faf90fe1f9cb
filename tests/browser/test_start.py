"""The front page, before Python and with it."""

import re

import pytest
from playwright.sync_api import expect

from browser.harness import PHONE, Visitor


def without_python(visitor):
    visitor.page.route("**/main.js", lambda route: route.fulfill(content_type="text/javascript"))
    visitor.page.goto(visitor.address)
    return visitor.page


def test_it_moves_and_can_be_slowed_before_python_and_says_that_it_is_a_recording(visitor):
    page = without_python(visitor)
    visitor.until("start-steps", lambda steps: steps > 5)
    expect(page.get_by_text("A recording of a real run")).to_be_visible()
    visitor.press("One stage at a time")
    visitor.button("Next stage").dblclick()
    expect(page.locator(".start-loop .lit")).to_contain_text("Sample")
    picture = page.locator("[property='og:image']").get_attribute("content")
    assert page.request.get(visitor.address + picture).body().startswith(b"\x89PNG")


def test_with_reduced_motion_it_waits_to_be_played_and_fits_a_narrow_phone(browser, host):
    narrow = PHONE | {"viewport": {"width": 360, "height": 740}}
    with Visitor(browser, host.address, reduced_motion="reduce", **narrow) as visitor:
        page = without_python(visitor)
        still = visitor.until("start-steps", bool)
        page.wait_for_timeout(500)
        assert visitor.readout("start-steps") == still
        visitor.button("Play").tap()
        visitor.until("start-steps", lambda steps: steps > still)
        for tab in page.locator("[data-tab]").all():
            expect(tab).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.thorough
def test_it_goes_live_and_one_press_trains_from_nothing_to_a_win(regular):
    page = regular.open()
    expect(page.get_by_text("Live, in Python")).to_be_visible()
    regular.press("Train from nothing")
    expect(page).to_have_url(re.compile(r"#start\?seed=1$"))
    regular.until("start-exam-cleared", lambda share: share == 0)
    regular.until("start-exam-cleared", lambda share: share == 1)
    regular.press("Pause")
    regular.open("#start?seed=5")
    regular.until("start-steps", lambda steps: steps == 1)
    page.get_by_role("link", name="Live network").click()
    expect(regular.button("Nudge")).to_be_visible()


def test_a_released_link_with_no_station_still_opens_the_bench(regular):
    page = regular.open("#?gamma=0.5")
    expect(page.get_by_role("heading", name="Bench", exact=True)).to_be_visible()
    assert regular.readout("bench-gamma") == 0.5
