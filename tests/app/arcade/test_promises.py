"""What the Arcade's cards and its status line say is so."""

import numpy as np
import pytest

from app.arcade.rig import arcade, play, train, trainer
from fake_page import awaited
from qengine.network.brain import Brain
from qengine.training.arcade.exams import MASTERY, exam_game
from qengine.training.arcade.experiments import EXPERIMENTS
from qengine.training.arcade.run import ArcadeRun
from qengine.training.exam import EXAM_SEEDS
from qengine.worlds.maze import rules
from qworkshop.paths import static_dir
from qworkshop.stations.arcade.model.race import race_for
from qworkshop.stations.arcade.panes import first_screen
from qworkshop.stations.arcade.settings import ArcadePageSettings
from qworkshop.stations.arcade.shown import shown_task
from qworkshop.stations.arcade.tries import TRIES

MAZE = shown_task(ArcadePageSettings())
RANDOM_PLAY = MAZE.random_score


def steps_to_win(name):
    settings = ArcadePageSettings.of(**TRIES[name].settings)
    run = ArcadeRun(settings.recipe)
    while run.exams[-1].cleared < MASTERY and run.steps < settings.stop_after:
        run.advance(2500)
    assert run.exams[-1].cleared >= MASTERY
    assert run.exams[-1].score > RANDOM_PLAY + 500
    return run.steps


@pytest.mark.slow
def test_a_new_brain_wins_before_its_card_stops_it_and_a_compass_needs_far_fewer_steps():
    assert steps_to_win("compass") < steps_to_win("turbo") / 4


@pytest.mark.slow
@awaited
async def test_paid_for_being_caught_it_learns_to_lose():
    tab = await arcade()
    tab.keeper.try_out("wrong")
    state = (await play(tab, "training")).keeper
    assert state.curves.latest("cleared") == 0
    assert state.curves.latest("real") > 2  # Of the 3 units that it is paid, so it is caught within moves.


def test_the_trained_brains_bar_drops_for_a_move_that_leads_to_the_ghost():
    run = ArcadeRun.resume(Brain.load(static_dir() / MAZE.trained_brain))
    drops = []
    for seed in EXAM_SEEDS:
        game = exam_game(run.settings, seed)
        while not game.ended:
            values = run.values(game.position)
            fatal = [move for move in range(4) if rules.play(game.maze, game.position, move).caught]
            drops += [max(values) - values[move] for move in fatal]
            game.play(int(np.argmax(values)))
    assert len(drops) > 20
    assert min(drops) > 0.5  # A tenth of the bars' whole width.
    assert np.median(drops) > 2


@pytest.mark.slow
@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("name", [name for name in EXPERIMENTS if name != "keep-training"])
def test_each_experiments_change_comes_into_play_in_the_first_half_of_its_race(name, quick):
    race = race_for(name, quick)
    usual, changed = (entrant.settings for entrant in race.entrants)
    if name == "huge-memory":
        assert usual.memory <= race.steps / 2 < race.steps <= changed.memory
        return
    runs = [ArcadeRun(settings, exam_every=0) for settings in (usual, changed)]
    for run in runs:
        run.advance(usual.learn_after + 200)
    assert not np.array_equal(*(run.network.parameters for run in runs))


@pytest.mark.slow
@pytest.mark.parametrize("reloaded", [False, True])
@awaited
async def test_values_learned_under_big_rewards_have_not_run_away(reloaded):
    tab = await arcade(10_000, move_reward=100, gamma=0.99, sync_every=20)
    assert (tab.keeper.stopped, tab.keeper.curves.latest("predicted") > 50) == ("limit", True)
    tab.keeper.carry_on(tab.keeper.settings.with_default_knobs(), "restoring the defaults")
    tab = await tab.reload() if reloaded else tab
    assert (await train(tab, 12_600)).keeper.stopped == "limit"


@awaited
async def test_a_brain_carried_while_it_trains_shows_the_new_mazes_exam_at_once():
    tab = await arcade(brain="trained", speed="fast")
    state = tab.keeper
    state.play("training")
    await tab.until(lambda: state.report.steps > 25_000)
    state.change(maze="dead-ends")
    await tab.settle()
    assert (state.mode, state.curves.result("cleared")) == ("training", 0)
    assert "It wins" not in first_screen.status(state)


@pytest.mark.slow
@pytest.mark.parametrize(("before", "mode"), [("won", "training"), ("drive", "driving")])
@awaited
async def test_a_brain_carried_while_paused_keeps_its_winning_exam_but_not_the_old_news(before, mode):
    tab = await arcade(stop_at_win="on", brain="new" if before == "won" else "trained")
    state = (await play(tab, mode)).keeper
    assert state.stopped == before
    won = state.curves.exams[-1]
    state.change(maze="dead-ends")
    await tab.settle()
    np.testing.assert_array_equal(state.curves.exams[-2, :3], won[:3])
    assert state.curves.result("score") == np.mean(trainer(tab).exam_scores())
    assert "Paused at step" in first_screen.status(state)


@awaited
async def test_dragging_the_aggression_adds_one_exam():
    tab = await arcade(2500)
    for aggression in (0.7, 0.6, 0.5):
        tab.keeper.change(aggression=aggression)
        await tab.settle()
    assert tab.keeper.curves.column("step").tolist() == [0, 2500, 2500]
    assert tab.keeper.curves.result("score") == np.mean(trainer(tab).exam_scores())
