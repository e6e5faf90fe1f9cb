"""Training in shares, against the command line's trainer and against the games' own counts."""

import pickle
import random

import numpy as np
import pytest

from qengine.errors import InputError
from qengine.network.brain import Brain
from qengine.training.four_ghosts.exam import play_games
from qengine.training.four_ghosts.live_run import LiveRun, saved_brain
from qengine.training.four_ghosts.pilot import Pilot
from qengine.training.four_ghosts.progress import LIVES_MEASURED, Progress
from qengine.training.four_ghosts.recipe import Recipe
from qengine.training.four_ghosts.trainer import Trainee, Trainer
from qengine.worlds.four_ghosts.game import new_game
from qengine.worlds.four_ghosts.moves import is_finished, play_move
from qengine.worlds.four_ghosts.routes import routes
from qengine.worlds.four_ghosts.senses import SENSE_NAMES, sense
from qworkshop.paths import static_dir

pytestmark = pytest.mark.slow

SMALL = Recipe.of(plan="quick", games=6, updates=2, batch=8, width=8, memory=100, sync_every=5, search=False)


def play_rounds(run, rounds):
    """Each round is cut in two at a random place, and half of it goes on a journey."""
    rng = random.Random(run.progress.steps)
    for _ in range(rounds):
        run.begin_round()
        cut = rng.randrange(len(run.games) + 1)
        run.games.take(pickle.loads(pickle.dumps(run.games.share(slice(cut, None)))).play())
        run.games.take(run.games.share(slice(cut)).play())
        run.end_round()
    return run


def weights(run):
    return run.agent.learner.live.parameters


@pytest.mark.usefixtures("compiled_games")
@pytest.mark.parametrize(("search", "rounds"), [(True, 30), (False, 150)])
def test_however_it_is_shared_it_is_the_command_lines_run(search, rounds):
    recipe = SMALL.changed(search=search, epsilon_most=0.5)
    trainer, run = Trainer(recipe), LiveRun(recipe, list)
    trainer.practice.games.games["lives"] = 1
    for game in run.games.games:
        game.lives = 1
    for _ in range(rounds):
        trainer.play_round()
    play_rounds(run, rounds)
    assert run.agent.updates > rounds
    assert search or max(game.lives for game in run.games.games) > 1, "some games were replaced"
    np.testing.assert_array_equal(weights(run), weights(trainer))


@pytest.mark.parametrize("n_step", [1, 8])
def test_a_whole_save_carries_on_exactly(n_step):
    recipe = SMALL.changed(n_step=n_step)
    unbroken, run = play_rounds(LiveRun(recipe, list), 120), LiveRun(recipe, list)
    for rounds in (1, 3, 9, 67, 40):  # Before a window closes, before the memory fills, and after.
        run = LiveRun(recipe, list, play_rounds(run, rounds).save(whole=True))
    np.testing.assert_array_equal(weights(run), weights(unbroken))
    assert run.progress == unbroken.progress


def test_a_light_save_keeps_all_that_was_learned():
    before = play_rounds(LiveRun(SMALL, list), 20)
    after = LiveRun(SMALL.changed(gamma=0.5), list, before.save(whole=False))
    np.testing.assert_equal(after.agent.learner.state(), before.agent.learner.state())
    assert (after.progress.steps, after.progress.changes) == (120, [(120, "gamma")])


def test_the_measure_counts_what_the_game_counts():
    brain = Brain.load(static_dir() / "brains/four-ghosts-final.npz")
    run = LiveRun(Recipe(games=1, late_starts=0, epsilon_most=1e-6), list)
    run.agent.learner.live.parameters[:] = brain.network.parameters
    progress, game = play_rounds(run, 700).progress, run.games.games[0]
    assert progress.boards == game.boards_cleared > 0
    assert progress.points_a_life == game.score / LIVES_MEASURED

    progress = Progress()
    for points in [60] * 10 + [900] * LIVES_MEASURED:
        progress.count(steps=100, points=points, boards=0, lives_lost=1)
    assert progress.curve == [(1000, 20, True), (2000, 320, True), (3000, 620, False), (4000, 900, False)]


def test_new_rewards_reach_the_next_memories():
    run = play_rounds(LiveRun(SMALL, list), 3)
    run.change(SMALL.changed(point_reward=2, gamma=0, epsilon_most=1))
    moved = [played.transitions for played in play_rounds(run, SMALL.n_step).practice.recent]
    assert max(each.reward.max() for each in moved) == pytest.approx(2 * 10**0.5)
    assert not any(each.discount.any() for each in moved)
    assert len(run.progress.points_by_life) == 1, "a discount of 0 is no lost life"
    assert saved_brain(run.save(whole=False)).settings["point_reward"] == "2"


@pytest.mark.parametrize("record", [{"steps": -1}, {"steps": "many"}, {"curve": [1]}, {"points_by_life": []}])
def test_a_record_that_makes_no_sense_is_refused(record):
    with pytest.raises(InputError, match="damaged"):
        Progress.of(Trainee(SMALL).brain(record))


@pytest.mark.usefixtures("compiled_games")
def test_without_the_search_only_the_rooms_go_blank_in_the_page_and_the_exam_alike():
    pilot, game = Pilot(brain := Trainee(SMALL).brain({})), new_game(seed=3)
    in_a_room = np.array([" room:" in name for name in SENSE_NAMES])
    for _ in range(20):
        full, decision = sense(game, routes())[0], pilot.decide(game)
        assert full[:, in_a_room].any()
        np.testing.assert_array_equal(decision.senses, full * ~in_a_room)
        play_move(game, decision.move, True, SMALL.rewards)
    while not is_finished(game):
        play_move(game, pilot.decide(game).move, True, SMALL.rewards)
    assert play_games(brain, [3]).scores[0] == game.score
