"""The heart of each station, links, printing, saved work and the sandbox, in Firefox and WebKit."""

import pytest

from browser.harness import Visitor, launch_firefox
from browser.test_sandbox import REACHING
from browser.webkit import wait_for, webkit_visitor
from forge_code import RETURN

thorough = pytest.mark.thorough


@pytest.fixture(scope="module", params=["firefox", pytest.param("webkit", marks=thorough)])
def other(request, playwright, host):
    if request.param == "webkit":
        with webkit_visitor(host.address) as visitor:
            visitor.open("#bench")
            yield visitor
    else:
        with launch_firefox(playwright) as browser, Visitor(browser, host.address) as visitor:
            visitor.open("#bench").wait_for_selector("html[data-offline]")
            yield visitor


def shows(visitor, selector, words=""):
    return wait_for(visitor, "!!find(wanted[0], (text) => text.includes(wanted[1]))", [selector, words])


def test_the_front_page_goes_live_and_can_be_slowed(other):
    other.open("#start")
    assert shows(other, "[data-source=live]")
    other.press("One stage at a time")
    assert shows(other, ".slowed [data-part=game].lit")


def test_the_bench_follows_its_link_and_a_nudge_shrinks_the_gap(other):
    other.open("#bench?gamma=0.5")
    assert other.readout("bench-gamma") == 0.5
    before = other.readout("bench-gap")
    other.press("Nudge")
    assert abs(other.until("bench-gap", lambda gap: gap != before)) < abs(before)


def test_copy_link_answers_and_undo_takes_back_a_change(other):
    other.open("#bench?gamma=0.5")
    other.type_value("Discount γ", "1/4")
    other.press("Copy link")
    assert shows(other, ".notice", "Link copied")
    assert other.readout("bench-gamma") == 0.25
    other.press("Undo")
    assert other.until("bench-gamma", lambda gamma: gamma != 0.25) == 0.5


def test_a_sweep_spreads_value(other):
    other.open("#tank")
    assert other.readout("tank-known") == 0
    other.press("Sweep")
    assert other.until("tank-known", lambda known: known > 0) <= 4


def test_the_arcade_trains_to_a_winning_exam(other):
    other.open("#arcade?senses=compass&seed=1")
    other.press("Turbo")
    other.press("Start training")
    assert other.until("arcade-exam-cleared", lambda share: share >= 0.8)
    other.press("Pause")


def test_four_ghosts_plays(other):
    other.open("#four-ghosts")
    assert other.until("four-score", lambda score: score >= 100)


def test_print_is_given_the_sheet(other):
    other.open("#blackboard?seed=7")
    other.page.evaluate("() => { window.print = () => (window.printed = true) }")
    other.press("Print")
    assert wait_for(other, "window.printed") and shows(other, ".blackboard-sheet", "What is the target?")


@thorough
def test_a_gymnasium_task_trains_and_its_brain_outlasts_a_reload(other):
    other.open("#arcade?task=CartPole-v1&speed=turbo&stop_after=5000")
    other.press("Start training")
    other.until("arcade-steps", lambda steps: steps == 5000)
    other.page.wait_for_timeout(2000)
    other.reload()
    assert other.until("arcade-steps", bool) == 5000


def check(visitor, code):
    visitor.open("#forge?exercise=discounted_return")
    paste = """(
        find(".cm-content").focus(),
        find(".cm-content").dispatchEvent(new KeyboardEvent("keydown", { key: "a", ctrlKey: true })),
        document.execCommand("insertText", false, wanted)
    )"""
    wait_for(visitor, paste, code)
    visitor.press("Check")


@thorough
def test_code_reaches_nothing_outside_the_sandbox(other, host):
    probe = f"{host.address}probe"
    other.own_addresses.append(socket := "ws" + probe.removeprefix("http"))
    check(other, REACHING.format(probe=probe, socket=socket))
    assert shows(other, ".forge-verdict", "all tried")
    for wall in ("database", "page", "host", "answers", "checker", "request"):
        assert f"{wall} is shut" in wait_for(other, "find('.forge-verdict').innerText")
    other.page.wait_for_timeout(1000)
    assert not [path for path in host.requests if "probe" in path]
    # WebKit doesn't refuse a cache, but gives the sandbox one of its own, apart from the page's.
    assert "from inside" not in other.page.evaluate("() => caches.keys()")
    other.errors[:] = [error for error in other.errors if "probe" not in error]  # Refusals are logged.


@thorough
def test_code_passes_in_the_sandbox_and_outlasts_a_reload(other):
    check(other, RETURN)
    other.until("forge-passed", lambda passed: passed == 1)
    other.page.wait_for_timeout(2000)
    other.reload()
    assert other.readout("forge-passed") == 1
