from collections import Counter
from random import Random

import numpy as np
import pytest

from qengine.errors import InputError
from qengine.training.arcade.exams import random_player
from qengine.training.arcade.settings import ArcadeSettings
from qengine.training.exam import take_exam
from qengine.worlds.maze.layout import DOWN, LEFT, PRESETS, RIGHT, UP, read_maze, tidy_maze
from qengine.worlds.maze.rules import SCORING, Game, Position, Rewards, opening, play
from qengine.worlds.maze.senses import make_senses

CLASSIC = read_maze("classic")
CORRIDOR = read_maze("P.....G")
ROWS = ["#####", "#P._#", "#.#G#", "#####"]


def at(row, column):
    return CLASSIC.square_at[row, column]


def test_the_classic_maze_has_29_squares_and_27_pellets():
    assert (CLASSIC.size, len(opening(CLASSIC).pellet_squares)) == (29, 27)
    assert CLASSIC.distance[CLASSIC.player_start][CLASSIC.ghost_start] == 6


@pytest.mark.parametrize(
    ("ghost", "pellets", "move", "player", "points", "over"),
    [
        (6, [4], RIGHT, 2, -1, False),
        (6, [4], UP, 1, -1, False),
        (6, [2, 4], RIGHT, 2, 9, False),
        (6, [2], RIGHT, 2, 209, True),
        (2, [4], RIGHT, 2, -301, True),
        (3, [4], RIGHT, 2, -301, True),
        (2, [4], DOWN, 1, -301, True),
        (2, [2], RIGHT, 2, -291, True),
        (3, [2], RIGHT, 2, -291, True),
    ],
    ids=[
        "a plain move",
        "into a wall",
        "a pellet",
        "the last pellet",
        "into the ghost, with no swapping places",
        "the ghost steps on the player",
        "caught standing still",
        "the last pellet under the ghost",
        "caught just after the last pellet",
    ],
)
def test_points(ghost, pellets, move, player, points, over):
    step = play(CORRIDOR, Position.of(1, ghost, pellets, came_from=min(ghost + 1, 6)), move)
    assert (step.after.player, SCORING.points(step), step.over) == (player, points, over)
    assert sum(SCORING.parts(step).values()) == points
    assert SCORING.reward(step) == pytest.approx(points / 100)
    assert step.cleared == (points == 209)


def test_the_ghost_turns_back_only_in_a_dead_end():
    assert play(CORRIDOR, Position.of(0, 4, [1], came_from=3), UP).after.ghost == 5
    assert play(CORRIDOR, Position.of(0, 6, [1], came_from=5), UP).after.ghost == 5


def test_the_predictable_ghost_breaks_ties_up_down_left_right():
    assert play(CLASSIC, Position.of(at(1, 1), at(3, 3), [5]), UP).after.ghost == at(2, 3)
    assert play(CLASSIC, opening(CLASSIC), DOWN).after.ghost == at(1, 3)


@pytest.mark.parametrize("aggression", [0, 0.75, 1])
def test_the_ghost_chases_as_often_as_its_aggression_says(aggression):
    luck, position = Random(0), Position.of(at(3, 7), at(3, 3), [0], came_from=at(3, 2))
    went = Counter(play(CLASSIC, position, RIGHT, luck, aggression).after.ghost for _ in range(6000))
    wander = (1 - aggression) / 3
    shares = [went[square] / 6000 for square in (at(3, 4), at(2, 3), at(4, 3), at(3, 2))]
    assert shares == pytest.approx([aggression + wander, wander, wander, 0], abs=0.02)


def test_the_150th_move_cuts_a_game_short_without_ending_it():
    game = Game(CLASSIC, 0)
    for _ in range(150):
        assert not game.ended
        game.position = opening(CLASSIC)
        game.play(DOWN)
    assert (game.cut_short, game.over, game.cleared, game.score) == (True, False, False, -150)


def test_rewards_change_what_is_learned_but_not_the_score():
    game = Game(CLASSIC, 0)
    assert Rewards(pellet_reward=500).reward(game.play(LEFT)) == pytest.approx(4.99)
    assert game.score == 9


@pytest.mark.slow
def test_random_play_has_the_known_mean():
    """−278.97 ± 0.03 points was measured on an independent implementation of the same rules."""
    exam = take_exam(random_player(), ArcadeSettings(), range(10_000))
    assert exam.summary()["standard_error"] < 0.25
    assert exam.mean_score == pytest.approx(-278.97, abs=3 * exam.summary()["standard_error"])


def test_board_senses_are_four_blocks():
    eyes = make_senses("board", CLASSIC)
    senses = eyes([Position.of(3, 7, [0, 28], came_from=6)])[0]
    assert (len(senses), senses.nonzero()[0].tolist()) == (116, [0, 28, 29 + 3, 58 + 7, 87 + 6])


def test_compass_senses_by_hand():
    eyes = make_senses("compass", CORRIDOR)
    facts = dict(zip(eyes.names(), eyes([Position.of(2, 4, [0], came_from=5)])[0], strict=True))
    expected = {
        "up": [1, 1 / 3, 0, 1 / 2, 0.2],
        "left": [0, 1 / 2, 0, 1 / 3, 0.3],
        "right": [0, 1 / 4, 1, 1, 0.1],
    }
    for move, numbers in expected.items():
        assert [facts[f"{move}: {fact}"] for fact in eyes.FACTS] == pytest.approx(numbers)
    assert facts["share of pellets left"] == pytest.approx(1 / 5)


def test_only_stacked_frames_show_where_the_ghost_is_heading():
    towards, away = (
        play(CORRIDOR, Position.of(0, ghost, [1], came_from), UP).after
        for ghost, came_from in ((5, 6), (3, 2))
    )
    one, four = make_senses("screen", CORRIDOR, 1), make_senses("screen", CORRIDOR, 4)
    assert np.array_equal(*one([towards, away]))
    assert not np.array_equal(*four([towards, away]))
    lit = {name for name, value in zip(four.names(), four([towards])[0], strict=True) if value}
    assert {"ghost at row 1, column 5, now", "ghost at row 1, column 6, 1 move ago"} <= lit


@pytest.mark.parametrize("name", ["board", "compass", "screen"])
@pytest.mark.parametrize("preset", PRESETS)
def test_senses_are_named_and_lie_between_0_and_1(name, preset):
    game, luck = Game(read_maze(preset), 0), Random(0)
    while not game.ended:
        game.play(luck.randrange(4))
    eyes = make_senses(name, game.maze)
    senses = eyes([step.after for step in game.steps])
    assert senses.shape == (len(game.steps), len(set(eyes.names())))
    assert 0 <= senses.min() < senses.max() <= 1


@pytest.mark.parametrize(
    "typed",
    [
        "\r\n".join(ROWS) + "\r\n\r\n",
        "\ufeff" + "\n".join(ROWS).lower(),
        "My maze\n\n" + "\n".join(f"   {row}  " for row in ROWS),
        "Made by Class 7, in May\nVersion: two\n```\n" + "\n".join(ROWS) + "\n```",
        "\n".join(ROWS).replace("_", " "),
        "\n".join(" ".join(row) for row in ROWS),
        *("\n".join(gap.join(row) for row in ROWS).replace("_", "") for gap in ",;\t"),
        "\n".join(",".join(f'"{mark}"' for mark in row) for row in ROWS),
    ],
)
def test_a_maze_as_people_type_it(typed):
    assert tidy_maze(typed) == "/".join(ROWS)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" \n", "empty"),
        ("P#.G", "player is walled in"),
        ("P.G#.", "row 1, column 5 is walled in"),
        ("..G", "one start for the player"),
        ("P.GG", "one start for the ghost"),
        ("P_G", "no pellets"),
        ("P.G/..", "row 2 is 2 squares long"),
        ("P.G/.7.", "row 2 holds “7”"),
        ("PG" + "." * 20, "too big"),
        ("P/G" + "/." * 20, "too big"),
        pytest.param("." * 1_000_000, "too big", id="enormous"),
        ("clasic", "no maze named"),
    ],
)
def test_a_bad_maze_is_refused_with_its_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        read_maze(typed)


def test_any_text_gives_a_playable_maze_or_a_clear_refusal():
    luck, outcomes = Random(0), Counter()
    for _ in range(3000):
        text = list(luck.choice(["\n".join(ROWS), PRESETS["loops"], "P.G", "P,.,G\n.,,#"]))
        for _ in range(luck.randint(1, 3)):
            place = luck.randrange(len(text) + 1)
            text[place : place + luck.randint(0, 1)] = luck.choice([*'##..__PGpg /\n\r,;\t"x7ß\0', ""])
        try:
            tidy = tidy_maze("".join(text))
        except InputError as error:
            assert "\n" not in str(error)
            outcomes["refused"] += 1
            continue
        assert tidy_maze(tidy) == tidy
        game = Game(read_maze(tidy), 0)
        step = game.play(luck.randrange(4))
        assert all(
            make_senses(name, game.maze)([step.after]).any() for name in ("board", "compass", "screen")
        )
        outcomes["read"] += 1
    assert min(outcomes["read"], outcomes["refused"]) > 100
