"""Every method learns at the settings that the page gives it, and a link that names α keeps its run."""

import json
from pathlib import Path

import numpy as np
import pytest

from qengine.learners.tabular.methods import METHODS
from qengine.training.tank.run import Run
from qengine.training.tank.settings import TankSettings

PAIRS = [(method, brain) for method in METHODS for brain in ("table", "network")]
RELEASED = json.loads((Path(__file__).parents[1] / "cases" / "tank_runs_0_1_0.json").read_text())["computed"]
MOST_STEPS, CHECK_EVERY, CHECKS_IN_A_ROW = 20_000, 500, 4


def advance(run, steps, sweeps):
    for _ in range(sweeps if run.method.sweeps else steps):
        run.sweep() if run.method.sweeps else run.step()


def checks(method, brain, seed):
    """Whether the run has learned, every so often."""
    run = Run(TankSettings.of(method=method, brain=brain, seed=seed))
    blank = run.error()[0]
    for _ in range(MOST_STEPS // CHECK_EVERY):
        advance(run, CHECK_EVERY, sweeps=4)
        yield run.error()[0] < blank / 2 if run.method.predicts else run.greedy_game()[0][0] == 10


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, *(pytest.param(n, marks=pytest.mark.thorough) for n in (3, 4))])
@pytest.mark.parametrize(("method", "brain"), PAIRS)
def test_every_method_learns_at_the_defaults(method, brain, seed):
    """Passing several checks in a row is no fluke, and it spares the rest of the run."""
    streak = 0
    for learned in checks(method, brain, seed):
        streak = streak + 1 if learned else 0
        if streak == CHECKS_IN_A_ROW:
            break
    assert learned


@pytest.mark.slow
@pytest.mark.parametrize("brain", ["table", "network"])
@pytest.mark.parametrize("method", ["monte-carlo", "monte-carlo-control"])
@pytest.mark.thorough
def test_the_noisiest_methods_keep_what_they_learned(method, brain):
    assert all(list(checks(method, brain, seed=1))[-10:])


@pytest.mark.parametrize(("method", "brain"), [name.split() for name in RELEASED])
def test_a_link_that_names_alpha_keeps_its_run(method, brain):
    link = {"alpha": "0.3", "step_reward": "-0.1", "slip": "0.1", "time_limit": "60"}
    run = Run(TankSettings.read(link | {"method": method, "brain": brain})[0])
    advance(run, 200, sweeps=3)
    assert [run.squares[0], run.values().sum(), run.error()[0]] == pytest.approx(
        RELEASED[f"{method} {brain}"]
    )


def test_q_learning_with_a_table_keeps_constant_rates():
    run = Run(TankSettings())
    advance(run, 50, 0)
    assert np.ravel(run.rates()).tolist() == [0.5, 0.2]


def test_tuned_rates_fall_and_are_the_ones_used():
    run = Run(TankSettings.of(method="sarsa"))
    assert np.ravel(run.rates()) == pytest.approx([0.5, 1], abs=1e-3)
    advance(run, 1000, 0)
    assert np.ravel(run.rates()) == pytest.approx([0.25, 0.2**0.2], abs=1e-3)
    assert run.step()[0].rate == 0.25


def test_alpha_starts_again_after_a_change_but_not_after_one_that_was_taken_back():
    run = Run(settings := TankSettings.of(method="td"))
    advance(run, 1000, 0)
    run.adopt(settings.changed(gamma=0.5))
    run.adopt(settings)
    assert run.step()[0].rate == 0.25
    run.adopt(settings.changed(alpha=0.3))
    assert [run.step()[0].rate[0] for _ in range(2)] == pytest.approx([0.3, 0.3 / 1.001])
    run.adopt(settings.changed(tuned=False))
    assert [run.step()[0].rate[0] for _ in range(2)] == [0.5, 0.5]


def test_choosing_a_method_changes_no_other_setting():
    mine = TankSettings().changed(alpha=0.3, epsilon=0.4)
    assert mine.changed(method="monte-carlo").write() == mine.write() | {
        "method": "monte-carlo",
        "tuned": "on",
    }


@pytest.mark.parametrize("world", ["cherry", "cliff", "dyna-maze", "S.G"])
@pytest.mark.parametrize("alpha", [0.5, 0.1, 0.3])
@pytest.mark.parametrize("tuned", [True, False])
def test_tuning_survives_a_link(world, alpha, tuned):
    settings = TankSettings.of(world=world, alpha=alpha, tuned=tuned)
    assert (
        TankSettings.read(settings.write_briefly()) == TankSettings.read(settings.write()) == (settings, [])
    )
