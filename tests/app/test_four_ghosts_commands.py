"""Training, exams and the shipped brains, mostly through the command line."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from probes import four_ghosts_probe
from qengine.network.brain import Brain
from qengine.training.four_ghosts import run as runs
from qengine.training.four_ghosts.exam import play_games
from qengine.training.four_ghosts.pilot import GAME, Pilot
from qengine.training.four_ghosts.recipe import Recipe
from qengine.worlds.four_ghosts.game import new_game, play_frame
from qengine.worlds.four_ghosts.maze import LEFT
from qengine.worlds.four_ghosts.moves import is_finished, play_move
from qengine.worlds.four_ghosts.state import BLINKY
from qworkshop.cli import main
from qworkshop.paths import static_dir

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("compiled_games")]

SMALL = {"games": 32, "batch": 64, "width": 16, "memory": 20_000, "validation_games": 2}


def brain_path(stage):
    return static_dir() / "brains" / f"four-ghosts-{stage}.npz"


def train(out, *more, steps=2000):
    options = [f"--set={name}={value}" for name, value in SMALL.items()]
    return main(["train", GAME, "--out", str(out), "--steps", str(steps), *options, *more])


def exam(capsys, *options):
    capsys.readouterr()
    assert main(["exam", GAME, "--json", *options]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.thorough
def test_a_short_run_learns(tmp_path, capsys):
    assert train(tmp_path / "brain.npz", "--set=width=64", steps=60_000) == 0
    assert "100%" in capsys.readouterr().err
    brain = Brain.load(tmp_path / "brain.npz", GAME)
    seeds = range(runs.FIRST_VALIDATION_SEED, runs.FIRST_VALIDATION_SEED + 2)
    assert brain.record["validation"]["mean_score"] == play_games(brain, seeds).scores.mean()
    assert exam(capsys, "--brain", str(tmp_path / "brain.npz"), "--games", "4")["mean_score"] > 3000


def test_a_seed_fixes_a_run(tmp_path):
    weights = []
    for name, seed in [("a", "1"), ("b", "1"), ("c", "2")]:
        train(tmp_path / name, "--seed", seed)
        weights.append(runs.Checkpoint.load(tmp_path / f"{name}.checkpoint").arrays["live"])
    assert np.array_equal(weights[0], weights[1])
    assert not np.array_equal(weights[0], weights[2])


def test_a_stopped_run_resumes_and_is_never_overwritten(tmp_path, capsys):
    out = tmp_path / "brain.npz"
    recipe = Recipe.of(steps=2000, **SMALL)
    for history in runs.train(runs.open_run(recipe, out), out):
        if history.steps > 500:
            break
    stopped = runs.open_run(recipe, out)

    assert train(out, "--seed", "5") == 1
    assert "unfinished run with seed=0" in capsys.readouterr().err
    assert train(out) == 0
    assert f"at {stopped.history.steps:,} decisions" in capsys.readouterr().err
    finished = runs.open_run(recipe, out)
    assert finished.finished
    assert finished.history.snapshots[: len(stopped.history.snapshots)] == stopped.history.snapshots
    assert stopped.arrays["steps"] < finished.arrays["steps"], "Adam's count carries on"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--set", "gamma=2"], "gamma must be"),
        (["--set", "colour=red"], "no setting named"),
        (["--out", "no/such/folder/brain.npz"], "folder that exists"),
    ],
)
def test_bad_training_options(tmp_path, capsys, options, message):
    assert train(tmp_path / "brain.npz", *options) == 1
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_only_force_replaces_anything_but_the_runs_own_files(tmp_path, capsys):
    out = tmp_path / "brain.npz"
    assert train(out, steps=100) == train(out, steps=100) == 0
    out.unlink()
    assert train(out, steps=200) == 1
    assert "a finished run with steps=100" in capsys.readouterr().err
    shutil.copy(brain_path("final"), out)
    assert train(out, steps=100) == 1
    (tmp_path / "brain.npz.checkpoint").unlink()
    assert train(out, steps=100) == 1
    assert capsys.readouterr().err.count("already exists") == 2
    assert out.read_bytes() == brain_path("final").read_bytes()
    for steps in (100, 200):
        assert train(out, "--force", steps=steps) == 0
        assert Brain.load(out).settings["steps"] == str(steps)


def test_a_run_that_the_first_release_left_unfinished_resumes(tmp_path, capsys):
    out, released = tmp_path / "brain.npz", Path(__file__).parents[1] / "cases/four_ghosts_0.1.0.npz"
    shutil.copy(released, out)
    shutil.copy(released.with_suffix(".checkpoint"), runs.checkpoint_path(out))
    best = runs.Checkpoint.load(runs.checkpoint_path(out)).best_brain()
    assert (best.record["steps"], best.record["validation"]["mean_score"]) == (608, 695)
    assert np.array_equal(best.network.parameters, Brain.load(released).network.parameters)
    assert train(out, "--set=width=4", "--set=layers=1") == 0
    assert "at 608 decisions" in capsys.readouterr().err
    assert Brain.load(out).record["validation"]["mean_score"] >= 695


def test_the_engine_still_learns_and_plays_as_it_did_when_the_record_was_made():
    """If this fails on purpose, train and record again: docs/four-ghosts.md has the commands."""
    recorded = json.loads((static_dir() / "evidence" / "four-ghosts.json").read_text())
    assert Recipe.of(**recorded["recipe"]) == Recipe()
    assert four_ghosts_probe(Brain.load(brain_path("early"))) == pytest.approx(recorded["probe"], rel=1e-4)


def test_a_damaged_checkpoint_is_reported_and_kept(tmp_path, capsys):
    (tmp_path / "brain.checkpoint").write_bytes(b"PK\3\4 cut short")
    assert train(tmp_path / "brain") == 1
    assert "not a checkpoint" in capsys.readouterr().err
    assert (tmp_path / "brain.checkpoint").read_bytes().endswith(b"short")


def test_a_brain_with_other_senses_is_refused(tmp_path, capsys):
    Brain(GAME, "pixels", Brain.load(brain_path("early")).network).save(tmp_path / "other.npz")
    assert main(["exam", GAME, "--brain", str(tmp_path / "other.npz")]) == 1
    assert "other senses" in capsys.readouterr().err


def test_random_play_matches_the_record_however_games_are_shared(capsys):
    recorded = json.loads((static_dir() / "evidence" / "four-ghosts.json").read_text())["random"]
    result = exam(capsys, "--random", "--games", "200", "--first-seed", "5000")
    assert result["mean_score"] == play_games(None, range(5000, 5200)).scores.mean()
    assert result["mean_score"] == pytest.approx(recorded["mean_score"], abs=4 * result["standard_error"])


def test_the_exam_works_without_numba():
    script = "import sys; sys.modules['numba'] = None; from qworkshop.cli import main; main()"
    command = [sys.executable, "-c", script, "exam", GAME, "--random", "--games", "1", "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["mean_score"] == play_games(None, [0]).scores[0]
    assert "Without numba" in done.stderr


def test_the_pages_game_is_the_exams_game():
    """The page plays frame by frame in plain Python; the exam plays compiled, several games at once."""
    brain = Brain.load(brain_path("early"), GAME)
    pilot, game = Pilot(brain), new_game(seed=7)
    while not is_finished(game):
        if game.decision_due:
            stick = pilot.decide(game).move
        play_frame(game, stick, sticky=True)
    results = play_games(brain, [6, 7, 8])
    assert (game.score, game.boards_cleared) == (results.scores[1], results.cleared[1])
    assert game.score > 2000


def test_the_final_brain_is_strong():
    """Whole games take too long for CI, so this is the start of one."""
    pilot, game = Pilot(Brain.load(brain_path("final"), GAME)), new_game(seed=0, level=13)
    while game.boards_cleared < 3 and not is_finished(game):
        play_move(game, pilot.decide(game).move, True, pilot.recipe.rewards)
    assert game.boards_cleared == 3
    assert game.score > 25_000


@pytest.mark.parametrize("steps", [1, 5])
def test_a_worked_update_adds_up(steps):
    pilot, game = Pilot(Brain.load(brain_path("final"), GAME)), new_game()
    update, outcomes, later = pilot.work_out(game, LEFT, steps=steps)
    reward, discount = 0.0, 1.0
    for outcome in outcomes:
        reward, discount = reward + discount * outcome.reward, discount * outcome.discount
    after = pilot.decide(later)
    assert (len(outcomes), game.frames) == (steps, 0)
    assert update.guess == pytest.approx(pilot.decide(game).values[LEFT])
    assert update.discount == pytest.approx(pilot.recipe.gamma ** (later.frames / 8))
    assert update.target == pytest.approx(reward + discount * after.values[after.move], abs=1e-5)


def test_a_lost_life_ends_the_worked_target():
    pilot, game = Pilot(Brain.load(brain_path("final"), GAME)), new_game()
    blinky = game.ghosts[BLINKY]
    blinky.x, blinky.y, blinky.tile = game.player.x, game.player.y, game.player.tile
    update, outcomes, _ = pilot.work_out(game, LEFT, steps=5)
    assert (len(outcomes), update.discount, update.target) == (1, 0, pilot.recipe.life_reward)
