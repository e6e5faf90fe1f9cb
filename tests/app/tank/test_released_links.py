"""A link made with release 0.1.0 gives the numbers that it gave then."""

import json
from pathlib import Path

import pytest

from app.tank.rig import findings, linked, opened

RELEASED = json.loads((Path(__file__).parents[2] / "cases" / "tank_links_0_1_0.json").read_text())


@pytest.mark.parametrize("case", RELEASED["runs"], ids=range(len(RELEASED["runs"])))
def test_a_history(case):
    for board, then in zip(opened(case["link"]).boards, case["boards"], strict=True):
        run = board.run
        assert [run.steps, run.games, run.sweeps] == [then[name] for name in ("steps", "games", "sweeps")]
        assert run.values()[0] == pytest.approx(then["values"], rel=1e-5, abs=1e-9)
        assert board.known() == then["known"]


@pytest.mark.slow
@pytest.mark.parametrize("case", RELEASED["studies"], ids=range(len(RELEASED["studies"])))
def test_a_comparison(case):
    plots, _ = findings(linked(case["link"]))
    for plot, then in zip(plots, case["last_points"], strict=True):
        assert [mark.y[-1] for mark in plot.marks if hasattr(mark, "x")] == pytest.approx(then, rel=1e-5)
