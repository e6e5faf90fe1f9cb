import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers import TimeLimit, TransformAction

import qengine
from qengine.errors import InputError
from qengine.gym import GymRun
from qengine.training.arcade.exams import exam_game
from qengine.training.arcade.settings import ArcadeSettings
from qengine.training.four_ghosts.pilot import Pilot
from qengine.worlds.four_ghosts.game import new_game
from qengine.worlds.four_ghosts.moves import play_move
from qengine.worlds.four_ghosts.senses import SCALE
from qworkshop.paths import static_dir


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Maze", {}),
        ("Maze", {"senses": "compass", "maze": "city", "aggression": 0.2}),
        ("Maze", {"senses": "screen", "frames": 2}),
        ("Grid", {}),
        ("Grid", {"world": "frozen-lake"}),
        ("Grid", {"world": "random-walk"}),
        ("Grid", {"world": "S..\n.#G", "slip": 0.2}),
        ("FourGhosts", {"level": 5}),
    ],
    ids=str,
)
def test_each_world_passes_the_checker_and_plays_to_its_end(name, options):
    env = gymnasium.make(f"QWorkshop/{name}-v0", render_mode="rgb_array", **options)
    check_env(env.unwrapped)
    env.reset(seed=0)
    env.action_space.seed(0)
    first = env.render()
    assert first.dtype == np.uint8 and first.shape[2] == 3
    over = cut_short = False
    while not over and not cut_short:
        seen, _, over, cut_short, _ = env.step(env.action_space.sample())
        assert seen in env.observation_space
    assert over
    assert env.render().shape == first.shape and (env.render() != first).any()


@pytest.mark.slow
def test_standing_at_a_wall_where_no_ghost_comes_is_cut_short():
    env = gymnasium.make("QWorkshop/FourGhosts-v0")
    env.reset(seed=8)
    env.action_space.seed(8)
    endings = [env.step(env.action_space.sample())[2:4] for _ in range(28)]
    assert endings == [(False, False)] * 27 + [(False, True)]


def test_a_maze_seed_is_that_game_of_the_exam():
    env, game = gymnasium.make("QWorkshop/Maze-v0"), exam_game(ArcadeSettings(), 7)
    env.reset(seed=7)
    total = 0
    while not game.ended:
        game.play(move := len(game.steps) // 3 % 4)
        _, reward, over, _, info = env.step(move)
        total += reward
        assert over == game.over
    assert info["score"] == game.score == pytest.approx(100 * total)


def test_the_cliff_edge_costs_13():
    env = gymnasium.make("QWorkshop/Grid-v0", world="cliff")
    env.reset(seed=0)
    steps = [env.step(move) for move in [0, *[3] * 11, 1]]
    assert (sum(step[1] for step in steps), steps[-1][2]) == (-13, True)


def test_four_ghosts_shows_what_its_brain_sees_and_pays_the_score():
    pilot = Pilot(qengine.Brain.load(static_dir() / "brains/four-ghosts-early.npz"))
    env, game, total = gymnasium.make("QWorkshop/FourGhosts-v0"), new_game(3), 0
    seen, info = env.reset(seed=3)
    for _ in range(30):
        decision = pilot.decide(game)
        np.testing.assert_array_equal(seen, decision.senses * SCALE)
        np.testing.assert_array_equal(info["action_mask"], decision.allowed)
        play_move(game, decision.move, True, pilot.recipe.rewards)
        seen, reward, _, _, info = env.step(decision.move)
        total += reward
    assert total == game.score > 0


@pytest.mark.slow
def test_the_dqn_takes_discrete_observations_and_moves_that_start_anywhere():
    def corridor():
        env = gymnasium.make("QWorkshop/Grid-v0", world="H.S...G", moves="left-right", step_reward=-1)
        return TransformAction(env, lambda move: move - 5, gymnasium.spaces.Discrete(2, start=5))

    run = GymRun(corridor, hidden="16", learning_rate=0.01, learn_after=50, sync_every=50, explore_steps=500)
    run.advance(1200)
    assert (run.steps, run.examine(games=2)) == (1200, 7)


def test_an_exam_ends_even_if_the_task_never_does():
    run = GymRun(lambda: qengine.gym.GridEnv("S#G", step_reward=-1))
    assert run.examine(games=1, most_moves=25) == -25


def test_a_task_that_is_already_made_learns_as_its_name_does_and_exams_leave_it_alone():
    made, named = (GymRun(task, learn_after=50) for task in (gymnasium.make("CartPole-v1"), "CartPole-v1"))
    for _ in range(4):
        made.advance(30)
        made.examine(games=1)
    named.advance(120)
    np.testing.assert_array_equal(made.agent.learner.live.parameters, named.agent.learner.live.parameters)
    assert made.agent.updates == 71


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
    run = GymRun(task, n_step=2)
    with pytest.raises(InputError, match=cause):
        run.advance(5)
    assert (run.steps, len(run.agent.memory)) == (2, 2)
    run.advance(3)
    assert run.steps == 5


def test_fractions_survive_a_space_that_was_declared_whole():
    run = GymRun(Scripted(((0.5, 0.25), 1, False, False, {})))
    run.advance(3)
    assert run.agent.memory.stored.next_senses[2].tolist() == [0.5, 0.25]


@pytest.mark.parametrize("reset", [lambda: (0, 0), lambda seed=None: np.zeros(2)])
def test_an_old_reset_is_named(reset):
    task = Scripted(None)
    task.reset = reset
    with pytest.raises(InputError, match="reset must take a seed"):
        GymRun(task)


def test_mistakes_are_named():
    with pytest.raises(InputError, match="Did you mean"):
        GymRun("Cartpole-v1")
    with pytest.raises(InputError, match="level must be"):
        gymnasium.make("QWorkshop/FourGhosts-v0", level=0)
    with pytest.raises(InputError, match="discrete moves"):
        GymRun("Pendulum-v1")
    with pytest.raises(InputError, match="senses must be one of"):
        gymnasium.make("QWorkshop/Maze-v0", senses="smell")
    with pytest.raises(InputError, match="not a move"):
        qengine.gym.GridEnv().step(-1)


def test_the_top_level_names_exist_and_load_nothing_until_used():
    assert all(getattr(qengine, name).__name__ == name for name in qengine.__all__)
    assert not hasattr(qengine, "nothing")
    code = (
        "import sys, qengine; print([name for name in sys.modules if name.startswith(('qengine.', 'numpy'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
