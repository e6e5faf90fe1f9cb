"""Gymnasium's tasks in the Arcade, in a real browser."""

import pytest
from playwright.sync_api import expect

from browser.harness import Host, Visitor
from browser.test_arcade import chart_rows, download_brain, train, weights
from qengine.gym import GymRun
from qengine.network.brain import Brain
from qengine.training.recipes import ACROBOT, BETTING, BUILT_IN, CART_POLE, MOUNTAIN_CAR


def pick(visitor, title):
    visitor.page.get_by_role("combobox", name="Task").select_option(label=title)


def test_picking_a_task_takes_the_mazes_controls_away_and_undo_brings_its_brain_back(regular):
    train(regular, "#arcade?senses=compass&speed=turbo&seed=1", 320)
    page = regular.page
    of_the_maze = (
        regular.button("Send to Bench"),
        page.get_by_role("slider", name="A pellet"),
        page.locator("summary", has_text="Your own game"),
    )
    pick(regular, "CartPole")
    expect(page.locator(".arcade-screen .gym-map")).to_be_visible()
    page.wait_for_url("**/#arcade?seed=1&task=CartPole-v1&speed=turbo")
    for part in of_the_maze:
        expect(part).to_be_hidden()
    regular.press("Load trained brain")
    regular.until("arcade-exam-score", lambda score: score >= 475)
    assert regular.readout("arcade-exam-cleared") >= 0.9
    for _ in range(2):
        regular.press("Undo")
        page.wait_for_timeout(600)  # Or it would be a double click.
    regular.until("arcade-steps", lambda steps: steps == 320)
    for part in of_the_maze:
        expect(part).to_be_visible()


@pytest.mark.thorough
def test_a_task_trains_shows_its_workings_and_survives_a_reload(regular):
    steps = 2 * BUILT_IN[BETTING].exam_every
    train(regular, f"#arcade?task={BETTING}&speed=turbo&seed=2&learn_after=100", steps)
    page = regular.page
    expect(page.locator(".arcade-machine .gym-scene")).to_have_count(2)
    regular.open_drawer("Look inside")
    rows = chart_rows(regular, "Predicted value against real return")
    predicted = [float(row[2]) for row in rows if row[0] == "Predicted"]
    assert predicted[-1] == pytest.approx(regular.readout("arcade-predicted"))
    regular.open_drawer("The replay memory")
    expect(page.locator(".arcade-memories .formula")).to_have_count(16)
    regular.press("Test drive")
    assert regular.until("arcade-drive-moves", bool) <= BUILT_IN[BETTING].time_limit
    before = download_brain(regular)
    regular.reload()
    assert regular.readout("arcade-steps") == steps
    assert (weights(download_brain(regular)) == weights(before)).all()


def test_a_brain_file_brings_its_task_or_says_that_the_page_lacks_it(regular):
    regular.open("#arcade?seed=3")
    regular.open_drawer("Saved brains")
    regular.upload("Open a brain", "lake.npz", GymRun("FrozenLake-v1", exam_every=0).brain().to_bytes())
    regular.notice("The page lacks its task")
    run = GymRun(MOUNTAIN_CAR, exam_every=0, most_moves=20)
    run.advance(80)
    regular.upload("Open a brain", "car.npz", run.brain().to_bytes())
    assert regular.until("arcade-exam-score", bool) == -20
    expect(regular.page.get_by_role("combobox", name="Task")).to_have_value("MountainCar")
    assert Brain.from_bytes(download_brain(regular)).senses == MOUNTAIN_CAR


@pytest.mark.thorough
@pytest.mark.parametrize("task", [MOUNTAIN_CAR, ACROBOT])
def test_a_trained_brain_reaches_its_goal_in_a_test_drive(regular, task):
    regular.open(f"#arcade?task={task}&brain=trained")
    regular.press("Test drive")
    expect(regular.button("End the drive")).to_be_visible()
    assert regular.until("arcade-drive-moves", bool) < BUILT_IN[task].time_limit


def test_a_tasks_first_screen_fits_a_phone(regular):
    page = regular.open(f"#arcade?task={CART_POLE}&seed=4")
    page.set_viewport_size({"width": 390, "height": 844})
    page.evaluate("scrollTo(0, 0)")
    pictures = (page.locator(f".arcade-screen {part}") for part in (".gym-scene", ".gym-map", ".arcade-bars"))
    for part in (*pictures, regular.button("Start training"), page.get_by_role("combobox", name="Task")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.set_viewport_size({"width": 1280, "height": 900})


@pytest.mark.thorough
def test_cart_pole_is_learned_offline_after_a_visit_to_the_maze_alone(browser, site):
    with Host(site) as host, Visitor(browser, host.address) as visitor:
        page = visitor.open("#arcade?speed=turbo")
        expect(page.locator("html")).to_have_attribute("data-offline", "ready")
        host.faults = {"": "missing"}
        visitor.context.set_offline(True)
        visitor.open(f"#arcade?task={CART_POLE}&seed=101&speed=turbo&stop_at_win=on")
        visitor.press("Start training")
        visitor.until("arcade-exam-score", lambda score: score >= 475)
        expect(page.get_by_text("It wins! Training has paused")).to_be_visible()
