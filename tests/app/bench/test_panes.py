"""What the Bench shows: overlays, real games, things to try, and the preview."""

import random
import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from app.bench.helpers import (
    CLASSIC,
    any_settings,
    bench_of,
    everything_shown,
    finish,
    press,
    steps_of,
    words,
)
from fake_page import Browser, markup_of
from qworkshop.stations.bench.model.positions import PRESETS
from qworkshop.stations.bench.model.presses import SYNC
from qworkshop.stations.bench.model.real_games import GAMES, RealGames
from qworkshop.stations.bench.model.weights import Inside, Pick
from qworkshop.stations.bench.panes import variants
from qworkshop.stations.bench.panes.board_card import overlay
from qworkshop.stations.bench.panes.real_games import status, summary
from qworkshop.stations.bench.panes.refinements import that_matter
from qworkshop.stations.bench.panes.story import curve, story
from qworkshop.stations.bench.panes.weight_card import weight_card
from qworkshop.stations.bench.preview import preview
from qworkshop.stations.bench.settings import BenchSettings
from qworkshop.stations.bench.state import BenchState
from shown_sums import check_sums


@pytest.mark.parametrize(("frozen", "double"), [(True, True), (True, False), (False, True)])
def test_the_bars_of_step_two_are_the_ones_that_the_update_used(frozen, double):
    bench = bench_of(brain="fresh", move_reward=500, nudges="100", frozen=frozen, double=double)
    worked = bench.worked()
    pick = np.argmax(worked.live_next or worked.frozen_next)
    assert (worked.frozen_next or worked.live_next)[pick] == pytest.approx(bench.update.next_value)


def test_overlays_agree_with_the_steps_on_the_players_square():
    bench = bench_of(brain="fresh", overlay="values")
    here, first = CLASSIC.places[bench.position.player], bench.update.guess
    assert overlay(bench).values[here] == pytest.approx(max(bench.worked().values))
    press(bench, 10)
    bench.adopt(bench.settings.changed(overlay="changes"))
    assert overlay(bench).values[here] == pytest.approx(bench.update.guess - first)


@pytest.mark.parametrize(
    ("settings", "only_return"),
    [({"position": "into-the-ghost", "caught_reward": -100}, -1.01), ({"gamma": 0}, 0.09)],
)
def test_real_games_use_the_benchs_rewards_and_discount(settings, only_return):
    games = RealGames(bench_of(**settings))
    list(games.play())
    assert games.returns == pytest.approx([only_return] * GAMES)


def test_real_games_vary_with_the_ghost_and_go_stale_with_a_nudge():
    bench = bench_of()
    games = RealGames(bench)
    list(games.play())
    assert len(games.returns) == GAMES
    assert len(set(games.returns)) > 1
    assert f"{games.cleared} cleared the board" in summary(games)
    bench.adopt(bench.settings.changed(overlay="values"))
    assert games.describe(bench)
    press(bench, 1)
    assert not games.describe(bench)


def trying(name):
    async def pressed():
        tab = await Browser().open(BenchState)
        tab.keeper.try_out(name)
        return (await tab.settle()).keeper.model

    return finish(pressed())


def test_fearing_the_ghost_sinks_the_guess_on_every_square():
    bench = trying("fear")
    assert (bench.nudges, bench.steps[0].caught) == (100, True)
    assert bench.effect.before.guess > bench.update.guess == pytest.approx(-3.01, abs=0.2)
    assert max(overlay(bench).values.values()) < -0.1


def test_overshooting_draws_a_zigzag():
    bench = trying("overshoot")
    gaps = [point.guess - point.target for point in bench.curve]
    assert all(one * other < 0 for one, other in pairwise(gaps))
    assert "overshot" in story(bench)


def test_a_moving_target_climbs_until_the_copy_is_on_and_then_holds_still():
    bench = trying("moving")
    assert all(one.target < other.target for one, other in pairwise(bench.curve))
    assert "With no frozen copy, the target moved too" in words(story(bench))
    bench.adopt(bench.settings.changed(frozen=True))
    press(bench, 300)
    assert len({point.target for point in list(bench.curve)[-300:]}) == 1


def test_living_for_the_moment_leaves_the_reward_alone():
    bench = trying("short")
    assert bench.update.target == bench.update.reward != 0 != bench.update.next_value


@pytest.mark.parametrize("reveal", range(4))
def test_no_drawer_or_overlay_gives_a_hidden_step_away(reveal):
    """Two Benches that differ only in the hidden figures look alike."""
    shown = []
    for factor in (1, 3):
        bench = bench_of(brain="fresh", reveal=reveal, overlay="values", n_step=2)
        hidden = ["guess", "next_value", "target", "loss"][reveal:]
        bench.update = replace(
            bench.update, **{name: factor * getattr(bench.update, name) for name in hidden}
        )
        games = RealGames(bench)
        games.returns = [0.5] * GAMES
        assert not (variants.loss_curves(bench) or curve(bench) or overlay(bench))
        shown.append(everything_shown(bench) + status(games, bench))
    assert shown[0] == shown[1]
    assert shown[0].count("Reveal") == 1
    assert "loss per guess" not in shown[0]


@pytest.mark.slow
def test_no_extreme_shows_nan():
    luck = random.Random(1)
    for _ in range(25):
        extremes = {
            name: luck.choice([kind.low, kind.high] if hasattr(kind, "low") else ["on", "off"])
            for name, kind in BenchSettings.kinds().items()
            if hasattr(kind, "low") or isinstance(kind.default, bool)
        }
        choices = {"position": [*PRESETS], "loss": ["huber", "squared"], "overlay": ["values", "changes"]}
        bench = bench_of(
            nudges="30/sync", **extremes, **{name: luck.choice(choices[name]) for name in choices}
        )
        assert not re.search(r"\b(nan|inf)\b", everything_shown(bench), re.IGNORECASE)
        check_sums(everything_shown(bench))


def test_the_preview_is_the_default_solution_with_nothing_to_press():
    html = preview()
    assert f"{abs(bench_of().update.target):.3f}" in html
    assert not re.search("<button|<input|data-readout|data-pick", html)


def test_a_weight_is_said_to_move_only_if_it_does():
    inside, moved = Inside(bench_of(brain="fresh", nudges="3")), set()
    for pick in [Pick(0, source, unit) for source in range(-1, 9) for unit in range(5)]:
        chain, html = inside.chain(pick), markup_of(weight_card(inside, pick, None))
        moved.add(moves := chain.new != chain.old)
        assert ("nudge moves it" in html, "won’t move" in html) == (moves, not moves)
        check_sums(html, at_least=2)
    assert moved == {True, False}


@pytest.mark.slow
def test_every_sum_checks_by_hand_over_hundreds_of_updates():
    luck, signs = random.Random(2), []
    for _ in range(50):
        bench = bench_of(**any_settings(luck))
        for _ in range(8):
            press(bench, luck.choice([1, 1, 3, SYNC]))
            signs += [each.sign for each in check_sums(steps_of(bench), at_least=2)]
        check_sums(everything_shown(bench), at_least=7)
    assert signs.count("=") > 0.98 * len(signs)


def test_one_point_is_singular():
    assert "−1 point ×" in steps_of(bench_of(position="into-a-wall"))


def test_it_opens_on_the_plain_story():
    bench = bench_of()
    assert not that_matter(bench)
    assert "best next value" in steps_of(bench)
    assert not re.search("frozen|Double|Huber|loss", words(steps_of(bench) + story(bench)))


@pytest.mark.parametrize("position", PRESETS)
def test_a_refinement_is_on_show_whenever_it_changes_the_target(position):
    for seed in range(6):
        bench = bench_of(brain="fresh", position=position, seed=seed, nudges="40", learning_rate=0.01)
        usual, target, shown = bench.settings, bench.update.target, that_matter(bench)
        said = words(steps_of(bench))
        for name in ("frozen", "double"):
            bench.adopt(usual.changed(**{name: False}))
            assert name in that_matter(bench)
            assert name in shown or bench.update.target == target
        assert ("best next value" in said) == (bench.update.target == target and not bench.steps[0].over)


def test_the_loss_is_on_show_once_huber_caps_the_pull():
    assert "loss" in that_matter(bench_of(brain="fresh", position="into-the-ghost"))
    assert "loss" in that_matter(bench_of(loss="squared"))
    assert "loss" not in that_matter(bench_of(brain="fresh", position="into-the-ghost", reveal=0))


def test_stepping_visits_each_strong_weight_and_comes_round():
    inside = Inside(bench_of())
    picks = inside.strongest()
    assert {pick.layer for pick in picks} == {0, 1}
    assert [inside.beside(pick, 1) for pick in picks] == [*picks[1:], picks[0]]
    assert all(inside.chain(pick).slope for pick in picks)
