"""The textbook against worked examples and finite differences, and a whole DQN run against the engine's."""

import json
from pathlib import Path

import gymnasium
import numpy as np
import pytest

from qengine.learners.agent import Agent
from qengine.learners.dqn_settings import DQNSettings
from qengine.network.architecture import Architecture
from qengine.network.network import Network
from qengine.returns import lambda_returns
from qengine.textbook import dqn, network, returns, tables, targets
from qengine.textbook.replay import ReplayMemory

WORKED = json.loads((Path(__file__).parents[1] / "cases/worked_examples.json").read_text("utf-8"))


@pytest.mark.parametrize("case", WORKED["targets"], ids=lambda case: case["case"])
def test_worked_targets(case):
    reward, frozen, over = (np.array([case[key]]) for key in ("reward", "frozen_next", "ended"))
    live = np.array([case.get("live_next", case["frozen_next"])])
    found = targets.double_dqn_targets(reward, live, frozen, over, ~over, case["gamma"])
    assert found == pytest.approx([case["target"]])
    if "live_next" not in case:
        assert targets.dqn_targets(reward, frozen, over, ~over, case["gamma"]) == pytest.approx(found)


@pytest.mark.parametrize("terminated", [False, True])
@pytest.mark.parametrize("lam", [0, 0.3, 1])
def test_the_lambda_return_is_the_engines(lam, terminated):
    rewards, values = np.random.default_rng(0).normal(size=(2, 6))
    expected = lambda_returns(rewards, np.array([0.9] * 5 + [0 if terminated else 0.9]), values, lam)[0]
    assert returns.lambda_return(rewards, values, terminated, 0.9, lam) == pytest.approx(expected)


def test_backpropagation_matches_finite_differences():
    rng = np.random.default_rng(0)
    weights = network.new_weights(3, 5, 2, rng)
    x, moves, aims = rng.normal(size=(7, 3)), rng.integers(2, size=7), rng.normal(size=7)

    def loss():
        return np.mean((network.forward(weights, x)[np.arange(7), moves] - aims) ** 2) / 2

    for array, slopes in zip(weights, network.gradient(weights, x, moves, aims), strict=True):
        assert slopes == pytest.approx(network.finite_differences(loss, array), abs=1e-7)


@pytest.mark.slow
def test_q_learning_takes_the_cliffs_edge_and_sarsa_keeps_away():
    """Sutton and Barto, example 6.6. The edge is worth −13 from the start."""
    env, starts = gymnasium.make("qengine.gym:QWorkshop/Grid-v0", world="cliff"), []
    env.reset(seed=0)
    for game in (tables.q_learning_game, tables.sarsa_game):
        Q, rng = np.zeros((48, 4)), np.random.default_rng(0)
        for _ in range(300):
            game(env, Q, 0.1, 0.5, 1, rng)
        starts.append(Q[36].max())
    assert starts[0] == pytest.approx(-13, abs=0.01)
    assert starts[1] < -16


def flat(weights):
    return np.concatenate([array.ravel() for array in weights])


@pytest.mark.slow
def test_a_whole_dqn_run_is_the_engines_at_every_step(monkeypatch):
    """The engine is given the textbook's first weights and its luck, and must work out all the rest."""
    steps, gamma, moves, draws, networks = 1200, 0.875, [], [], []

    class Watched(gymnasium.Wrapper):
        def reset(self, **options):
            self.seen, info = self.env.reset(**options)
            return self.seen, info

        def step(self, move):
            seen, reward, over, cut_short, _ = result = self.env.step(move)
            moves.append((self.seen, move, reward, seen, over, cut_short))
            self.seen = seen
            return result

    class Memory(ReplayMemory):
        def sample(self, n, rng):
            batch = super().sample(n, rng)
            slots = {id(item): slot for slot, item in enumerate(self.items)}
            draws.append(np.array([slots[id(item)] for item in batch]))
            return batch

    def soft_update(frozen, live, tau):
        frozen = targets.soft_update(frozen, live, tau)
        networks.append((flat(live), flat(frozen)))
        return frozen

    for name, value in {"MEMORY": 300, "ReplayMemory": Memory, "soft_update": soft_update}.items():
        monkeypatch.setattr(dqn, name, value)
    dqn.train(Watched(gymnasium.make("CartPole-v1", max_episode_steps=14)), steps, gamma, seed=5)
    assert {move[4:] for move in moves} >= {(False, False), (True, False), (False, True)}

    # The engine's squared loss has no ½. Adam doesn't notice slopes twice as large, if its ε is too.
    monkeypatch.setattr("qengine.network.tricks.EPSILON", 2e-8)
    live = Network(Architecture(4, 2, (dqn.HIDDEN,)), dtype=np.float64)
    live.parameters[:] = flat(network.new_weights(4, dqn.HIDDEN, 2, np.random.default_rng(5)))
    learning = {
        "gamma": gamma,
        "loss": "squared",
        "learning_rate": dqn.RATE,
        "final_rate": 0,
        "settle_steps": steps,
    }
    schedule = {"batch": dqn.BATCH, "learn_after": dqn.BATCH, "update_every": dqn.LEARN_EVERY, "memory": 300}
    agent = Agent(live, DQNSettings(sync="soft", tau=dqn.TAU, double=True, n_step=1, **learning, **schedule))
    agent.memory.draw = lambda count, rng: (draws.pop(0), None)
    for move in moves:
        for _ in agent.observe(*([part] for part in move)):
            expected_live, expected_frozen = networks.pop(0)
            np.testing.assert_allclose(agent.learner.live.parameters, expected_live, atol=1e-9)
            np.testing.assert_allclose(agent.learner.frozen.parameters, expected_frozen, atol=1e-9)
    assert agent.updates > 250
    assert not networks
