"""Undo steps back through everything, and a link or a reload gives the same numbers."""

import pytest

from app.arcade.rig import OWN_MAZE, arcade, numbers, rest, train, trainer, weights
from fake_page import awaited, check_keeper
from qengine.errors import InputError
from qengine.training.arcade.experiments import EXPERIMENTS
from qengine.training.arcade.run import ArcadeRun
from qworkshop.keeping.saved_list import delete
from qworkshop.links import read_link
from qworkshop.stations.arcade.maze.drawing import MARKS, READY_MADE, problem, size_of
from qworkshop.stations.arcade.model.saved_work import BRAIN
from qworkshop.stations.arcade.state import ArcadeState

FILE = ArcadeRun().brain().to_bytes()
KNOBS = {
    "gamma": (0.5, 0.9),
    "caught_reward": (300, -300),
    "aggression": (0, 0.75),
    "games": (3, 8),
    "seed": (0, 1),
    "hidden": ("7", "32"),
    "senses": ("board", "compass"),
}


async def train_briefly(state):
    state.change(stop_after=100)
    state.play("training")
    await state.host.until(lambda: state.mode == "paused")


def turn(state, rng):
    name = rng.choice(list(KNOBS))
    state.change(**{name: rng.choice(KNOBS[name])})


async def turn_and_train(state, rng):
    before = state.undo_count
    turn(state, rng)
    if state.undo_count > before:
        await train_briefly(state)


async def apply(state, rng):
    state.change(stop_after=100)
    await state.experiment(rng.choice(list(EXPERIMENTS)))
    await state.host.until(lambda: state.mode == "paused")


def start_over(state, rng):
    state.start_over()


async def load_trained(state, rng):
    await state.load_trained()


def open_file(state, rng):
    state.open_file("mine.npz", rng.choice([FILE, FILE[:500]]))


async def open_saved(state, rng):
    if brains := state.host.store.things(BRAIN):
        await state.open_saved(rng.choice(brains))


async def delete_another(state, rng):
    if brains := [thing for thing in state.host.store.things(BRAIN) if thing.key != state.key]:
        await delete(state, rng.choice(brains))


def paint(state, rng):
    width, height = size_of(state.drawing.rows)
    state.drawing.paint(rng.randrange(height), rng.randrange(width), rng.choice(list(MARKS)))


def preset(state, rng):
    state.drawing.start_from(rng.choice([OWN_MAZE, *READY_MADE.values()]), "a preset")


def use_maze(state, rng):
    if not problem(state.drawing.rows):
        state.drawing.use()


async def follow(state, rng):
    link = rng.choice(["seed=1", "gamma=0.7", "brain=trained&maze=loops"]) + "&senses=compass&speed=turbo"
    await state.arrive(read_link(f"#arcade?{link}", ["arcade"]), revisit=rng.random() < 0.5)


ACTIONS = [turn, turn_and_train, turn_and_train, apply, start_over, load_trained, open_file, open_saved]
ACTIONS += [delete_another, paint, preset, use_maze, follow]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
@awaited
async def test_any_run_of_actions_can_be_linked_reloaded_and_undone(seed):
    await check_keeper(
        ArcadeState, ACTIONS, numbers, seed, fragment="#arcade?senses=compass&speed=turbo&learn_after=20"
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
@awaited
async def test_without_training_a_link_gives_the_same_numbers_or_says_why_not(seed):
    actions = [turn, turn, load_trained, start_over, preset, use_maze, follow]
    await check_keeper(ArcadeState, actions, numbers, seed, fragment="#arcade?senses=compass")


CHANGES = {
    "start over": lambda state: state.start_over(),
    "a file": lambda state: state.open_file("mine.npz", FILE),
    "a changed network": lambda state: state.change(hidden="7"),
    "a reward": lambda state: state.change(caught_reward=300),
    "another maze": lambda state: state.change(maze=OWN_MAZE),
}


@pytest.mark.parametrize("at_once", [False, True])
@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
@awaited
async def test_a_change_in_mid_training_is_undone_to_the_very_step(change, at_once):
    tab = await arcade()
    state = tab.keeper
    state.play("training")
    await tab.until(lambda: state.report.steps > 300)
    heard, settings = state.report.steps, state.settings
    change(state)
    if not at_once:
        await tab.settle()
    state.undo()
    await tab.settle()
    plain = ArcadeRun(settings.recipe)
    plain.advance(state.report.steps)
    assert (state.settings, state.mode, state.report.steps >= heard) == (settings, "paused", True)
    assert weights(state) == plain.network.parameters.tobytes()
    assert await tab.store.read(state.key) == state.session.checkpoint.file


@pytest.mark.slow
@awaited
async def test_a_winner_that_a_change_ruined_comes_back_by_undo_and_after_a_reload():
    tab = await arcade(7500, seed=7)
    winner = numbers(tab.keeper)
    tab.keeper.change(caught_reward=300)
    ruined = numbers((await train(tab, 15_000)).keeper)
    assert ruined[2] < 0 < 350 < winner[2]
    assert tab.keeper.undo_label.startswith("the change to “Caught”")
    tab.keeper.undo()
    assert "15,000 steps is kept" in tab.notices[-1]
    assert numbers((await tab.settle()).keeper) == winner
    assert numbers((await tab.browser.open(ArcadeState)).keeper) == winner
    tab, saved = await tab.reload(), []
    for thing in tab.store.things(BRAIN):
        await tab.keeper.open_saved(thing)
        saved.append(numbers((await tab.settle()).keeper))
    assert saved == [ruined, winner]


@awaited
async def test_undo_of_a_knob_that_was_never_trained_with_keeps_the_memories():
    tab, unbroken = await arcade(400), await arcade(800)
    tab.keeper.change(learning_rate=0.5)
    (await tab.settle()).keeper.undo()
    assert weights((await train(tab, 800)).keeper) == weights(unbroken.keeper)
    assert not tab.keeper.curves.flags


@awaited
async def test_undo_forgets_its_oldest_steps_rather_than_hold_too_many_brains(monkeypatch):
    tab = await arcade(50)
    size = len(tab.keeper.session.checkpoint.file)
    monkeypatch.setattr("qworkshop.stations.arcade.state.UNDO_BYTES", 3.9 * size)
    for batch in range(1, 7):
        tab.keeper.change(batch=batch)
        await train(tab, 50)
    assert tab.keeper.undo_count == 3
    tab.keeper.undo()
    assert (await tab.settle()).keeper.report.steps == 300


@awaited
async def test_apply_on_a_new_brain_is_undone():
    tab = await arcade(stop_after=200)
    new = numbers(tab.keeper)
    await tab.keeper.experiment("short-sight")
    assert (await rest(tab)).keeper.undo_label == "the experiment “Short sight”"
    tab.keeper.undo()
    assert numbers((await tab.settle()).keeper) == new


@awaited
async def test_undo_of_painting_leaves_the_brain_in_play_alone():
    tab = await arcade(200)
    tab.keeper.start_over()
    tab.keeper.drawing.paint(1, 1, "wall")
    run = trainer(await train(tab, 300)).run
    tab.keeper.undo()
    await tab.settle()
    assert (trainer(tab).run, run.steps, tab.keeper.drawing.draft) == (run, 300, "")


@awaited
async def test_a_bad_file_changes_nothing():
    tab = await arcade(200)
    with pytest.raises(InputError, match="npz” was not opened: the brain file is cut short"):
        tab.keeper.open_file("half.npz", FILE[:500])
    assert ((await tab.settle()).keeper.report.steps, tab.keeper.undo_label) == (200, "")


@pytest.mark.parametrize("brain", ["new", "trained"])
@awaited
async def test_copy_link_says_when_the_brain_wont_travel(brain):
    tab = await arcade(brain=brain)
    assert (await tab.keeper.copy_link())[1] == []
    tab.keeper.play("training")
    await tab.until(lambda: trainer(tab).run.steps % 25_000)
    (caveat,) = (await tab.keeper.copy_link())[1]
    assert "brain won’t travel" in caveat
