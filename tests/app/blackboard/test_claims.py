"""What the cards say in general, tried on many numbers against plain loops."""

from random import Random

import numpy as np
import pytest

from qworkshop.stations.blackboard.model.contents import card


def edits(name, count=40, **ranges):
    luck = Random(name)

    def draw(low, high, length=0):
        if length:
            return [draw(low, high) for _ in range(length)]
        return luck.randint(low, high) if isinstance(low, int) else round(luck.uniform(low, high), 2)

    return [
        card(name).example.changed(**{key: draw(*ends) for key, ends in ranges.items()}) for _ in range(count)
    ]


def lines(example):
    return [np.asarray(mark.y) for mark in example.marks()]


def test_correcting_a_guess_by_one_outcome_at_a_time_averages_to_the_bellman_value():
    for shown in edits("bellman", 5, chance=(0.0, 1.0), gamma=(0.0, 1.0), caught=(-9, 0)):
        luck, guess = Random(0), 0.0
        for count in range(1, 20_001):
            safe = luck.random() < shown.chance
            guess += (
                (shown.reward + shown.gamma * max(shown.next) if safe else shown.caught) - guess
            ) / count
        assert guess == pytest.approx(shown.answer(), abs=0.15)


def test_double_dqn_s_target_is_never_the_higher():
    for shown in edits("double", live=(-9, 9, 3), frozen=(-9, 9, 3), gamma=(0.0, 1.0)):
        assert shown.answer() <= shown.plain_answer() == shown.reward + shown.gamma * max(shown.frozen)


def test_a_frozen_copy_only_slows_a_weight_on_its_way_up_or_down():
    for shown in edits("divergence", alpha=(0.01, 1.0), gamma=(0.01, 1.0), sync=(1, 12)):
        coupled, frozen = lines(shown)
        way = np.sign(shown.gamma - 0.5)
        assert (np.sign(np.diff(frozen[:: shown.sync])) == way).all()
        assert (way * (coupled - frozen) >= -1e-9).all()


def test_the_frozen_copy_settles_on_the_dots_and_one_step_ahead_of_them():
    for shown in edits("trailing", 10, tau=(0.1, 1.0), climb=(0.01, 1.0)):
        dots = shown.telling_marks()[0]
        assert lines(shown)[1][-1] == pytest.approx(dots.y[-1] + shown.climb)


def test_the_lambda_return_runs_from_one_step_to_monte_carlo():
    for shown in edits("lambda", rewards=(-5, 5, 6), values=(-5, 5, 7), gamma=(0.0, 1.0)):
        whole_game = sum(reward * shown.gamma**wait for wait, reward in enumerate(shown.rewards))
        assert shown.changed(lam=1).answer() == pytest.approx(whole_game)
        assert shown.changed(lam=0).answer() == pytest.approx(
            shown.rewards[0] + shown.gamma * shown.values[0]
        )


def test_traces_give_the_first_target_and_every_lambda_ends_at_the_true_value():
    for shown in edits("gamma-lambda", 15, gamma=(0.1, 1.0), lam=(0.0, 1.0), wait=(1, 12)):
        values, firsts = np.zeros(shown.wait + 2), []
        for _ in range(shown.wait + 1):
            traces = np.zeros_like(values)
            for square in range(shown.wait + 1):
                traces[square] = 1
                reward = shown.reward * (square == shown.wait)
                values += (reward + shown.gamma * values[square + 1] - values[square]) * traces
                traces *= shown.gamma * shown.lam
            firsts.append(values[0])
        assert firsts[0] == pytest.approx(lines(shown)[1][shown.wait])
        assert firsts[-1] == pytest.approx(shown.answer())


@pytest.mark.slow
def test_boards_in_order_are_alike_and_sampled_ones_are_not():
    for shown in edits("replay", 8, memory=(50, 500), seed=(0, 1000)):
        consecutive, sampled = lines(shown)
        assert consecutive[0] > 0.4
        assert abs(sampled) < 0.1
