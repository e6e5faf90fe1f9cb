"""`qworkshop train` and `exam` on Gymnasium's tasks, and on a class in a file."""

import json

import pytest

import own_tasks
from qengine import Brain
from qworkshop.cli import main

OVEN, DOORS = (f"{own_tasks.__file__}:{name}" for name in ("Oven", "Doors"))
ROUGH = """
import random, gymnasium, numpy as np
PRIZE = random.random()
class Mine:
    observation_space, action_space = gymnasium.spaces.Discrete(1), gymnasium.spaces.Discrete(2)
    def reset(self, seed): return 0, {{}}
    def step(self, move): return {}
"""


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def exam(capsys):
    def take(*words):
        capsys.readouterr()
        assert main(["exam", *words, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return take


@pytest.mark.slow
def test_with_no_options_cartpole_is_solved(exam):
    assert main(["train", "CartPole-v1", "--out", "pole.npz"]) == 0
    record = Brain.load("pole.npz").record
    assert record["steps"] <= 80_000 and record["exams"][-1][0] == record["steps"]
    assert exam("CartPole-v1", "--brain", "pole.npz")["mean_score"] >= 475


@pytest.mark.slow
def test_a_class_in_a_file_is_learned(exam):
    assert main(["train", OVEN, "--out", "oven.npz", "--steps", "10000"]) == 0
    result = exam(OVEN, "--brain", "oven.npz", "--first-seed", "7", "--games", "20")
    assert result.keys() == {"games", "mean_score", "standard_error"}
    assert result["mean_score"] == pytest.approx(own_tasks.Oven.best_score(range(7, 27)), abs=1)


def test_a_task_that_draws_on_global_luck_still_repeats(exam, tmp_path):
    (tmp_path / "mine.py").write_text(ROUGH.format("0, PRIZE + random.random() + np.random.rand(), 1, 0, {}"))
    for out in ("a.npz", "b.npz"):
        assert main(["train", "mine.py:Mine", "--out", out, "--steps", "80", "--set", "learn_after=8"]) == 0
    assert Brain.load("a.npz").record == Brain.load("b.npz").record
    first, again, other = (exam("mine.py:Mine", "--random", "--first-seed", seed) for seed in "001")
    assert first == again != other


@pytest.mark.parametrize(
    ("reward", "advice"), [(-0.001, "by 1000."), (0, ""), (300, ""), (2e4, "by 0.0001.")]
)
def test_rewards_in_unsuitable_units_are_pointed_out(reward, advice, tmp_path, capsys):
    (tmp_path / "mine.py").write_text(ROUGH.format(f"0, {reward}, True, False, {{}}"))
    assert main(["train", "mine.py:Mine", "--out", "a.npz", "--steps", "8"]) == 0
    out, err = capsys.readouterr()
    assert advice in err and bool(advice) == bool(err)
    assert float(out.split("mean score")[1].split()[0].replace(",", "")) == reward


def test_random_play_keeps_to_the_mask(exam):
    assert exam(DOORS, "--random", "--games", "400")["mean_score"] == pytest.approx(1, abs=0.12)


def test_a_file_may_print_import_its_neighbours_and_have_a_main_part(exam, tmp_path):
    (folder := tmp_path / "my tasks").mkdir()
    (folder / "neighbour.py").write_text("from own_tasks import Doors")
    code = "from neighbour import Doors\nprint('é')\nif __name__ == '__main__': 1 / 0\n"
    (folder / "mine.py").write_text(code, "utf-8-sig", newline="\r\n")
    assert exam("my tasks/mine.py:Doors", "--random")["games"] == 100


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        (["absent.py:Mine"], "", "absent.py: No such file"),
        (["mine.py:Mine"], "", "no class or function named “Mine”"),
        (["mine.py:Mine"], "\nclass Mine(:", "mine.py, line 2: "),
        (["mine.py:Mine"], "import absent", "mine.py, line 1: ModuleNotFoundError"),
        (["mine.py:Mine"], "def Mine(size, rate=1): pass", "Mine needs size:"),
        (["mine.py:Mine"], "class Mine: pass", "has no reset"),
        (["mine.py:Mine"], ROUGH.format("0, 0, False"), "step returns “(0, 0, False)”: it must"),
        (["mine.py:Mine"], ROUGH.format(""), "step returns “None”: it must"),
        ([DOORS, "--set", "masks=off"], "", "PermissionError: that door is forbidden"),
        (["Cartpole-v1"], "", "Did you mean"),
        (["Pendulum-v1"], "", "discrete moves"),
        (["CartPole-v1", "--set", "task=Acrobot-v1"], "", "not with --set"),
        (["CartPole-v1", "--set", "senses=board"], "", "no setting named"),
    ],
)
def test_a_failure_is_one_line_and_writes_nothing(words, code, cause, tmp_path, capsys):
    (tmp_path / "mine.py").write_text(code)
    assert main(["train", *words, "--out", "brain.npz"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line and not (tmp_path / "brain.npz").exists()


def test_a_built_in_task_is_examined_with_its_shipped_brain(capsys):
    assert main(["exam", "CartPole-v1", "--games", "2"]) == 0
    assert "mean score 500.00" in capsys.readouterr().out


def test_an_exam_needs_a_brain_that_fits(capsys):
    assert main(["train", DOORS, "--out", "doors.npz", "--steps", "8"]) == 0
    for words, cause in [
        ([DOORS], "give --brain FILE, or --random"),
        (["CartPole-v1", "--brain", "doors.npz"], "this brain learned “Doors”"),
        (["arcade", "--brain", "doors.npz"], "the Gymnasium task “Doors”"),
    ]:
        assert main(["exam", *words]) == 1
        assert cause in capsys.readouterr().err


@pytest.mark.parametrize("typed", ["chess", "mine.py", "CartPole"])
def test_a_malformed_task_is_told_the_choices(typed, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["exam", typed])
    assert "CartPole-v1, or FILE.py:CLASS" in capsys.readouterr().err
