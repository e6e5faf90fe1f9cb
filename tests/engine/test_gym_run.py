"""Our DQN on Gymnasium's tasks, and on those that people write."""

import threading
from dataclasses import replace
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers import TimeLimit, TransformAction

import qengine
from own_tasks import Doors, Oven
from qengine import ArcadeRun, Brain, InputError
from qengine.gym import CLASSIC, GymRun
from qengine.network.network import Architecture, Network

BARE = {"games": 1, "rescale": False, "exam_every": 0}


@pytest.mark.slow
def test_the_dqn_takes_discrete_observations_and_moves_that_start_anywhere():
    def corridor():
        env = gymnasium.make("QWorkshop/Grid-v0", world="H.S...G", moves="left-right", step_reward=-1)
        return TransformAction(env, lambda move: move - 5, gymnasium.spaces.Discrete(2, start=5))

    run = GymRun(corridor)
    run.advance(4000)
    assert (run.steps, run.examine(games=2)) == (4000, 7)


def test_an_exam_ends_even_if_the_task_never_does():
    run = GymRun(lambda: qengine.gym.GridEnv("S#G", step_reward=-1), exam_every=0)
    assert run.examine(games=1, most_moves=25) == -25


def test_a_task_that_is_already_made_learns_as_its_name_does_and_exams_leave_it_alone():
    made, named = (GymRun(task, learn_after=50) for task in (gymnasium.make("CartPole-v1"), "CartPole-v1"))
    for _ in range(4):
        made.advance(30)
        made.examine(games=1)
    named.advance(120)
    np.testing.assert_array_equal(made.agent.learner.live.parameters, named.agent.learner.live.parameters)
    assert made.agent.updates == 5


class Scripted(gymnasium.Env):
    """Gives one odd answer, to its third step."""

    action_space = gymnasium.spaces.Discrete(2)

    def __init__(self, odd, space=None, usual=(0, 0)):
        self.odd, self.usual, self.steps = odd, usual, 0
        self.observation_space = space or gymnasium.spaces.Box(0, 1, (2,), int)

    def reset(self, *, seed=None, options=None):
        return self.usual, {}

    def step(self, action):
        self.steps += 1
        return self.odd if self.steps == 3 else (self.usual, 1, False, False, {})


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        (Scripted(((0, 0), 1, False, {})), "four values"),
        (TimeLimit(Scripted(((0, 0), 1, False, {})), 9), "four values"),
        (Scripted(((0, np.nan), 1, False, False, {})), "observations must hold finite"),
        (Scripted(((0, 0, 0), 1, False, False, {})), "row of 2 numbers"),
        (Scripted(((0, 0), np.nan, False, False, {})), "rewards must hold finite"),
        (Scripted(((0, 0), None, False, False, {})), "rewards must hold a number"),
        *(
            (Scripted((odd, 1, False, False, {}), gymnasium.spaces.Discrete(3), 0), "not in")
            for odd in (-1, 3, 0.5)
        ),
    ],
)
def test_a_tasks_slip_is_named_and_never_stored(task, cause):
    run = GymRun(task, **BARE, n_step=2)
    with pytest.raises(InputError, match=cause):
        run.advance(5)
    assert (run.steps, len(run.agent.memory)) == (2, 2)
    run.advance(2)
    assert run.steps == 4


def test_fractions_survive_a_space_that_was_declared_whole():
    run = GymRun(Scripted(((0.5, 0.25), 1, False, False, {})), **BARE, n_step=1)
    run.advance(3)
    assert run.agent.memory.stored.next_senses[2].tolist() == [0.5, 0.25]


@pytest.mark.parametrize("reset", [lambda: (0, 0), lambda seed=None: np.zeros(2)])
def test_an_old_reset_is_named(reset):
    task = Scripted(None)
    task.reset = reset
    with pytest.raises(InputError, match="reset must take a seed"):
        GymRun(task)


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        ("Cartpole-v1", "Did you mean"),
        ("Pendulum-v1", "discrete moves"),
        (object, "has no reset"),
        (Scripted(threading.Lock()), "pass a function"),
        (lambda only=Oven(): only, "a new task each time"),  # noqa: B008
        (Scripted(None, gymnasium.spaces.Box(0, 1, (100_000,)), np.zeros(100_000)), "10,000 memories fit"),
    ],
)
def test_an_unusable_task_is_named(task, cause):
    with pytest.raises(InputError, match=cause):
        GymRun(task, rescale=False)


def test_the_classic_recipe_repeats_a_run_of_the_first_release():
    recipe = {"gamma": 0.99, "n_step": 5, "loss": "squared", "update_every": 4, "sync_every": 250}
    run = GymRun("CartPole-v1", seed=2, **CLASSIC | recipe | {"explore_steps": 5000})
    run.advance(1200)
    assert np.abs(run.network.parameters).sum() == pytest.approx(756.8573, rel=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize(("zero", "unit"), [(280, 1), (0, 1e-5), (-1e6, 300)])
def test_senses_in_any_units_are_learned_at_the_defaults(zero, unit):
    run = GymRun(lambda: Oven(zero, unit), seed=101, exam_every=0)
    run.advance(12_000)
    assert run.examine(games=30) == pytest.approx(Oven.best_score(range(30)), abs=1)


@pytest.mark.parametrize("design", ["state", "state-move"])
def test_a_rescaling_network_is_a_plain_one_on_rescaled_senses(design):
    shape, rng = Architecture(2, 3, (4,), design), np.random.default_rng(0)
    plain, rescaling = Network(shape, rng), Network(replace(shape, centres=(330, 0), spreads=(50, 0.01)))
    rescaling.parameters[:] = plain.parameters
    senses, moves, slopes = rng.uniform(-1, 1, (5, 2)), rng.integers(3, size=5), rng.normal(size=5)
    raw = senses * (50, 0.01) + (330, 0)
    np.testing.assert_allclose(rescaling.value_of(raw, moves), plain.value_of(senses, moves), atol=1e-5)
    np.testing.assert_allclose(rescaling.backward(slopes), plain.backward(slopes), atol=1e-5)


@pytest.mark.parametrize(
    "damage",
    [{"spreads": (0,)}, {"spreads": ()}, {"centres": ("1",)}, {"centres": (1, 2)}, {"centres": (10**400,)}],
)
def test_a_file_with_damaged_scaling_is_refused(damage):
    brain = GymRun(Oven, exam_every=0).brain()
    brain.network.architecture.__dict__.update(damage)
    with pytest.raises(InputError, match="don't fit"):
        Brain.from_bytes(brain.to_bytes())


def test_a_forbidden_move_is_never_made_or_valued():
    run = GymRun(Doors, learn_after=50, explore_steps=500, sync_every=50, learning_rate=0.02, gamma=0.5)
    run.advance(1200)
    assert run.examine() == 2
    seen, info = Doors().reset()
    assert run.best_move(seen, info) == 1
    with pytest.raises(InputError, match="needs the info"):
        run.best_move(seen)
    assert run.network.values(np.float32([[1, 0]]))[0, :2] == pytest.approx([0.5, 1.5], abs=0.3)
    with pytest.raises(PermissionError):
        GymRun(Doors, masks=False).advance(100)


def test_taxi_never_pays_for_a_wrong_pick_up():
    run = GymRun("Taxi-v4" if "Taxi-v4" in gymnasium.registry else "Taxi-v3", n_step=1, exam_every=0)
    run.advance(800)
    assert run.agent.memory.stored.reward[:800].min() == -1


def test_a_saved_run_resumes_with_its_record_settings_and_scaling(tmp_path):
    run = GymRun("CartPole-v1", seed=3, hidden="8", exam_every=400)
    run.advance(1200)
    run.brain().save(tmp_path / "pole.npz")
    resumed = GymRun.resume(Brain.load(tmp_path / "pole.npz"), epsilon=0.2, exam_every=400)
    assert resumed.settings.write() == run.settings.write() | {"epsilon": "0.2"}
    assert (resumed.examine(), resumed.games_played) == (run.examine(), run.games_played)
    resumed.advance(400)
    assert [exam.step for exam in resumed.exams] == [0, 400, 800, 1200, 1600]
    assert resumed.exams[:4] == run.exams


def test_a_brain_plays_only_what_fits_it():
    brain = GymRun(Oven).brain()
    assert GymRun.resume(brain, Oven).steps == 0
    for attempt, cause in [
        (lambda: GymRun.resume(brain), "“Oven”, so that task must be given"),
        (lambda: GymRun.resume(brain, "CartPole-v1"), "1 senses and 3 moves, but “CartPole-v1” has 4 and 2"),
        (lambda: GymRun.resume(brain, Oven, hidden="8"), "other settings"),
        (lambda: GymRun.resume(ArcadeRun(exam_every=0).brain()), "plays “arcade”"),
        (
            lambda: Brain.from_bytes(brain.to_bytes(), "arcade"),
            "plays the Gymnasium task “Oven”, not “arcade”",
        ),
    ]:
        with pytest.raises(InputError, match=cause):
            attempt()


def test_a_brain_file_cannot_have_a_module_imported(tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("open('ran', 'w').close()")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    brain, name = GymRun(Oven).brain(), "planted:CartPole-v1"
    brain = replace(brain, senses=name, settings=brain.settings | {"task": name})
    with pytest.raises(InputError, match="must be given"):
        GymRun.resume(brain)
    GymRun.resume(brain, Oven).advance(8)
    assert not Path("ran").exists()


@pytest.mark.slow
def test_with_no_hidden_layer_one_hot_senses_learn_the_exact_values():
    def corridor():
        return gymnasium.make("QWorkshop/Grid-v0", world="S..G", moves="left-right", goal_reward=1)

    run = GymRun(
        corridor, hidden="none", gamma=0.5, n_step=1, learning_rate=0.02, sync_every=100, exam_every=0
    )
    run.advance(4000)
    assert run.network.parameters.size == 4 * 2 + 2
    exact = [[0.125, 0.25], [0.125, 0.5], [0.25, 1]]
    np.testing.assert_allclose(run.network.values(np.eye(4)[:3]), exact, atol=0.01)
    assert GymRun.resume(Brain.from_bytes(run.brain().to_bytes()), corridor).examine() == 1
