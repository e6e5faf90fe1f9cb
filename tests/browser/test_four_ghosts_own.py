"""A brain of one's own in Four ghosts, in the built site."""

import numpy as np
import pytest
from playwright.sync_api import expect

from browser.harness import PATIENCE
from qengine.network.brain import Brain
from qengine.training.four_ghosts.exam import play_games
from qengine.training.four_ghosts.pilot import GAME

SHORT = "#four-ghosts?brain=own&search=off&steps=6000"


@pytest.fixture(autouse=True)
def still_maze(visitor):
    """Drawing the game would cost more than the training."""
    visitor.page.emulate_media(reduced_motion="reduce")


def downloaded(visitor):
    return Brain.from_bytes(visitor.download("Download brain"), GAME)


def finished(visitor):
    visitor.press("Start training")
    expect(visitor.button("Train further")).to_be_visible(timeout=10 * PATIENCE * 1000)
    return downloaded(visitor)


def test_a_brain_trains_outlasts_a_reload_and_opens_again(visitor):
    page = visitor.open("#four-ghosts?brain=own")
    visitor.open_drawer("How it learns")
    visitor.type_value("Reward for a lost life", "-20")
    visitor.press("Start training")
    visitor.until("four-trained", lambda steps: steps > 0)
    visitor.press("Pause training")
    file = visitor.download("Download brain")
    brain = Brain.from_bytes(file, GAME)
    assert brain.settings["life_reward"] == "-20"
    visitor.until("four-trained", lambda steps: steps == brain.record["steps"])

    page.wait_for_timeout(500)
    visitor.reload()
    assert visitor.readout("four-trained") == brain.record["steps"]
    visitor.press("Start over")
    visitor.until("four-trained", lambda steps: steps == 0)
    visitor.open_drawer("Saved brains")
    visitor.upload("Open a brain", "mine.npz", file)
    visitor.until("four-trained", lambda steps: steps == brain.record["steps"])
    visitor.press("Undo")
    visitor.until("four-trained", lambda steps: steps == 0)


@pytest.mark.thorough
@pytest.mark.usefixtures("compiled_games")
def test_a_pause_frees_the_workers_and_changes_nothing_even_across_a_reload(visitor):
    page = visitor.open(SHORT)
    idle, unbroken = len(page.workers), finished(visitor)
    visitor.press("Start over")
    visitor.press("Start training")
    visitor.until("four-trained", lambda steps: steps > 0)
    visitor.press("Pause training")
    visitor.until("four-trained", lambda _: len(page.workers) <= idle)
    visitor.reload()
    assert 0 < visitor.readout("four-trained") < unbroken.record["steps"]
    np.testing.assert_array_equal(finished(visitor).network.parameters, unbroken.network.parameters)
    assert play_games(unbroken, [0]).scores[0] > 0
