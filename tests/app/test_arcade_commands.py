import json
from pathlib import Path

import numpy as np
import pytest

from qengine.network.brain import Brain
from qengine.training.arcade.run import ArcadeRun
from qworkshop.cli import main
from qworkshop.paths import static_dir

SMALL = ["--set", "senses=compass", "--set", "hidden=8", "--set", "learn_after=100"]


@pytest.fixture
def run(capsys):
    def run(*words):
        try:
            code = main([str(word) for word in words])
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run


def refusal(result):
    code, out, err = result
    assert code != 0 and out == "" and err.count("\n") == 1
    return err


def exam(run, *words):
    code, out, err = run("exam", "arcade", "--json", *words)
    assert (code, err) == (0, "")
    return json.loads(out)


@pytest.mark.slow
def test_the_shipped_brain_clears_99_percent_of_2000_games(run):
    result = exam(run)
    assert list(result) == ["games", "mean_score", "standard_error", "mean_cleared"]
    assert result["games"] == 2000
    assert result["mean_cleared"] >= 0.99


def test_exams_are_repeatable_and_follow_the_first_seed(run):
    first, second, both = (
        exam(run, "--first-seed", seed, "--games", games)["mean_score"]
        for seed, games in ((0, 10), (10, 10), (0, 20))
    )
    assert first != second
    assert both == pytest.approx((first + second) / 2)
    assert exam(run, "--games", 1)["standard_error"] == 0


def test_random_play(run):
    assert exam(run, "--random", "--games", 500)["mean_score"] == pytest.approx(-279, abs=3)
    assert "0.0% of 50 boards cleared" in run("exam", "arcade", "--random", "--games", 50)[1]


def test_training_is_repeatable_and_its_brain_takes_an_exam(run, tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        words = ("--out", tmp_path / name, "--seed", seed, "--steps", 601, *SMALL, "--set", "Gamma = 0,8")
        assert run("train", "arcade", *words)[0] == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "b", "c"]
    a, b, c = (Brain.load(tmp_path / name) for name in "abc")
    assert (a.senses, a.record["steps"], a.settings["seed"], a.settings["gamma"]) == (
        "compass",
        601,
        "1",
        "0.8",
    )
    assert np.array_equal(a.network.parameters, b.network.parameters)
    assert not np.array_equal(a.network.parameters, c.network.parameters)
    assert exam(run, "--brain", tmp_path / "a", "--games", 5)["games"] == 5


@pytest.mark.slow
def test_the_brain_that_validated_best_is_kept(run, tmp_path):
    out = run(
        "train", "arcade", "--out", tmp_path / "a", "--steps", 7500, *SMALL, "--set", "learning_rate=0.3"
    )[1]
    scores = [float(line.split("mean score ")[1].split()[0]) for line in out.splitlines()[:-1]]
    assert len(scores) > 1
    assert Brain.load(tmp_path / "a").record["validation"]["mean_score"] == pytest.approx(
        max(scores), abs=0.06
    )


@pytest.fixture
def no_training(monkeypatch):
    monkeypatch.setattr(ArcadeRun, "advance", lambda *_: pytest.fail("training began"))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--set", "gama=0.9"], "no setting named “gama”"),
        (["--set", "cls=1"], "no setting named “cls”"),
        (["--set", "gamma=2"], "gamma must be a number from 0 to 1"),
        (["--set", "gamma=nan"], "gamma must be"),
        (["--set", "gamma"], "NAME=VALUE"),
        (["--set", "hidden=9999"], "hidden must be"),
        (["--set", "maze=P#.G"], "walled in"),
        (["--set", "dueling=on", "--set", "design=state-move"], "dueling"),
        (["--steps", "0"], "--steps"),
        (["--seed", "x"], "--seed"),
    ],
)
def test_bad_settings_are_refused_in_one_line(run, no_training, tmp_path, words, cause):
    assert cause in refusal(run("train", "arcade", "--out", tmp_path / "a", *words))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", [".", "missing/a.npz", "x" * 300])
def test_an_unwritable_file_is_refused_before_training(run, no_training, tmp_path, name):
    assert "can't write" in refusal(run("train", "arcade", "--out", tmp_path / name))


def test_a_read_only_folder_is_refused_before_training(run, no_training, tmp_path, monkeypatch):
    def denied(*_):
        raise PermissionError(13, "Permission denied")  # chmod wouldn't stop root.

    monkeypatch.setattr(Path, "write_bytes", denied)
    assert "Permission denied" in refusal(run("train", "arcade", "--out", tmp_path / "a"))


def test_a_file_is_replaced_only_by_force(run, tmp_path):
    (out := tmp_path / "a").write_text("my thesis")
    words = ("train", "arcade", "--out", out, "--steps", 50, *SMALL)
    assert "--force" in refusal(run(*words))
    assert out.read_text() == "my thesis"
    assert run(*words, "--force")[0] == 0
    assert Brain.load(out).record["steps"] == 50
    assert "already exists" in refusal(run(*words))
    out.write_text("")  # As mktemp leaves it.
    assert run(*words)[0] == 0


def test_a_run_that_diverges_leaves_the_old_file(run, tmp_path):
    (out := tmp_path / "a").write_text("old")
    wild = ["learning_rate=1", "gamma=1", "frozen=off", "hidden=64-64-64-64", "gain=3", "learn_after=50"]
    assert "diverged" in refusal(
        run("train", "arcade", "--out", out, "--force", *(f"--set={each}" for each in wild))
    )
    assert out.read_text() == "old"


def test_bad_brains_are_refused_in_one_line(run, tmp_path):
    (tmp_path / "text").write_text("hello")
    other_game = static_dir() / "brains/four-ghosts-early.npz"
    for path, cause in [
        (tmp_path / "text", "not a Q"),
        (tmp_path / "gone", "gone"),
        (other_game, "four-ghosts"),
    ]:
        assert cause in refusal(run("exam", "arcade", "--json", "--brain", path))
    assert "--random" in refusal(run("exam", "arcade", "--random", "--brain", other_game))
