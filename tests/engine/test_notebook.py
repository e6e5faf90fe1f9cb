"""What a notebook shows, and the starter notebook."""

import ast
import json
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from own_tasks import Oven
from qengine.gym import GymRun
from qengine.td import Update
from qengine.training.tank.run import Run
from qengine.training.tank.settings import TankSettings

STARTER = Path(__file__).parents[2] / "docs" / "starter.ipynb"


def shown(thing):
    return ElementTree.fromstring(f"<div>{thing._repr_html_()}</div>")


def texts(thing, tag):
    return [element.text for element in shown(thing).iter(tag)]


def test_an_update_shows_its_arithmetic():
    assert texts(Update(3, 1, 0.9, 10, 10, None), "td") == ["1", "0.9", "10", "10", "3", "−7"]
    guesses = np.arange(32.0)
    batch = texts(Update(guesses, 0 * guesses, 0.5, 2, 1, None), "td")
    assert batch[4::6] == [*"012345", "…", "26", "27", "28", "29", "30", "31"]


def test_a_grid_shows_its_values_and_favourite_moves():
    run = Run(TankSettings.of(world="S . G/# . -2", method="value-iteration", gamma=0.5))
    assert texts(run.settings.layout, "text") == ["S", "start", "G", "cherry", "end", "−2"]
    for _ in range(5):
        run.sweep()
    assert texts(run, "text") == ["S →", "5", "→", "10", "G", "cherry", "↑", "5", "end", "−2"]


def test_a_run_shows_its_exams_and_its_name_stays_text():
    run = GymRun(type("<b>", (Oven,), {}), exam_every=1000)
    assert texts(run, "polyline") == []
    run.advance(2000)
    assert texts(run, "p") == ["<b>, seed 0: 2,000 steps, 48 games."]
    assert texts(run, "td")[::5] == ["0", "1,000", "2,000"]
    assert list(map(float, texts(run, "td")[1::5])) == pytest.approx([exam.score for exam in run.exams])
    assert len(shown(run).find(".//polyline").get("points").split()) == 3


@pytest.mark.slow
def test_the_starter_notebook_runs_and_every_cell_shows_something(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = [cell for cell in json.loads(STARTER.read_text("utf-8"))["cells"] if cell["cell_type"] == "code"]
    names = {}
    for cell in cells:
        *statements, last = ast.parse("".join(cell["source"])).body
        exec(compile(ast.Module(statements, []), cell["id"], "exec"), names)
        result = eval(compile(ast.Expression(last.value), cell["id"], "eval"), names)
        assert isinstance(result, dict) or "".join(shown(result).itertext())
    assert names["pole"].examine(games=20) >= 475
    assert names["later"].examine() > 30
