"""The heart of each station, in Firefox."""

import re

import pytest
from playwright.sync_api import expect

from browser.harness import Visitor, launch_firefox


@pytest.fixture(scope="module")
def firefox(playwright, host):
    browser = launch_firefox(playwright)
    with Visitor(browser, host.address) as visitor:
        visitor.open("#bench").wait_for_selector("html[data-offline]")
        yield visitor
    browser.close()


def test_the_front_page_goes_live_and_can_be_slowed(firefox):
    page = firefox.open("#start")
    page.wait_for_selector("[data-source=live]")
    firefox.press("One stage at a time")
    page.wait_for_selector(".slowed [data-part=game].lit")


def test_the_bench_follows_its_link_and_slider_and_a_nudge_shrinks_the_gap(firefox):
    page = firefox.open("#bench?gamma=0.5")
    assert firefox.readout("bench-gamma") == 0.5
    page.get_by_role("slider", name=re.compile("Discount")).press("ArrowRight")
    firefox.until("bench-gamma", lambda gamma: gamma > 0.5)
    before = firefox.readout("bench-gap")
    firefox.press("Nudge")
    assert abs(firefox.until("bench-gap", lambda gap: gap != before)) < abs(before)


def test_a_sweep_spreads_value(firefox):
    firefox.open("#tank")
    assert firefox.readout("tank-known") == 0
    firefox.press("Sweep")
    assert firefox.until("tank-known", lambda known: known > 0) <= 4


def test_the_arcade_trains_to_a_winning_exam(firefox):
    firefox.open("#arcade?senses=compass&seed=1")
    firefox.press("Turbo")
    firefox.press("Start training")
    assert firefox.until("arcade-exam-cleared", lambda share: share >= 0.8)
    firefox.press("Pause")


def test_four_ghosts_plays(firefox):
    firefox.open("#four-ghosts")
    assert firefox.until("four-score", lambda score: score >= 100)


def test_the_blackboard_opens_its_glossary(firefox):
    page = firefox.open("#blackboard?card=glossary")
    expect(page.get_by_text("TD error").locator("visible=true").first).to_be_visible()


def test_copy_link_answers_and_undo_takes_back_a_change(firefox):
    page = firefox.open("#bench?gamma=0.5")
    firefox.type_value("Discount γ", "1/4")
    firefox.press("Copy link")
    expect(page.locator(".notice").last).to_contain_text(re.compile("Link copied|Copy this link"))
    assert firefox.readout("bench-gamma") == 0.25
    firefox.press("Undo")
    assert firefox.until("bench-gamma", lambda gamma: gamma != 0.25) == 0.5
