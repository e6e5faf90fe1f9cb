"""The grid's rules and its exact values."""

import json
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from qengine.mdp.exact import NoFiniteValues, best_values, can_end, policy_values
from qengine.training.tank.run import Run
from qengine.training.tank.settings import TankSettings
from qengine.worlds.grid.layout import Layout
from qengine.worlds.grid.rules import GridRules, GridWorld
from qengine.worlds.grid.text import read_layout


def case(name):
    return json.loads((Path(__file__).parents[1] / "cases" / f"{name}.json").read_text())


def model_of(text, **rules):
    return GridWorld(read_layout(text), GridRules(**rules)).model


def as_csv(grid):
    return "\n".join(",".join(map(str, row)) for row in grid)


def random_layout(rng, side=7):
    rows, columns = rng.integers(1, side + 1, 2)
    cells = [
        [".", ".", ".", ".", "#", "S", "G", "H", "C", -2.5][i] for i in rng.integers(10, size=rows * columns)
    ]
    cells[rng.integers(len(cells))] = "S"
    return Layout(tuple(cells), int(columns))


def test_the_4x3_world_has_the_books_values_and_policy():
    book, truth = case("grid_4x3"), Run(TankSettings.of(world="4x3")).truth
    expected = np.nan_to_num(np.array(book["computed"], float)).ravel()
    assert truth.values == pytest.approx(expected, abs=1e-8)
    assert best_values(model_of(as_csv(book["grid"]), slip=0.2, step_reward=-0.04), 1) == pytest.approx(
        expected
    )
    for square, way in enumerate(np.ravel(book["policy"])):
        if way not in (None, "exit"):
            assert ["north", "south", "west", "east"][truth.move_values[square].argmax()] == way


def test_policy_evaluation_on_the_4x4_grid():
    book, run = case("random_policy_4x4"), Run(TankSettings.of(world="4x4"))
    assert run.truth.values == pytest.approx(np.ravel(book["published"]["values"]))
    for sweeps, expected in book["computed"]["synchronous_sweeps"].items():
        while run.sweeps < int(sweeps):
            run.sweep()
        assert run.values()[0] == pytest.approx(np.ravel(expected), abs=1e-8)


def test_the_other_presets_are_the_books():
    def truth(world):
        return Run(TankSettings.of(world=world)).truth.values

    assert truth("random-walk")[1:-1] == pytest.approx(case("random_walk_19")["true_values"], abs=1e-12)
    assert TankSettings(world="cliff").layout == read_layout("\n".join(case("cliff_walking")["layout"]))
    assert truth("cliff")[36] == pytest.approx(case("cliff_walking")["optimal_return"])
    maze = case("dyna_maze")
    assert truth("dyna-maze") == pytest.approx(best_values(model_of(as_csv(maze["grid"])), 0.95))
    assert truth("dyna-maze")[18] == pytest.approx(maze["computed"]["v_start"])


def test_the_best_chance_on_frozen_lake_is_14_in_17():
    assert Run(TankSettings.of(world="frozen-lake", gamma=1)).truth.values[0] == pytest.approx(14 / 17)


def test_playing_agrees_with_the_model():
    run = Run(TankSettings(world="S.C./.#S./H..G", slip=0.3, gamma=1, step_reward=-1, method="td"), runs=4000)
    run.play_game()
    expected = run.truth.values[run.world.model.starts].mean()
    assert run.last_return.mean() == pytest.approx(expected, abs=4 * run.last_return.std() / 4000**0.5)


@pytest.mark.parametrize("seed", range(40))
def test_exact_values_agree_with_many_sweeps_and_with_dense_algebra(seed):
    rng = np.random.default_rng(seed)
    rules = GridRules(slip=rng.choice([0, 0.2, 1]), step_reward=rng.choice([-1, 0, 0.5]))
    model = GridWorld(random_layout(rng), rules).model
    values = np.zeros(len(model.open))
    for _ in range(250):
        values = model.look_ahead(values, 0.9).max(axis=1)
    assert best_values(model, 0.9) == pytest.approx(values, abs=1e-7)

    policy = rng.dirichlet(np.ones(4), len(values))
    values = policy_values(model, policy, 0.95)
    assert (policy * model.look_ahead(values, 0.95)).sum(axis=1) == pytest.approx(values, abs=1e-9)


def test_undiscounted_worlds_are_solved_or_explained():
    assert best_values(model_of("S.H"), 1) == pytest.approx([0, 0, 0])  # It can simply keep away.
    assert best_values(model_of("S.H", step_reward=-1), 1) == pytest.approx([-11, -10, 0])
    assert best_values(model_of("S#G"), 1) == pytest.approx([0, 0, 0])
    assert not can_end(model_of("S#G"))
    assert not can_end(model_of("SCG"))
    assert np.isnan(best_values(model_of("S#G", step_reward=-1), 1)[0])
    with pytest.raises(NoFiniteValues, match="collect rewards"):
        best_values(model_of("S.G", step_reward=0.01), 1)


@pytest.mark.parametrize("seed", range(15))
def test_undiscounted_values_are_the_limit_of_discounted_ones(seed):
    model = GridWorld(
        random_layout(np.random.default_rng(seed), side=5), GridRules(slip=seed % 3 * 0.3)
    ).model
    assert best_values(model, 1) == pytest.approx(best_values(model, 1 - 1e-8), abs=0.01)


@pytest.mark.parametrize("method", ["q-learning", "sarsa", "td"])
def test_a_square_with_no_true_value_has_none_and_the_others_keep_theirs(method):
    run, walled = (
        Run(TankSettings.of(world=f"S..G/..##/..#{corner}", gamma=1, step_reward=-1, method=method))
        for corner in ".#"
    )
    assert np.isnan(run.truth.values[11])
    assert np.isnan(run.truth.move_values[11]).all()
    assert run.truth.values[:11] == pytest.approx(walled.truth.values[:11])
    assert run.error() == pytest.approx(walled.error())
    assert "pays for ever" in run.truth.missing
    assert not walled.truth.missing


def test_a_world_with_no_true_values_has_no_error():
    run = Run(TankSettings.of(world="S.G", gamma=1, step_reward=1))
    assert np.isnan([*run.truth.values[:2], *run.error()]).all()
    assert "collect rewards" in run.truth.missing


@pytest.mark.parametrize("seed", range(60))
def test_undiscounted_costs_are_missing_just_where_they_grow_without_limit(seed):
    rng = np.random.default_rng(seed)
    layout = Layout(("S", *rng.choice(list("....###CSG"), 19).tolist()), 5)
    rules = GridRules(slip=seed % 2 * 0.4, step_reward=-1, moves="four" if seed % 5 else "left-right")
    model, policy = (
        GridWorld(layout, rules).model,
        np.eye(4)[rng.integers(2, size=20), : 4 if seed % 5 else 2],
    )
    for values in (partial(best_values, model), partial(policy_values, model, policy)):
        nearly = values(1 - 1e-8)
        assert values(1) == pytest.approx(
            np.where(nearly < -1e6, np.nan, nearly), rel=0.01, abs=0.01, nan_ok=True
        )


def test_the_longest_corridor_is_solved():
    rows = ["." * 30 if row % 2 == 0 else ("#" * 29 + ".")[:: 1 if row % 4 == 1 else -1] for row in range(29)]
    text = "\n".join(rows)
    values = best_values(model_of(f"S{text[1:-1]}G", step_reward=-1, goal_reward=-1), 1)
    assert values[0] == pytest.approx(1 - text.count("."))
