"""The library as a program meets it: pickles, slips in what it is handed, and a task of one's own."""

import copy
import pickle
from dataclasses import dataclass
from random import Random

import numpy as np
import pytest

from qengine import DQN, Agent, ArcadeRun, ArcadeSettings, Brain, InputError
from qengine.games import Moved, Results, View
from qengine.gym import GymRun
from qengine.learners.transitions import Transitions
from qengine.training.arcade.race import race_seed
from qengine.training.best import Best, train_and_validate
from qengine.training.exam import Exam
from qengine.training.run import TaskRun
from qengine.training.task import Task
from qengine.worlds.maze.rules import opening, play

QUICK = {"hidden": "8", "learn_after": 30, "batch": 4, "sync_every": 40}
GOOD = {
    "senses": [[1, 0]],
    "moves": [1],
    "rewards": [1],
    "next_senses": [[0, 1]],
    "over": [0],
    "cut_short": [0],
}


@pytest.mark.parametrize("twin", [lambda run: pickle.loads(pickle.dumps(run)), copy.deepcopy])
@pytest.mark.parametrize(
    "make",
    [
        lambda: ArcadeRun(ArcadeSettings.of(**QUICK, n_step=3)),
        lambda: ArcadeRun(ArcadeSettings.of(**QUICK, senses="screen", noisy=True, dueling=True)),
        lambda: GymRun("CartPole-v1", **QUICK),
    ],
)
def test_a_copy_goes_on_learning_exactly_as_the_original_does(make, twin):
    run = make()
    run.advance(101)
    other, before = twin(run), run.agent.learner.live.values(senses := run.agent.memory.stored.senses[:9])
    for each in (run, other):
        each.advance(150)
    np.testing.assert_array_equal(
        other.agent.learner.live.values(senses), run.agent.learner.live.values(senses)
    )
    assert not np.allclose(other.agent.learner.live.values(senses), before)


@pytest.mark.parametrize("prioritized", [False, True])
@pytest.mark.parametrize("n_step", [1, 3])
@pytest.mark.parametrize("seed", range(5))
def test_senses_of_any_mix_of_types_are_remembered_as_given(seed, n_step, prioritized):
    kinds = [[True, False], np.array([200, 1], np.uint8), [-3, 70_000], np.float16([0.5, 2]), [0.5, 0.25]]
    luck, agent = Random(seed), Agent.new(2, 2, n_step=n_step, prioritized=prioritized)
    moves = [(kinds[seed], kinds[seed])] + [luck.choices(kinds, k=2) for _ in range(20)]
    for senses, next_senses in moves:
        agent.observe([senses], [0], [0], [next_senses], over=[False], cut_short=[True])
    agent.close_windows()
    stored = agent.memory.stored.take(np.arange(len(moves)))
    np.testing.assert_array_equal(
        np.stack([stored.senses, stored.next_senses], axis=1), np.array(moves, float)
    )


SLIPS = {
    "senses": [
        [[np.nan, 0]],
        [[np.inf, 0]],
        [[1e300, 0]],
        [1, 0],
        [[1, 0, 0]],
        [[1, 0], [1]],
        [["1", "0"]],
        [],
        1,
    ],
    "next_senses": [[[0, np.nan]], [[0]], [[0, 1]] * 2, [None], [[[0, 1]]]],
    "moves": [[-1], [0.7], [2], [np.nan], 1, [[1]], [1, 1], ["up"]],
    "rewards": [[np.nan], [-np.inf], [1e9], 1, [[1]], [1, 1], [None], [1j]],
    "over": [[0.5], [np.nan], [{}], [True, True], ["False"]],
    "cut_short": [[2], [[False]], [{}]],
}


@pytest.mark.parametrize(("name", "slip"), [(name, each) for name in SLIPS for each in SLIPS[name]], ids=str)
def test_a_slip_is_named_and_leaves_no_trace(name, slip):
    agent, untouched = (Agent.new(2, 2, learn_after=0, n_step=2, hidden="4") for _ in range(2))
    for each in (agent, untouched):
        each.observe(**GOOD)
    with pytest.raises(InputError, match=f"^{name} must hold"):
        agent.observe(**GOOD | {name: slip})
    for choose in [agent.act, agent.best_moves] * (name == "senses"):
        with pytest.raises(InputError, match=r"^senses must hold"):
            choose(slip)
    for each in (agent, untouched):
        each.observe(**GOOD)
    assert (agent.steps, len(agent.memory)) == (2, 1)
    np.testing.assert_array_equal(agent.learner.live.parameters, untouched.learner.live.parameters)


def test_the_number_of_games_can_change_unless_their_moves_are_waiting():
    two = {name: value * 2 for name, value in GOOD.items()} | {"moves": [1.0, 0.0]}
    plain, joining = Agent.new(2, 2), Agent.new(2, 2, n_step=3)
    for agent in (plain, joining):
        agent.observe(**GOOD)
    plain.observe(**two)
    assert plain.memory.stored.move[:3].tolist() == [1, 1, 0]
    with pytest.raises(InputError, match=r"\(1, 2\), not \(2, 2\)"):
        joining.observe(**two)


@pytest.mark.parametrize("method", [DQN.assess, DQN.learn])
@pytest.mark.parametrize(
    "slip",
    [{"move": -1}, {"move": 2}, {"move": 0.7}, {"senses": [1]}, {"senses": [np.nan, 0]}, {"reward": np.nan}],
)
def test_the_update_alone_refuses_the_same_slips(method, slip):
    learner = Agent.new(2, 2).learner
    before = learner.live.parameters.copy()
    good = {"senses": [1, 0], "move": 1, "reward": 1, "discount": 0.9, "next_senses": [0, 1]}
    with pytest.raises(InputError, match=next(iter(slip))):
        method(learner, Transitions.one(**good | slip))
    np.testing.assert_array_equal(learner.live.parameters, before)


def test_other_slips_are_named():
    maze = ArcadeSettings().layout
    with pytest.raises(InputError, match="a move must be"):
        play(maze, opening(maze), -1)
    with pytest.raises(InputError, match="inputs and moves"):
        Agent.new(0, 2)


class Doors:
    """One choice of three doors, which pay 0, 1 and 5. The last is never allowed."""

    def __init__(self, count):
        self.scores = np.zeros(count)

    def __len__(self):
        return len(self.scores)

    def start(self, which):
        return View(which, np.ones((len(which), 1)), np.tile([True, True, False], (len(which), 1)))

    def play(self, which, moves):
        self.scores[which] = np.array([0, 1, 5])[moves]
        return Moved(self.scores[which], np.zeros(len(which)), np.ones(len(which), bool), self.start(which))

    def results(self, which):
        return Results(self.scores[which], self.scores[which] > 0)


@dataclass(frozen=True)
class DoorsTask(Task):
    GAME = "doors"
    time_limit = 1

    @property
    def architecture(self):
        return self.network_for(inputs=1, moves=3)

    def practice_games(self, steps):
        return Doors(self.games)

    def exam_games(self, seeds):
        return Doors(len(seeds))


DOORS = DoorsTask.of(**QUICK, games=4, learning_rate=0.02, update_every=2)


def test_one_subclass_gives_a_new_game_runs_exams_masks_files_and_races(tmp_path):
    run, best = TaskRun(DOORS), Best(tmp_path / "doors.npz")
    assert [exam.mean_score for exam in train_and_validate(run, 400, best)] == [1]
    assert {game.score for game in run.practice} == {0, 1}
    brain = Brain.load(best.out, "doors")
    resumed = TaskRun(DoorsTask.of_brain(brain), brain)
    assert (resumed.steps, resumed.games_played, resumed.settings) == (400, 400, DOORS)
    assert resumed.exams[-1][-2:] == pytest.approx((1, 1), abs=0.05)
    assert list(race_seed(DOORS, 1, 400))[-1].score == 1


def test_a_task_forgets_only_the_memories_that_a_change_outdates():
    run = TaskRun(DOORS)
    run.advance(40)
    run.change(DOORS.changed(games=2, epsilon=0.5))
    run.advance(2)
    assert len(run.agent.memory) == 42
    run.change(run.settings.changed(gamma=0.5))
    assert len(run.agent.memory) == 0


def test_the_last_of_the_best_is_kept_whatever_its_network_does_next(tmp_path):
    best, brain = Best(tmp_path / "best.npz"), DOORS.new_brain()
    for number, score in enumerate([-3, 7, 7, 5]):
        brain.network.parameters[:] = number
        best.offer(brain, Exam(np.array([score]), np.zeros(1)))
    for kept in (best.brain, Brain.load(best.out)):
        assert (kept.network.parameters[0], kept.record["validation"]["mean_score"]) == (2, 7)


def test_a_sure_pass_is_kept_over_a_luckier_score(tmp_path):
    best, brain = Best(tmp_path / "best.npz"), DOORS.new_brain()
    for scores in ([-4, 5], [0, 0], [-4, 6]):
        best.offer(brain, Exam(np.array(scores), np.zeros(2)), mark=0)
    assert best.brain.record["validation"]["mean_score"] == 0
