"""Training a brain of one's own, with the workers in this process."""

import numpy as np
import pytest

from fake_page import Browser, Tab, awaited
from qengine.errors import InputError
from qengine.network.brain import Brain
from qengine.training.four_ghosts.pilot import GAME
from qengine.training.four_ghosts.recipe import QUICK, Recipe
from qworkshop.keeping.workers import Countdown
from qworkshop.paths import static_dir
from qworkshop.stations.four_ghosts.model.own_brain import KIND
from qworkshop.stations.four_ghosts.settings import FourGhostsSettings
from qworkshop.stations.four_ghosts.state import FourGhostsState
from qworkshop.stations.four_ghosts.worker.learner import Helper, Learner

pytestmark = pytest.mark.slow
SHORT = "#four-ghosts?brain=own&search=off&steps=480&decision=1"


@pytest.fixture(autouse=True)
def small_and_prompt(monkeypatch):
    monkeypatch.setitem(QUICK, "games", 16)
    monkeypatch.setattr(Countdown.start, "__defaults__", (0,))


async def opened(cores=2, link=SHORT):
    tab = await Browser().open(FourGhostsState, link)
    tab.cores = lambda: cores
    return tab


def at_work(tab, kind=(Learner, Helper)):
    return [worker for worker in tab.workers if worker.alive and isinstance(worker.hosted, kind)]


async def trained_to(tab, steps):
    tab.keeper.train_or_pause()
    run = at_work(tab, Learner)[0].hosted.run
    await tab.until(lambda: run.progress.steps >= steps)
    return tab


async def paused_at(tab, steps):
    (await trained_to(tab, steps)).keeper.train_or_pause()
    await tab.until(lambda: not at_work(tab))
    return await tab.settle()


async def finished(tab):
    await trained_to(tab, 0)
    await tab.until(lambda: not at_work(tab))
    return await downloaded(tab)


async def downloaded(tab):
    await tab.keeper.download()
    return Brain.from_bytes(tab.downloads[-1][1], GAME)


def same(one, other):
    return np.array_equal(one.network.parameters, other.network.parameters)


def test_the_pages_defaults_are_the_quick_plan_and_a_links_seed_is_the_runs():
    assert FourGhostsSettings().recipe() == Recipe.of(plan="quick", games=16)
    linked = FourGhostsSettings.of(brain="own", seed=7)
    assert linked.recipe().seed == linked.changed(seed=8).recipe().seed == 7
    assert FourGhostsSettings.of(**linked.changed(seed=8).write_briefly()) == linked.changed(seed=8)


@awaited
async def test_cores_pauses_reloads_and_a_dead_helper_leave_the_run_as_it_is():
    alone = await finished(await opened(cores=1))
    assert alone.record["steps"] == 480

    tab = await opened(cores=4)
    tab.keeper.train_or_pause()
    tab.keeper.train_or_pause()  # A double click.
    await tab.until(lambda: not at_work(tab))
    await trained_to(tab, 64)
    assert len(at_work(tab, Helper)) == 3
    at_work(tab, Helper)[0].die()
    tab.keeper.train_or_pause()
    await tab.until(lambda: not at_work(tab))
    tab = await (await paused_at(tab, 200)).reload()
    assert 200 <= tab.keeper.training.own.progress.steps < 480
    assert same(await finished(tab), alone)
    assert not same(await finished(await opened(link=SHORT + "&seed=1")), alone)


@awaited
async def test_the_maze_shows_the_latest_brain_and_its_update_follows_the_knobs():
    tab = await opened()
    before = tab.keeper.report.turn.decision.values
    await finished(tab)
    tab.keeper.change(gamma=0.5)
    report, brain = (await tab.settle()).keeper.report, await downloaded(tab)
    senses, allowed, values, _ = report.turn.decision
    assert not np.allclose(values, before)
    assert values == pytest.approx(brain.network.values(senses[None], allowed[None])[0], abs=1e-4)
    assert report.study.update.discount == pytest.approx(0.5 ** (report.study.outcomes[0].frames / 8))
    assert "won’t travel" in (await tab.keeper.copy_link())[1][0]


@awaited
async def test_a_finished_brain_trains_further_under_new_rewards():
    tab = await opened()
    await finished(tab)
    tab.keeper.change(life_reward=-5)
    own = (await paused_at(tab, 500)).keeper.training.own
    assert (own.recipe.life_reward, own.progress.changes) == (-5, [(480, "life_reward")])
    assert [thing.key for thing in tab.store.things(KIND)] == [own.key], "each save replaces the last"


@pytest.mark.parametrize("act", [FourGhostsState.start_over, lambda state: state.change(search=True)])
@awaited
async def test_undo_brings_a_replaced_brain_back_and_so_does_the_list(act):
    tab = await paused_at(await opened(), 160)
    trained = await downloaded(tab)
    act(tab.keeper)
    assert (await tab.settle()).keeper.training.own.progress.steps == 0
    tab.keeper.undo()
    assert same(await downloaded(await tab.settle()), trained)

    other = await Tab(tab.browser, FourGhostsState).follow("#four-ghosts")
    await other.store.refresh()
    await other.keeper.open_saved(*other.store.things(KIND))
    assert same(await downloaded(await other.settle()), trained)
    assert other.keeper.settings.recipe() == tab.keeper.settings.recipe()


@awaited
async def test_a_dead_learner_loses_only_its_last_moment():
    tab = await trained_to(await opened(), 64)
    await tab.until(lambda: tab.keeper.training.own.saved)
    at_work(tab, Learner)[0].die()
    assert "Press Start training" in tab.notices[-1]
    assert not at_work(tab)
    assert (await finished(tab)).record["steps"] == 480


@awaited
async def test_any_four_ghosts_brain_opens_and_no_other_file_does():
    tab, brains = await opened(), static_dir() / "brains"
    for content, why in [
        (b"hello", "not a Q Workshop brain"),
        ((brains / "arcade.npz").read_bytes(), "plays"),
    ]:
        with pytest.raises(InputError, match=f"was not opened.*{why}"):
            tab.keeper.open_file("mine.npz", content)
    assert not tab.keeper.undo_label
    tab.keeper.open_file("mine.npz", file := (brains / "four-ghosts-middle.npz").read_bytes())
    tab = await tab.reload()
    middle = Brain.from_bytes(file)
    assert same(await downloaded(tab), middle)
    assert (tab.keeper.settings.search, tab.keeper.settings.life_reward) == (True, -100)
    further = await downloaded(await paused_at(tab, middle.record["steps"] + 16))
    assert further.network.architecture == middle.network.architecture
