"""Four ghosts in the built site."""

import numpy as np
import pytest
from playwright.sync_api import expect

from browser.harness import PATIENCE, PHONE, Visitor
from qengine.network.brain import Brain
from qengine.training.four_ghosts.pilot import Pilot
from qengine.worlds.four_ghosts.batch import Batch
from qworkshop.paths import static_dir
from qworkshop.stations.four_ghosts.model.shortcut import FEWEST_MOVES

TOO_CLOSE = 1e-9


def tally(visitor):
    return visitor.page.locator(".four-screen").evaluate("screen => screen.tally")


def wait_for_picture(visitor, holds):
    screen = visitor.page.locator(".four-screen").element_handle()
    visitor.page.wait_for_function(f"({{ tally: {{ picture }} }}) => {holds}", arg=screen)


def stands_still(visitor):
    visitor.page.wait_for_timeout(500)
    before = tally(visitor)["drawn"]
    visitor.page.wait_for_timeout(400)
    return tally(visitor)["drawn"] == before


def open_paused(visitor, settings, decision):
    visitor.open(f"#four-ghosts?{settings}&decision={decision}")
    assert visitor.readout("four-decision") == decision
    expect(visitor.button("Play")).to_be_visible()


def trainers_game(seed, level, most_decisions):
    """The last decision that rounding can't have tipped, and the game and the best value there.

    Native and WebAssembly sums differ in their last digits, so the comparison ends before any near tie.
    """
    pilot, one = Pilot(Brain.load(static_dir() / "brains/four-ghosts-final.npz")), np.arange(1)
    batch = Batch(1, pilot.recipe.rewards, lambda _: ([seed], [level]))
    _, senses, allowed = batch.start(one)
    for decision in range(1, most_decisions + 1):
        second, best = np.sort(pilot.network.values(senses, allowed)[allowed])[-2:]
        facts = {name: batch.read(name, one)[0] for name in ("score", "level", "lives", "frames")}
        if best - second < TOO_CLOSE or decision == most_decisions:
            break
        _, _, finished, (_, senses, allowed), _ = batch.play(one, pilot.network.best_moves(senses, allowed))
        if finished[0]:
            break
    return decision, facts, best


@pytest.mark.usefixtures("compiled_games")
@pytest.mark.thorough
def test_the_page_and_the_trainer_play_an_identical_game(regular):
    decision, facts, best = trainers_game(seed=7, level=2, most_decisions=1200)
    assert decision > FEWEST_MOVES
    open_paused(regular, "seed=7&level=2", decision)
    regular.press("See the update")
    assert regular.until("four-guess", np.isfinite) == pytest.approx(best, rel=1e-9)
    shown = {name: regular.readout(f"four-{name}") for name in ("score", "level", "lives")}
    assert {**shown, "frames": tally(regular)["picture"]["frames"]} == facts

    regular.page.wait_for_url("**moves=*")
    link = regular.page.evaluate("location.hash")
    open_paused(regular, "seed=8", 1)
    regular.open(link)
    assert (regular.readout("four-decision"), regular.readout("four-score")) == (decision, facts["score"])


def test_pause_one_move_and_the_link_agree_on_the_decision(regular):
    page = regular.open("#four-ghosts?seed=3&speed=3&targets=on&senses=on")
    regular.until("four-decision", lambda number: 10 < number < 200)
    regular.press("Pause")
    expect(regular.button("Play")).to_be_visible()
    paused = regular.readout("four-decision")
    assert stands_still(regular)

    regular.open_drawer("This decision’s update")
    next_value = regular.until("four-next-value", np.isfinite)
    regular.press("One move")
    regular.until("four-decision", lambda number: number == paused + 1)
    assert regular.readout("four-guess") == pytest.approx(next_value)

    page.wait_for_url(f"**decision={paused + 1:.0f}*")
    link, picture = page.evaluate("location.hash"), tally(regular)["picture"]
    regular.press("New game")
    page.wait_for_url("**seed=4*")
    regular.open(link)
    expect(regular.button("Play")).to_be_visible()
    regular.until("four-decision", lambda number: number == paused + 1)
    assert {**tally(regular)["picture"], "number": 0} == {**picture, "number": 0}


def test_keys_steer_only_when_you_play(regular):
    open_paused(regular, "seed=1", 1)
    page = regular.page
    page.locator("h1:visible").click()
    page.keyboard.press("ArrowDown")
    page.wait_for_function("scrollY > 0")

    regular.press("You")
    expect(regular.button("Steer up")).to_be_visible()
    page.get_by_role("textbox", name="Start at level, exact value").press("ArrowRight")
    assert stands_still(regular)
    regular.button("You").focus()
    for key, way in [("ArrowRight", "right"), ("a", "left")]:
        page.keyboard.press(key)
        wait_for_picture(regular, f"picture.frames && picture.player.facing === '{way}'")
    page.keyboard.press("p")
    expect(regular.button("Play")).to_be_visible()
    expect(page.get_by_role("heading", name="What the brain would do")).to_be_visible()
    assert tally(regular)["picture"]["advice"]


def test_keys_steer_once_the_level_slider_is_let_go_and_undo_brings_your_game_back(regular):
    page = regular.open("#four-ghosts?player=you&seed=5")
    slider = page.get_by_role("slider", name="Start at level")
    slider.click()
    level = regular.until("four-level", lambda level: level > 1)
    page.keyboard.press("ArrowRight")
    wait_for_picture(regular, "picture.frames && picture.player.facing === 'right'")
    assert regular.readout("four-level") == level

    regular.type_value("Start at level", "2")
    regular.until("four-level", lambda level: level == 2)
    page.keyboard.press("ArrowLeft")
    regular.until("four-score", lambda score: score > 0)
    page.keyboard.press("p")
    expect(regular.button("Play")).to_be_visible()
    score = regular.readout("four-score")
    regular.press("Early")
    regular.until("four-score", lambda now: now == 0)
    regular.press("Undo")
    regular.until("four-score", lambda now: now == score)
    page.wait_for_url(lambda url: "early" not in url)
    regular.reload()
    assert regular.readout("four-score") == score

    slider.focus()  # Whoever comes to it by keyboard means to turn it.
    page.keyboard.press("ArrowRight")
    regular.until("four-level", lambda level: level == 3)


def test_things_to_try_and_the_drawers(regular):
    open_paused(regular, "seed=2", 1)
    page = regular.page
    page.get_by_role("button", name="Survive with no defence").click()
    wait_for_picture(regular, "picture.frames && picture.rooms.length")
    page.get_by_role("button", name="Read the ghosts’ minds").click()
    wait_for_picture(regular, "picture.ghosts[0].target && !picture.rooms.length")
    regular.press("Pause")
    for title, text in [
        ("Training record", "Why practice lies below the exam"),
        ("Senses and recipe", "Its senses, right now"),
        ("Rules", "Our choices"),
    ]:
        regular.open_drawer(title)
        expect(page.get_by_role("heading", name=text, exact=True)).to_be_visible()
    assert b"Random play" in regular.download("CSV of Score during training")


def runners(page):
    return [worker for worker in page.workers if "job-worker" in worker.url]


def test_behind_another_station_it_gives_up_its_worker_and_keeps_the_game(regular):
    page = regular.open("#four-ghosts?seed=9")
    wait_for_picture(regular, "picture.frames > 100")
    (runner,) = runners(page)
    with runner.expect_event("close"):
        regular.open("#bench")
    before = tally(regular)
    regular.open("#four-ghosts")
    wait_for_picture(regular, f"picture.frames > {before['picture']['frames']}")
    after = tally(regular)
    # Any jump, forward or back, would be frames that the screen didn't count as played.
    assert after["picture"]["frames"] - before["picture"]["frames"] == after["played"] - before["played"]


def test_a_late_link_shows_progress_and_its_game_outlives_a_dead_worker(regular):
    page = regular.open("#bench")
    page.evaluate("location.hash = 'four-ghosts?seed=10&decision=900000'")
    expect(page.get_by_text("Replaying to decision 900,000")).to_be_visible()
    regular.until("four-decision", lambda number: number > 100)
    assert page.get_attribute("html", "data-state") == "loading"
    regular.press("Stop here")
    regular.ready()
    expect(regular.button("Play")).to_be_visible()
    stopped = regular.readout("four-decision")

    runners(page)[0].evaluate("setTimeout(close)")
    regular.notice("Press Play to carry on")
    regular.press("Dismiss")
    regular.press("One move")
    assert regular.until("four-decision", lambda number: number != stopped) == stopped + 1


def test_a_hidden_tab_holds_the_brains_game_and_pauses_yours(regular):
    def hide(hidden):
        """An automated browser's tabs always count as visible."""
        regular.page.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
            }""",
            hidden,
        )

    regular.open("#four-ghosts?seed=11")
    hide(True)
    assert stands_still(regular)
    frames = tally(regular)["picture"]["frames"]
    hide(False)
    wait_for_picture(regular, f"picture.frames > {frames}")
    regular.press("You")
    regular.press("Steer left")
    expect(regular.button("Pause")).to_be_visible()
    hide(True)
    hide(False)
    expect(regular.button("Play")).to_be_visible()


@pytest.mark.thorough
def test_on_a_phone_with_reduced_motion_and_a_failed_download(browser, host):
    host.faults["four-ghosts-early.npz"] = "missing"
    with Visitor(browser, host.address, reduced_motion="reduce", service_workers="block", **PHONE) as phone:
        page = phone.page
        try:
            page.goto(host.address + "#four-ghosts")
            expect(page.locator("#failure")).to_contain_text(
                "could not be downloaded", timeout=PATIENCE * 1000
            )
        finally:
            host.faults.clear()
        phone.errors.clear()
        with page.expect_navigation():
            page.locator("#failure button").click()
        phone.ready()
        phone.until("four-decision", lambda number: number == 1)
        assert stands_still(phone)

        phone.button("You").tap()
        for way in ("left", "right"):
            phone.button(f"Steer {way}").tap()
            wait_for_picture(phone, f"picture.frames && picture.player.facing === '{way}'")
        touch, maze = phone.context.new_cdp_session(page), page.locator(".four-screen").bounding_box()
        for kind, across in [("touchStart", [200]), ("touchMove", [140]), ("touchEnd", [])]:
            points = [{"x": x, "y": maze["y"] + maze["height"] / 2} for x in across]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        wait_for_picture(phone, "picture.player.facing === 'left'")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_the_maze_and_the_pad_share_a_phone_on_its_side_and_the_rules_and_code_wait_in_drawers(regular):
    page = regular.open("#four-ghosts?decision=5&player=you")
    usual = page.viewport_size
    for width, height in ((844, 390), (667, 375)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        for part in (page.locator(".mount .four-screen"), page.locator(".four-screen + .pad")):
            expect(part).to_be_in_viewport(ratio=0.99)
    page.set_viewport_size(usual)
    expect(page.get_by_text("Aims four tiles ahead")).to_be_hidden()
    regular.open_drawer("How each one hunts")
    expect(page.get_by_text("Aims four tiles ahead")).to_be_visible()
    regular.open_drawer("This decision’s update")
    regular.press("Show the code")
    expect(page.get_by_role("dialog")).to_contain_text("def gradient")
    regular.press("Close")
