"""The DQN update and the agent's schedule, against worked examples and mistakes that others have shipped."""

import json
from pathlib import Path

import numpy as np
import pytest

from qengine.errors import InputError
from qengine.learners.agent import Agent
from qengine.learners.dqn import DQN, Diverged, soft_update
from qengine.learners.dqn_settings import DQNSettings, tidy_sizes
from qengine.learners.prioritized import PrioritizedMemory
from qengine.learners.transitions import Transitions
from qengine.network.architecture import Architecture
from qengine.network.network import Network
from qengine.network.optimisers import SGD

WORKED = json.loads((Path(__file__).parents[1] / "cases/worked_examples.json").read_text("utf-8"))
HERE, THERE = [1.0, 0.0], [0.0, 1.0]


def table(here, there):
    """A network with no hidden layer and one-hot senses, so that its weights are its values."""
    network = Network(Architecture(2, len(there), ()), dtype=np.float64)
    network.layers[0].weights[:] = [np.broadcast_to(here, len(there)), there]
    return network


def observe(agent, reward=1.0, over=False, cut_short=False, games=1):
    step = (HERE, 0, reward, THERE, over, cut_short)
    return agent.observe(*([part] * games for part in step))


@pytest.mark.parametrize("case", WORKED["targets"], ids=lambda case: case["case"])
def test_worked_targets(case):
    learner = DQN(table(0, case["frozen_next"]), double="live_next" in case)
    learner.live = table(case.get("guess", 0), case.get("live_next", -np.array(case["frozen_next"])))
    discount = 0 if case["ended"] else case["gamma"]
    update = learner.assess(Transitions.one(HERE, 0, case["reward"], discount, THERE))
    assert update.target == pytest.approx([case["target"]])
    assert update.td_error == pytest.approx([case.get("td_error", case["target"])])


@pytest.mark.parametrize("case", WORKED["soft_update"])
def test_worked_soft_updates(case):
    frozen = np.array([case["frozen"]], float)
    soft_update(frozen, np.array([case["live"]], float), case["tau"])
    assert frozen == pytest.approx([case["frozen_after"]])


@pytest.mark.parametrize("case", WORKED["n_step"])
def test_worked_n_step_return(case):
    settings = DQNSettings(n_step=len(case["rewards"]), gamma=case["gamma"])
    agent = Agent(table(0, [case["value_after"]]), settings)
    for reward in case["rewards"]:
        observe(agent, reward)
    assert first_target(agent) == pytest.approx(case["n_step_return"])


def first_target(agent):
    return agent.learner.assess(agent.memory.stored.take(np.array([0]))).target[0]


@pytest.mark.parametrize(("ending", "target"), [("cut_short", 10), ("over", 1)])
def test_a_time_limit_is_not_game_over(ending, target):
    agent = Agent(table(0, [10, 3]), DQNSettings(gamma=0.9, n_step=1))
    observe(agent, **{ending: True})
    assert first_target(agent) == pytest.approx(target)


@pytest.mark.parametrize(("ending", "target"), [("cut_short", 4), ("over", 2)])
def test_an_n_step_window_stops_at_the_end_of_its_game(ending, target):
    agent = Agent(table(-50, [8, 3]), DQNSettings(gamma=0.5, n_step=3))
    observe(agent, 1)
    observe(agent, 2, **{ending: True})
    agent.observe([HERE], [0], [100], [HERE], [False], [False])
    assert first_target(agent) == pytest.approx(target)


def test_syncs_fall_due_between_updates():
    settings = DQNSettings(update_every=10, sync="hard", sync_every=501, learn_after=0)
    agent = Agent(table(0, [0, 0]), settings)
    for _ in range(500):
        observe(agent)
    assert (agent.updates, agent.syncs) == (50, 0)
    assert not agent.learner.frozen.parameters.any()
    observe(agent)
    assert agent.syncs == 1
    np.testing.assert_array_equal(agent.learner.frozen.parameters, agent.learner.live.parameters)


def test_the_schedule_counts_moves_across_all_games():
    agent = Agent(table(0, [0, 0]), DQNSettings(update_every=3, sync="hard", sync_every=5, learn_after=0))
    for _ in range(10):
        observe(agent, games=8)
    assert (agent.steps, agent.updates, agent.syncs) == (80, 26, 16)


def test_a_soft_sync_follows_each_update():
    agent = Agent(table(0, [0, 0]), DQNSettings(sync="soft", tau=0.25, learn_after=0, update_every=1))
    observe(agent)
    assert agent.learner.live.parameters.any()
    np.testing.assert_allclose(agent.learner.frozen.parameters, 0.25 * agent.learner.live.parameters)


def test_without_replay_each_move_is_learned_from_once():
    agent = Agent(table(0, [0, 0]), DQNSettings(replay=False, learn_after=0, update_every=4, n_step=1))
    learned = []
    for rewards in np.arange(24.0).reshape(4, 6):
        for update in agent.observe([HERE] * 6, [0] * 6, rewards, [THERE] * 6, [False] * 6, [False] * 6):
            learned += update.reward.tolist()
    assert learned == list(range(24))


def test_without_the_frozen_copy_the_live_network_looks_ahead():
    learner = DQN(table(0, [1, 2]), use_frozen=False)
    learner.live.layers[0].weights[1] = [7, 3]
    assert learner.next_value(np.array([THERE])) == pytest.approx([7])


@pytest.mark.parametrize("switches", [{}, {"double": False}, {"use_frozen": False}])
def test_a_masked_move_never_supplies_the_next_value(switches):
    batch = Transitions.one(HERE, 0, 0, 0.9, THERE, [False, True])
    assert DQN(table(0, [9, 2]), **switches).assess(batch).target == pytest.approx([1.8])


def test_importance_weighs_each_loss_before_the_mean():
    learner = DQN(table([1, 3], [0, 0]), SGD(0.1), loss="squared")
    batch = Transitions(np.array([HERE] * 2), np.arange(2), np.zeros(2), np.zeros(2), np.array([THERE] * 2))
    assert learner.learn(batch, np.array([1, 0.5])).loss.mean() == pytest.approx(2.75)
    assert learner.live.layers[0].weights[0] == pytest.approx([1 - 0.1 * 1, 3 - 0.1 * 1.5])


@pytest.mark.parametrize("use_frozen", [True, False])
def test_only_the_chosen_guess_moves_and_never_the_target(use_frozen):
    learner = DQN(table([1, 1], [5, 2]), SGD(0.1), loss="squared", use_frozen=use_frozen)
    learner.learn(Transitions.one(HERE, 1, 1, 0.5, THERE))
    np.testing.assert_allclose(learner.live.layers[0].weights, [[1, 1.5], [5, 2]])


def test_double_dqn_means_the_same_in_the_design_with_one_output():
    rng, shape = np.random.default_rng(0), Architecture(3, 4, (8,), "state-move")
    learner, senses = DQN(Network(shape, rng)), rng.normal(size=(20, 3))
    learner.frozen = Network(shape, rng)
    expected = learner.frozen.values(senses)[np.arange(20), learner.live.values(senses).argmax(axis=1)]
    np.testing.assert_allclose(learner.next_value(senses), expected, rtol=1e-5)


@pytest.mark.parametrize(("reward", "error"), [(1e7, Diverged), (np.inf, InputError), (np.nan, InputError)])
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_nonsense_is_never_learned(reward, error):
    learner = DQN(table(0, [0, 0]))
    with pytest.raises(error):
        learner.learn(Transitions.one(HERE, 0, reward, 0.9, THERE))
    assert not learner.live.parameters.any()


@pytest.mark.parametrize(
    "family",
    [
        {},
        {"frozen": False},
        {"double": False, "loss": "squared"},
        {"sync": "soft", "tau": 0.1},
        {"dueling": True},
        {"prioritized": True},
        {"noisy": True},
        {"design": "state-move"},
    ],
    ids=str,
)
def test_each_of_the_family_finds_the_exact_values_of_a_corridor(family):
    """Three squares. Right from the last one pays 1 and ends the game; left from the first stays put."""
    recipe = {"gamma": 0.5, "hidden": "16", "learning_rate": 0.01, "final_rate": 0.02, "settle_steps": 2400}
    agent = Agent.new(3, 2, **recipe, epsilon=1, learn_after=50, sync_every=60, update_every=6, **family)
    squares, eyes = np.arange(6) % 3, np.eye(3)
    for _ in range(500):
        moves = agent.act(eyes[squares])
        after = np.maximum(squares + 2 * moves - 1, 0)
        won = after == 3
        agent.observe(eyes[squares], moves, won * 1.0, eyes[after % 3], won, np.zeros(6, bool))
        squares = after % 3
    exact = [[0.125, 0.25], [0.125, 0.5], [0.25, 1]]
    np.testing.assert_allclose(agent.learner.live.values(eyes), exact, atol=0.04)


def test_switches_that_are_off_leave_nothing_behind():
    agent = Agent.new(2, 2, hidden="4", noisy=False, dueling=False, prioritized=False, n_step=1)
    observe(agent)
    assert [type(layer).__name__ for layer in agent.learner.live.layers] == ["Dense", "ReLU", "Dense"]
    assert not isinstance(agent.memory, PrioritizedMemory)
    assert not agent.windows.recent


def test_switching_mid_run_keeps_every_memory():
    agent = Agent.new(2, 2, n_step=3, gamma=0)
    for reward in range(10):
        observe(agent, reward)
    for change in ({"n_step": 1}, {"prioritized": True}, {"memory": 10}, {"prioritized": False}):
        agent.change(agent.settings.changed(**change))
        assert agent.memory.stored.reward[agent.memory.newest(99)].tolist() == list(range(10))


def test_exploration_and_the_learning_rate_slide_and_then_rest():
    settings = DQNSettings(epsilon=0.1, explore_steps=100, learning_rate=1, final_rate=0.2, settle_steps=100)
    assert [settings.epsilon_at(step) for step in (0, 50, 100, 999)] == pytest.approx([1, 0.55, 0.1, 0.1])
    assert [settings.learning_rate_at(step) for step in (0, 50, 999)] == pytest.approx([1, 0.6, 0.2])
    assert settings.changed(explore_steps=0).epsilon_at(0) == 0.1


@pytest.mark.parametrize("typed", ["64-32", "64, 32", "64x32", "[64 32]", " (64, 32,) ", "64 × 32"])
def test_layer_sizes_as_people_type_them(typed):
    assert tidy_sizes(typed) == "64-32"
