"""Diagnosing whole agents: right ones of several kinds pass, and each bug is told from the others."""

import json
from copy import deepcopy

import numpy as np
import pytest

import forge_symptoms
from forge_code import TABLE_AGENT
from forge_rig import solved, verdict
from qengine.forge import diagnose
from qengine.forge.bugs import BUGS, CASES, SYMPTOMS
from qengine.forge.inside import runner
from qengine.gym import GymRun
from wrong_agents import AGENT, AGENT_SLIPS, LADDER_SLIPS, SYNC

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::RuntimeWarning")]
NO_HURRY = {"agent_seconds": 10_000}


@pytest.fixture
def soon_stuck(monkeypatch):
    """For agents that are known to be quick, so that the tests needn't wait to call them stuck."""
    monkeypatch.setattr("qengine.forge.diagnosis.ENOUGH_STEPS", 4000)
    monkeypatch.setattr("qengine.forge.diagnosis.PLENTY_OF_STEPS", 4000)


def table_agent(alpha=0.2, epsilon=0.2, sync_every=1, wait=0):
    def train(env, steps, gamma, seed):
        rng, Q = np.random.default_rng(seed), np.zeros((env.observation_space.shape[0], 2))
        frozen, s = Q.copy(), env.reset(seed=seed)[0].argmax()
        for step in range(steps):
            a = int(rng.random() < 0.5) if rng.random() < epsilon else Q[s].argmax()
            seen, reward, over, cut_short, _ = env.step(a)
            if step >= wait:
                Q[s, a] += alpha * (reward + gamma * (not over) * max(frozen[seen.argmax()]) - Q[s, a])
            frozen = frozen if (step + 1) % sync_every else Q.copy()
            s = (env.reset(seed=seed)[0] if over or cut_short else seen).argmax()
        return lambda seen: (seen @ Q)[None].tolist()

    return train


def test_an_independent_dqn_and_the_engines_own_pass():
    def train(env, steps, gamma, seed):
        quick = {"games": 1, "learn_after": 50, "sync_every": 80, "hidden": "16", "update_every": 2}
        run = GymRun(lambda: deepcopy(env), gamma=gamma, seed=seed, n_step=1, exam_every=0, **quick)
        run.advance(steps)
        return lambda seen: run.agent.learner.live.values(seen[None])

    assert verdict("train", AGENT, **NO_HURRY).result == "pass"
    assert diagnose(train).result == "pass"


@pytest.mark.parametrize(
    "slow", [{"alpha": 0.03}, {"epsilon": 0.05}, {"sync_every": 5000}, {"wait": 5000}], ids=str
)
def test_a_slow_but_right_agent_is_given_more_steps(slow):
    found = diagnose(table_agent(**slow))
    assert found.result == "pass", found.message
    assert {row[1] for row in found.table[1:]} != {"1,000"}


def test_an_agents_random_moves_do_not_follow_the_tasks_own_luck():
    assert verdict("train", TABLE_AGENT, **NO_HURRY).result == "pass"


def test_when_time_runs_out_a_slow_agent_is_not_called_wrong(monkeypatch):
    ticks = iter(range(10**9))
    monkeypatch.setattr(
        "qengine.forge.inside.tiny_task.monotonic", lambda: next(ticks) / 1000
    )  # A step each.
    found = diagnose(table_agent(sync_every=5000), seconds=13)
    assert (found.unsettled, found.slip) == (True, None)
    assert "4,000 steps" in found.headline
    assert diagnose(table_agent(), seconds=2).unsettled


@pytest.mark.parametrize(("slip", "right", "wrong"), AGENT_SLIPS, ids=[slip for slip, _, _ in AGENT_SLIPS])
def test_each_bug_is_named(slip, right, wrong, soon_stuck):
    assert right in AGENT
    found = verdict("train", AGENT.replace(right, wrong), **NO_HURRY)
    assert (found.result, found.slip, found.unsettled) == ("fail", slip, False), found.message


def from_the_ladder(*changes):
    source = solved().text.replace("128, 50_000, 64, 4, 0.002", "16, 50_000, 16, 4, 0.02")
    for right, wrong in zip(changes[::2], changes[1::2], strict=True):
        assert right in source
        source = source.replace(right, wrong)
    return verdict("train", source, **NO_HURRY)


@pytest.mark.parametrize("wrong", LADDER_SLIPS, ids=lambda wrong: wrong[0])
def test_a_bug_that_values_cannot_prove_is_seen_during_training(wrong):
    assert from_the_ladder(*wrong[1:]).slip == wrong[0]


def test_a_frozen_copy_that_only_sometimes_equals_the_live_network_is_no_bug():
    hard_sync = "frozen = [array.copy() for array in live] if step % 8 else frozen"
    assert (
        from_the_ladder(SYNC, hard_sync, "env.step(move)", "env.render() or env.step(move)").result == "pass"
    )


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("+ gamma", "+ gamma**3", "A delayed reward"),
        ("-= lr", "+= lr", "run away"),
        ("env.step(a)", "env.step([a])", "one whole number"),
        ("return lambda observation: Q(net, observation)", "return net", "should return a function"),
        ("eps = max", "eps = undefined", "NameError"),
        ("obs = obs2\n", "while True: pass\n", "endless loop"),
    ],
)
def test_other_faults_are_described_but_not_named(right, wrong, words, soon_stuck, monkeypatch):
    monkeypatch.setitem(runner.MOST_LINES, "probe", 100_000)
    found = verdict("train", AGENT.replace(right, wrong), **NO_HURRY)
    assert (found.result, found.slip) == ("fail", None), found.message
    assert words in found.headline


def test_the_library_call_raises_an_agents_own_error():
    with pytest.raises(ZeroDivisionError):
        diagnose(lambda *task: 1 / 0)


@pytest.mark.parametrize(("name", "bug"), list(zip(BUGS, CASES, strict=True)), ids=list(BUGS))
def test_each_case_to_mend_shows_its_bug(name, bug, soon_stuck):
    assert verdict(name, BUGS[name].starter, **NO_HURRY).slip == bug.slip


def test_a_mended_case_passes_and_the_symptoms_are_those_of_todays_code():
    assert verdict("bug_1", BUGS["bug_1"].answer, **NO_HURRY).result == "pass"
    recorded = json.loads(SYMPTOMS.read_text("utf-8"))["fingerprint"]
    assert recorded == forge_symptoms.fingerprint(), "run: python tests/forge_symptoms.py"
