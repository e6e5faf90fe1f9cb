"""The experiments' cards and the races, in the built site."""

import csv
import io
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from page_python import run_in_page_python
from qengine import Brain
from qengine.training.arcade.experiments import LESSONS, RACES
from qworkshop.stations.arcade.panes.claims import STORIES


def every_seed(visitor):
    visitor.button("Pin these lines").wait_for()
    return list(csv.DictReader(io.StringIO(visitor.download("Download every seed").decode("utf-8-sig"))))


def test_a_link_opens_a_card_whose_other_task_is_one_press_away(regular):
    lesson = LESSONS["double"]
    page = regular.open(f"#arcade?seed=1&experiment={lesson.shows}")
    card = page.locator(".experiment")
    expect(card.get_by_role("heading", name=lesson.title)).to_be_in_viewport()
    expect(card.locator(".legend")).to_contain_text(RACES[lesson.shows].truth.label)
    expect(card.get_by_text("were recorded beforehand")).to_be_visible()
    assert regular.readout("arcade-experiment-a") > regular.readout("arcade-experiment-b")

    card.get_by_role("group", name="Where").get_by_role("button").nth(1).click()
    expect(card.get_by_text(STORIES["double"].limit)).to_be_visible()
    page.wait_for_url(re.compile(f"experiment={lesson.elsewhere[0]}"))
    card.get_by_role("group", name="Where").get_by_role("button").first.click()
    expect(card.get_by_text(STORIES["double"].limit)).to_be_hidden()
    expect(card.locator(".legend")).to_contain_text(RACES[lesson.shows].truth.label)
    regular.press("Watch it: Plain DQN")
    page.wait_for_url(lambda url: "task=QWorkshop" in url and "double=off" in url)
    regular.until("arcade-steps", lambda steps: steps > 0)
    regular.press("Undo")
    page.wait_for_url(lambda url: "task=" not in url)


def test_a_recorded_race_is_the_race_that_the_page_trains(regular):
    page = regular.open("#arcade?seed=2")
    regular.open_drawer("Experiments")
    regular.type_value("Seeds in a race", "1")
    regular.open_drawer("Your own game")
    regular.press("Race: A badly chosen reward")
    recorded = every_seed(regular)
    expect(page.get_by_text("were recorded beforehand").last).to_be_in_viewport()
    regular.press("Train afresh: A badly chosen reward")
    expect(page.get_by_text("Trained here")).to_be_visible(timeout=120_000)
    assert every_seed(regular) == recorded
    assert len(recorded) == 22
    regular.type_value("Seeds in a race", "5")


@pytest.mark.thorough
def test_the_page_and_the_recorder_learn_the_same_weights_bit_for_bit(regular, tmp_path):
    regular.open("#arcade?seed=101&speed=turbo&stop_after=2500")
    regular.press("Start training")
    regular.until("arcade-steps", lambda steps: steps == 2500)
    regular.open_drawer("Saved brains")
    in_page = Brain.from_bytes(regular.download("Download brain")).network.parameters
    code = """
from qengine import ArcadeSettings
from qengine.training.run import TaskRun
run = TaskRun(ArcadeSettings.of(seed=101), exam_every=0)
run.advance(2500)
run.network.parameters.tofile("/out/weights")"""
    run_in_page_python(code, out=tmp_path)
    assert np.fromfile(tmp_path / "weights", in_page.dtype).tobytes() == in_page.tobytes()


def test_a_race_can_be_cancelled_run_pinned_and_downloaded(regular):
    page = regular.open("#arcade?seed=1")
    regular.open_drawer("Experiments")
    regular.press("Race: Huge steps")
    regular.button("Pin these lines").wait_for()
    regular.press("Close")
    expect(regular.button("Pin these lines")).to_be_hidden()
    regular.press("Race: No replay")
    regular.press("New seeds: No replay")
    expect(regular.button("Cancel")).to_be_in_viewport()
    # Stopping a worker that is busy must not be taken for a fault.
    page.locator(".race-outcome progress:not([value='0.000'])").wait_for()
    regular.press("Cancel")
    expect(page.get_by_text("The race was stopped")).to_be_visible()

    regular.open_drawer("A race of your own")
    page.get_by_label("Change a setting of side B").select_option("replay")
    regular.type_value("Steps for each run", "1500")
    regular.press("Race A against B")
    rows = every_seed(regular)
    assert {row["seed"] for row in rows} == set("12345")
    assert sum(row["step"] == "1500" for row in rows) == 10
    assert "replay=off" in rows[-1]["settings"]
    regular.press("Pin these lines")
    expect(page.get_by_role("button", name="Unpin")).to_have_count(2)
