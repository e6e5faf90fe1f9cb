"""“Run it”, the last step's download, and what the page shows of each exercise."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from forge_rig import here, solved
from qengine.forge import runs
from qengine.forge.exercises import EVERYTHING, EXERCISES
from qengine.forge.export import cartpole_file
from qengine.forge.jobs import Reply
from qengine.forge.workbook import Workbook
from qengine.training.tank.run import Run
from qengine.training.tank.settings import TankSettings
from shown_sums import check_sums

SOLVED = solved()
START = 35


def ran(source, name, task):
    return runs.read(here(runs.job(source, name, task)))


def test_a_right_sweep_fills_the_grid_as_the_tank_does_and_a_wrong_one_does_not():
    tank, ours = (
        Run(TankSettings.of(world=runs.GRID, method="value-iteration")),
        ran(None, "value_sweep", "grid"),
    )
    for _, values in ours.frames:
        tank.sweep()
        assert values == pytest.approx(tank.values()[0])
    assert ours.done
    assert tank.values()[0, START] > 0
    theirs = ran(SOLVED.text.replace("gamma * V[s2]", "V[s2]"), "value_sweep", "grid")
    assert theirs.frames[-1][1][START] == 10


@pytest.mark.slow
@pytest.mark.parametrize("name", EXERCISES)
def test_the_students_function_is_the_one_that_drives_the_run(name, monkeypatch):
    monkeypatch.setitem(runs.LEARNING["cartpole"], "steps", 400)
    monkeypatch.setitem(runs.PLAYING, "games", 10)
    task = runs.TASKS[name][-1]
    ours = ran(None, name, task)
    assert ours.done
    assert not ours.error
    assert ours.curve or np.any(ours.frames[-1][1])
    assert ran(SOLVED.text, name, task) == ours
    book = SOLVED.with_code(name, f"def {name}(*case):\n    1 / 0\n")
    broken = ran(book.text, name, task)
    assert "ZeroDivisionError" in broken.error
    assert book.locate(broken.line) == (name, 2)


@pytest.mark.parametrize("name", ["value_sweep", "q_learning", "sarsa", "n_step_target", "lambda_return"])
def test_a_next_value_kept_after_game_over_swells_past_any_reward(name):
    code = re.sub(r"(?<=:\n)(?=    \"\"\")", "    terminated = False\n", SOLVED.code(name), count=1)
    slipped = SOLVED.with_code(name, code.replace("0 if terminated else ", "")).text
    assert max(ran(None, name, "grid").frames[-1][1]) <= 10
    assert max(ran(slipped, name, "grid").frames[-1][1]) > 11


@pytest.mark.slow
def test_right_targets_learn_the_maze():
    assert ran(SOLVED.text, "dqn_targets", "maze").exam > 300


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (EXERCISES["value_sweep"].starter, "isn't written yet"),
        ("def value_sweep(:", "SyntaxError"),
        ("def value_sweep(V, P, gamma):\n    return (V + 1) * 1e200", "run away"),
        ("def value_sweep(V, P, gamma):\n    pass", "ValueError"),
    ],
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_run_that_goes_wrong_says_why(code, words):
    progress = ran(Workbook.new().with_code("value_sweep", code).text, "value_sweep", "grid")
    assert progress.done
    assert words in progress.error


def test_a_run_can_be_drawn_as_it_goes():
    lines = here(runs.job(None, "value_sweep", "grid")).lines
    so_far = runs.read(Reply(lines[:-5]))
    assert (len(so_far.frames), so_far.done) == (runs.SWEEPS - 4, False)


@pytest.mark.slow
def test_the_download_solves_cartpole_by_itself(tmp_path):
    book = SOLVED.with_code("sarsa", EXERCISES["sarsa"].starter).with_code("bug_1", "1 / 0")
    book = book.with_code("train", book.code("train") + "\nif __name__ == '__main__':\n\n    1 / 0\n")
    text = cartpole_file(book.text)
    assert "sarsa" not in text
    assert {line.split()[1] for line in text.splitlines() if line.strip().startswith("import ")} == {
        "numpy",
        "gymnasium",
    }
    (tmp_path / "mine.py").write_text(text, "utf-8")
    run = subprocess.run(
        [sys.executable, "mine.py"], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert run.stdout.endswith("Solved!\n")


@pytest.mark.parametrize("name", EVERYTHING)
def test_every_exercise_has_all_its_parts(name):
    exercise = EVERYTHING[name]
    assert all(
        [exercise.brief, exercise.formula, exercise.example, exercise.link_text, len(exercise.hints) > 1]
    )
    for code in (exercise.starter, exercise.answer):
        exec(code, names := {"np": np})
        assert name in names


@pytest.mark.parametrize(
    "name",
    [
        name
        for name in EXERCISES
        if name not in ("forward", "gradient", "train", "ReplayMemory", "epsilon_greedy")
    ],
)
def test_the_arithmetic_checks_by_hand(name):
    judge = EXERCISES[name].judge
    workings = [judge.working(*case) for case in judge.cases(np.random.default_rng(0))]
    check_sums(
        "".join(f"<p>{line}</p>" for text in [judge.example(), *workings] for line in text.splitlines()),
        at_least=8,
    )


@pytest.mark.slow
@pytest.mark.parametrize("page", ["reading.md", "exercises.md"])
def test_the_manuals_example_runs(page):
    text = (Path(__file__).parents[3] / "docs" / page).read_text("utf-8")
    [example] = re.findall(r"^```python\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    exec(example, {})
