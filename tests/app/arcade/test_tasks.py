"""Gymnasium's tasks in the Arcade."""

import json
import re
import subprocess
import sys
from dataclasses import replace

import gymnasium
import numpy as np
import pytest

from app.arcade.rig import arcade, numbers, play, train, trainer, weights
from fake_page import awaited, check_keeper, markup_of
from qengine.errors import InputError
from qengine.gym import GymRun
from qengine.network.brain import Brain
from qengine.training.recipes import BETTING, BUILT_IN, CART_POLE, MOUNTAIN_CAR
from qworkshop.stations.arcade.model.saved_work import BRAIN
from qworkshop.stations.arcade.panes import charts, first_screen
from qworkshop.stations.arcade.panes.inside import memory_cards
from qworkshop.stations.arcade.settings import TASK_TITLES, ArcadePageSettings, recipe_of
from qworkshop.stations.arcade.state import ArcadeState
from shown_sums import check_sums

QUICK = {"learn_after": 100, "most_moves": 40, "rescale": False}


def on(task, steps=0, **settings):
    return arcade(steps, task=task, **QUICK | settings)


@pytest.mark.parametrize("task", TASK_TITLES)
def test_a_link_names_only_the_task_and_carries_only_its_settings(task):
    settings, problems = ArcadePageSettings.read({"task": f" {task.upper()}"})
    assert (settings.recipe, problems) == (recipe_of(task), [])
    assert settings.write_briefly() == ({} if task == "maze" else {"task": task})
    assert ("senses" in settings.write()) == (task == "maze") != ("masks" in settings.write())
    assert ArcadePageSettings.of(**settings.write()) == settings


def test_a_value_that_is_the_mazes_default_survives_a_link_to_another_task():
    settings = ArcadePageSettings.of(task=CART_POLE, gamma=ArcadePageSettings().gamma, senses="compass")
    assert settings.write_briefly() == {"task": CART_POLE, "gamma": "0.9"}


@pytest.mark.slow
def test_the_page_never_needs_gymnasium():
    program = (
        "import sys; from qworkshop.stations.arcade import state, shown, settings\n"
        "task = shown.shown_task(settings.ArcadePageSettings.of(task='Acrobot-v1'))\n"
        "assert task.board(task.opening(), '') and 'gymnasium' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("task", BUILT_IN)
@awaited
async def test_the_page_trains_as_the_library_does_however_it_is_watched(task):
    tab = await on(task, 160, speed="watch", seed=3)
    await play(tab, "driving")
    trainer(tab).rank_memories(True)
    tab.keeper.change(speed="turbo")
    state = (await train(tab, 320)).keeper
    library = GymRun(task, exam_every=0, seed=3, **QUICK)
    library.advance(320)
    assert weights(state) == library.network.parameters.tobytes()

    frame = state.report.frame
    assert frame.values == pytest.approx(library.network.values(np.float32([frame.senses]))[0])
    assert all(part in first_screen.board(state) for part in ("gym-scene", "gym-map", "Its guesses"))
    assert "gym-scene" in json.loads(first_screen.machine(state))["handful"]
    cards = markup_of(memory_cards(trainer(tab).rank_memories(True), frame, print, print))
    check_sums(cards, at_least=16)
    assert "Bench" not in cards


@pytest.mark.slow
@awaited
async def test_a_test_drive_is_gymnasiums_own_game():
    state = (await play(await arcade(task=CART_POLE, brain="trained"), "driving")).keeper
    network, env = Brain.from_bytes(state.session.checkpoint.file).network, gymnasium.make(CART_POLE)
    seen, ended = env.reset(seed=1)[0], False
    while not ended:
        seen, _, over, cut_short, _ = env.step(int(network.best_moves(seen[None])[0]))
        ended = over or cut_short
    assert state.report.frame.senses == seen.tolist()
    assert 'data-readout="arcade-drive-cleared" data-value="1"' in first_screen.status(state)
    assert "scoring 500 points" in first_screen.status(state)


@awaited
async def test_another_task_starts_on_its_own_recipe_and_undo_brings_the_old_brain_back():
    tab = await arcade(200, gamma=0.5, seed=7)
    state, before = tab.keeper, numbers(tab.keeper)
    state.change(task=BETTING)
    await tab.settle()
    assert (state.settings.recipe, state.report.steps) == (recipe_of(BETTING, seed=7), 0)
    assert tab.notices == ["That change started a new brain. Undo brings back the old one."]
    assert await state.brain_for_bench() is None
    state.undo()
    assert numbers((await tab.settle()).keeper) == before


@awaited
async def test_stacked_frames_without_speeds_are_drawn_from_the_newest():
    tab = await on(CART_POLE, 160, stack=4, speeds="off", speed="watch")
    state, run = tab.keeper, trainer(tab).run
    frame = state.report.frame
    assert (len(frame.senses), frame.senses[1], frame.senses[3]) == (4, 0, 0)
    assert state.task.architecture(frame).inputs == run.network.architecture.inputs == 16
    assert np.allclose(frame.grid[:30], frame.grid[-30:])  # The rows differ only in a speed.
    assert "gym-scene" in first_screen.machine(state)


@awaited
async def test_a_brain_from_the_library_opens_in_the_maze_and_brings_its_task():
    run = GymRun(MOUNTAIN_CAR, exam_every=0, hidden="8", most_moves=40, rescale=True)
    run.advance(64)
    tab = await arcade()
    tab.keeper.open_file("car.npz", run.brain().to_bytes())
    state = (await tab.settle()).keeper
    assert (state.settings.task, state.settings.hidden, state.report.steps) == (MOUNTAIN_CAR, "8", 64)
    assert [thing.name for thing in tab.store.things(BRAIN)] == ["MountainCar brain with 64 steps"]
    await (await train(tab, 128)).keeper.download()
    name, file = tab.downloads[0]
    assert (name, GymRun.resume(Brain.from_bytes(file)).steps) == ("arcade-mountaincar-128-steps.npz", 128)


@awaited
async def test_a_brain_that_doesnt_fit_its_task_is_refused_and_changes_nothing():
    brain = replace(GymRun("FrozenLake-v1", exam_every=0).brain(), senses=CART_POLE)
    state = (await arcade()).keeper
    with pytest.raises(InputError, match="fit"):
        state.open_file("lake.npz", brain.to_bytes())
    assert (state.settings.task, state.undo_count) == ("maze", 0)


@awaited
async def test_a_lucky_gambler_has_not_won():
    brain = GymRun(BETTING, exam_every=0, hidden="none").brain()
    brain.network.parameters[:] = 0
    brain.network.parameters[-16 + 4] = 1  # It always makes bet 4, which loses 2 a game on average.
    tab = await arcade()
    tab.keeper.open_file("gambler.npz", brain.to_bytes())
    state, scores = tab.keeper, []
    for _ in range(6):
        await play(tab, "driving")
        scores.append(state.report.frame.score)
        assert "ran out of time after" in re.sub("<.*?>", "", first_screen.status(state))
    assert max(scores) > 0 and not state.task.has_won(max(scores), 1)
    assert state.task.has_won(0, 1) and "Predicted" in first_screen.figures(state)


@pytest.mark.parametrize(("most_moves", "words"), [(40, "5 moves got"), (1, "earned")])
@awaited
async def test_the_machine_says_how_many_moves_earned_a_reward(most_moves, words):
    state = (await on(MOUNTAIN_CAR, 60, n_step=5, gamma=0.5, most_moves=most_moves)).keeper
    card = json.loads(first_screen.machine(state))["handful"]
    moves = state.machine.lesson.moves
    assert state.machine.lesson.one.reward == pytest.approx(-sum(0.5**at for at in range(moves)))
    assert words in card and ("moves" in card) == (most_moves > 1)


@awaited
async def test_a_pin_shows_only_on_its_own_task():
    state = (await on(BETTING, BUILT_IN[BETTING].exam_every)).keeper
    state.pin(charts.pin_of(state.curves, state.settings))
    assert "Unpin" in markup_of(first_screen.pins(state))
    state.change(task="maze")
    assert not state.saved.pins_of("maze")
    assert "Unpin" not in markup_of(first_screen.pins(state))


@awaited
async def test_values_far_beyond_what_the_task_can_pay_pause_the_run():
    tab = await on(CART_POLE, learning_rate=0.00001, update_every=256)
    trainer(tab).run.network.parameters[-2:] += 1000  # The output biases. At γ 0.99 the most is 100.
    assert "more than ±100." in (await train(tab, 6000)).keeper.why


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@awaited
async def test_links_reloads_and_undo_hold_across_tasks(seed):
    def pick_a_task(state, rng):
        state.change(task=rng.choice([BETTING, CART_POLE, "maze"]))

    def turn_a_knob(state, rng):
        state.change(**rng.choice([{"gamma": 0.5}, {"hidden": "8"}, {"double": False}, {"n_step": 2}]))

    async def load_trained(state, rng):
        await state.load_trained()

    def start_over(state, rng):
        state.start_over()

    actions = [pick_a_task, pick_a_task, turn_a_knob, load_trained, start_over]
    await check_keeper(ArcadeState, actions, numbers, seed, length=8, fragment=f"#arcade?task={BETTING}")
