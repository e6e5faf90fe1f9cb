"""A link made with release 0.1.0 gives the numbers that it gave then."""

import json
from pathlib import Path

import pytest

from app.tank.rig import findings, linked, opened

RELEASED = json.loads((Path(__file__).parents[2] / "cases" / "tank_links_0_1_0.json").read_text())
NOW_TUNED = ["#tank?compare=brain&history=right*6~up*4~left*1"]
"""It names no α, and has a network, which didn't learn at the old rates."""


@pytest.mark.parametrize("case", RELEASED["runs"], ids=range(len(RELEASED["runs"])))
def test_a_history(case):
    link = case["link"] + "&tuned=off" * (case["link"] in NOW_TUNED)
    for board, then in zip(opened(link).boards, case["boards"], strict=True):
        run = board.run
        assert [run.steps, run.games, run.sweeps] == [then[name] for name in ("steps", "games", "sweeps")]
        assert run.values()[0] == pytest.approx(then["values"], rel=1e-5, abs=1e-9)
        assert board.known() == then["known"]


@pytest.mark.slow
@pytest.mark.parametrize("case", RELEASED["studies"], ids=range(len(RELEASED["studies"])))
@pytest.mark.thorough
def test_a_comparison(case):
    plots, _ = findings(linked(case["link"]))
    for plot, then in zip(plots, case["last_points"], strict=True):
        assert [mark.y[-1] for mark in plot.marks if hasattr(mark, "x")] == pytest.approx(then, rel=1e-5)


@pytest.mark.slow
def test_what_the_ready_made_comparisons_conclude():
    (by_lambda,), _ = findings(linked("#tank?study=walk-lambda"))
    best_alphas = [line.x[line.y.argmin()] for line in by_lambda.marks]
    assert best_alphas == sorted(best_alphas, reverse=True) != sorted(best_alphas)
    (_, spread), _ = findings(linked("#tank?study=walk-n"))
    bias, variance = (line.y for line in spread.marks)
    assert (bias.argmax(), variance.argmin()) == (0, 0)
    (learning, greedy), _ = findings(linked("#tank?study=cliff"))
    assert learning.marks[0].y.mean() > learning.marks[1].y.mean()
    assert greedy.marks[0].y[-1] < greedy.marks[1].y[-1] == -13
