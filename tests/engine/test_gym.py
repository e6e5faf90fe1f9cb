import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import qengine
from qengine.errors import InputError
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


def test_mistakes_are_named():
    with pytest.raises(InputError, match="level must be"):
        gymnasium.make("QWorkshop/FourGhosts-v0", level=0)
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
