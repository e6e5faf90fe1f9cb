"""Looking inside brains of every kind, and at their memories."""

import random
import re

import numpy as np
import pytest

from app.bench.helpers import CLASSIC, borrowing, finish, lending, press
from fake_page import control, markup_of
from qengine.errors import InputError
from qengine.training.arcade.memories import recall
from qengine.training.arcade.run import ArcadeRun
from qengine.training.arcade.settings import ArcadeSettings
from qworkshop.stations.bench.model.weights import BIAS, Inside, Pick
from qworkshop.stations.bench.panes.network_picture import network_picture
from qworkshop.stations.bench.panes.weight_card import weight_card
from qworkshop.stations.bench.settings import BenchSettings
from shown_sums import check_sums


def test_a_brain_too_steep_for_the_rate_gets_a_lower_one():
    bench = borrowing(ArcadeRun(ArcadeSettings.of(hidden="128-128-128", gain=3), exam_every=0))
    assert bench.settings.learning_rate < BenchSettings().learning_rate


def test_a_memory_shows_the_gap_that_the_arcade_saw(run):
    for memory in recall(run, count=3):
        keeper = lending(run, memory.steps)
        bench = keeper.model
        assert bench.remembered
        assert bench.steps == list(memory.steps)
        assert (bench.update.guess, bench.update.target) == pytest.approx(
            (memory.guess, memory.target), abs=1e-4
        )
    before = run.network.parameters.copy()
    press(bench, 10)
    np.testing.assert_array_equal(run.network.parameters, before)
    finish(keeper.choose_brain("trained"))
    bench = keeper.model
    assert (bench.remembered, bench.maze.rows) == (False, CLASSIC.rows)
    assert (bench.settings.n_step, bench.settings.frozen, bench.settings.loss) == (1, True, "huber")


def test_the_chain_rule_matches_finite_differences_and_the_nudge(run):
    bench = borrowing(run)
    bench.adopt(bench.settings.changed(frozen=True, double=False, overlay="values"))
    inside, live = Inside(bench), bench.learner.live
    picks = [inside.busiest(layer) for layer in range(len(inside.flows))]
    picks.append(picks[0]._replace(source=BIAS))
    chains = [inside.chain(pick) for pick in picks]
    for pick, chain in zip(picks, chains, strict=True):
        layer = live.dense_layers[pick.layer].parameters
        values, at = (layer["biases"], pick.unit) if pick.source == BIAS else (layer["weights"], pick[1:])
        losses = []
        for value in (chain.old + 1e-7, chain.old - 1e-7, chain.old):
            values[at] = value
            losses.append(bench.learner.assess(bench.batch).loss[0])
        assert chain.slope == pytest.approx((losses[0] - losses[1]) / 2e-7, rel=1e-4)
        assert chain.slope == pytest.approx(chain.pull * chain.through @ chain.given)
        assert chain.new == pytest.approx(chain.old - bench.settings.learning_rate * chain.slope, abs=1e-12)
    coming = inside.distances()[1]
    press(bench, 1)
    assert [Inside(bench).chain(pick).old for pick in picks] == [chain.new for chain in chains]
    assert Inside(bench).distances()[0] == pytest.approx(coming)


def test_any_dot_of_any_network_can_be_tapped(run):
    inside, luck = Inside(borrowing(run)), random.Random(0)
    pick = inside.busiest(0)
    taps = re.findall(r'data-pick="(.*?)"', network_picture(inside, pick, False))
    for tap in [*luck.sample(taps, 40), taps[-1], taps[0]]:
        pick = inside.tapped(pick, tap)
        check_sums(markup_of(weight_card(inside, pick, None)), at_least=2)
    picked = []
    card = weight_card(inside, pick, picked.append)
    control(card, "From").take("0")
    assert picked == [Pick(pick.layer, BIAS, pick.unit)]
    for typed in ("0", "", "1.5", "9999"):
        with pytest.raises(InputError, match="from 1 to"):
            control(card, "To").take(typed)
