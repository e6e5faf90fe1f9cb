"""The senses against the game itself, and compiled games against plain ones."""

import hashlib
import json

import numpy as np
import pytest

from engine.four_ghosts.scenes import place
from qengine.training.four_ghosts.pilot import SENSES_NAME
from qengine.worlds.four_ghosts import maze
from qengine.worlds.four_ghosts.batch import Batch
from qengine.worlds.four_ghosts.compiled import as_records
from qengine.worlds.four_ghosts.game import new_game, play_frame
from qengine.worlds.four_ghosts.maze import DOWN, LEFT, RIGHT, UP
from qengine.worlds.four_ghosts.moves import Rewards, is_finished, play_move
from qengine.worlds.four_ghosts.room_to_run import Room
from qengine.worlds.four_ghosts.routes import LANE, TILE_BEATS, routes
from qengine.worlds.four_ghosts.senses import SCALE, SENSE_NAMES, SENSES, sense, write_senses
from qengine.worlds.four_ghosts.snapshot import sensed_room, snapshot
from qengine.worlds.four_ghosts.state import BLINKY, PLAYING, ROAMING
from qengine.worlds.four_ghosts.threats import beats_per_frame, courses_of, frames_to_reversal, threat_map

REWARDS = Rewards(per_root_point=0.1, lost_life=-20.0, hunger=-0.6, gamma=0.5)


def named(game, move):
    return dict(zip(SENSE_NAMES, sense(game, routes())[0][move] * SCALE, strict=True))


def wander(seed, level, moves):
    """Positions from a game of random moves that never turn back."""
    game, rng = new_game(seed, level), np.random.default_rng(seed)
    for _ in range(moves):
        yield game
        around, back = maze.NEIGHBOUR[game.player.tile], maze.OPPOSITE[game.player.facing]
        ways = [way for way in range(4) if around[way] != maze.WALL and way != back]
        play_move(game, int(rng.choice(ways)), True, REWARDS)
        if is_finished(game):
            return


def careful_moves(senses, allowed):
    depth, dots = SENSE_NAMES.index("Likely room: depth"), SENSE_NAMES.index("Food: dot near")
    return np.where(allowed, 1.0 + senses[..., depth] + senses[..., dots], 0).argmax(axis=1)


def test_route_lengths_counted_by_hand():
    """From (11, 26) going right to (12, 23): the player can turn up at once, and a ghost must go round."""
    lane, goal = LANE[maze.TILE_AT[26][11]][RIGHT], maze.TILE_AT[23][12]
    assert routes().player_tiles[lane, goal] == 4
    assert routes().ghost_beats[lane, goal] == (10 + 3 + 3 + 3 + 9 + 3 + 3) * TILE_BEATS
    into_tunnel = LANE[maze.TILE_AT[17][5]][LEFT]
    assert routes().ghost_beats[into_tunnel, maze.TILE_AT[17][22]] == (1 + 10 * 2) * TILE_BEATS


@pytest.mark.parametrize(("level", "dots_left"), [(3, 244), (21, 244), (21, 50)])
def test_ghosts_turn_up_only_where_the_sure_threats_say(level, dots_left):
    """Played forward for real, a roaming ghost is within two beats of a time at which its tile was marked."""
    checked = 0
    for position in wander(level, level, 120):
        game = position.copy()
        game.dots_left = dots_left
        if frames_to_reversal(game) < 100 or game.fright_left:
            continue
        threats = threat_map(game, courses_of(game, routes()), routes(), game.player.facing, aimed=False)
        # A reversing ghost is in its next tile for one frame, which rounding to beats can lose.
        roaming = [ghost for ghost in game.ghosts if ghost.mode == ROAMING and not ghost.must_reverse]
        game.player.pause = 1000
        for frame in range(1, 60):
            play_frame(game, LEFT, False)
            if game.phase != PLAYING or game.elroy_suspended != position.elroy_suspended:
                break
            for ghost in roaming:
                assert int(threats[ghost.tile]) << 2 >> round(frame * beats_per_frame(game)) & 0b11111
                checked += 1
    assert checked > 2000


def test_a_ghost_blocks_the_way_head_on_but_can_be_followed():
    game = new_game(level=5)
    game.food[:] = maze.NOTHING
    place(game.player, 3, 32, RIGHT)
    place(game.ghosts[BLINKY], 7, 32, LEFT)
    assert named(game, RIGHT)["Sure room: junctions"] == 0 < named(game, LEFT)["Sure room: open ends"]
    assert (7, 32) not in sensed_room(game, RIGHT)["sure"]
    place(game.ghosts[BLINKY], 7, 32, RIGHT)
    assert (12, 32) in sensed_room(game, RIGHT)["sure"]
    assert sensed_room(game, DOWN) == {"sure": [], "likely": []}


def test_the_likely_room_uses_the_ghosts_target():
    """Blinky is scattering, so at the next fork he will turn away from the player."""
    game = new_game(level=5)
    place(game.player, 6, 15, UP)
    place(game.ghosts[BLINKY], 3, 8, RIGHT)
    rooms = sensed_room(game, UP)
    assert (6, 9) in rooms["likely"]
    assert (6, 9) not in rooms["sure"][:15]


def test_every_named_sense_is_written_and_sensing_changes_nothing():
    assert len(set(SENSE_NAMES)) == SENSES
    for game in wander(0, 1, 60):
        before = as_records([game]).tolist()
        senses, allowed = np.full((4, SENSES), -128, np.int8), np.zeros(4, bool)
        write_senses(game, routes(), Room(), True, senses, allowed)
        assert senses.min() > -128
        assert allowed.tolist() == [tile != maze.WALL for tile in maze.NEIGHBOUR[game.player.tile]]
        assert str(as_records([game]).tolist()) == str(before)
        assert json.loads(json.dumps(snapshot(game))) == snapshot(game)


def test_senses_know_nothing_of_the_dice():
    for game in wander(1, 2, 60):
        twin = game.copy()
        twin.luck, twin.fright_luck = 5, 7
        np.testing.assert_array_equal(sense(game, routes())[0], sense(twin, routes())[0])


def test_rewards_and_discounts():
    game = new_game()
    first = play_move(game, LEFT, False, REWARDS)
    assert first == (pytest.approx(0.1 * 10**0.5), 0.5, 10, 8)
    game.hungry_frames = 10 * 60 - 2
    assert play_move(game, RIGHT, False, REWARDS) == pytest.approx((-0.6 * 10 * 2 / 60, 0.5**0.25, 0, 2))
    game.dots_left = 1
    while game.level == 1:
        last = play_move(game, LEFT, False, REWARDS)
    assert last.discount > 0, "the next board is part of the future"
    assert (game.level, game.decision_due) == (2, True)
    place(game.ghosts[BLINKY], 13, 26, LEFT)
    assert play_move(game, LEFT, False, REWARDS) == (-20, 0, 0, 1)
    assert (game.lives, game.decision_due) == (2, True)


@pytest.mark.usefixtures("compiled_games")
@pytest.mark.slow
def test_compiled_games_equal_plain_ones():
    which, levels = np.arange(4), np.array([1, 2, 13, 21])
    plain, fast = (Batch(4, REWARDS, lambda _: (which + 2**40, levels), compile=on) for on in (False, True))
    view = plain.start(which)
    np.testing.assert_equal(fast.start(which), view)
    for _ in range(400):
        moves = careful_moves(view.senses, view.allowed)
        moved = plain.play(which, moves)
        np.testing.assert_equal(fast.play(which, moves), moved)
        view = moved.view
    assert (as_records(plain.games) == fast.games).all()
    assert plain.read("score", which).min() > 1000


@pytest.mark.usefixtures("compiled_games")
@pytest.mark.slow
def test_the_senses_are_still_those_that_saved_brains_were_trained_on():
    """If this fails on purpose, the senses need a new `SENSES_NAME` and the shipped brains need training."""
    which, digest = np.arange(24), hashlib.sha256()
    batch = Batch(len(which), REWARDS, lambda _: (which, which + 1))
    _, senses, allowed = batch.start(which)
    for _ in range(1000):
        _, senses, allowed = batch.play(which, careful_moves(senses, allowed)).view
        digest.update(senses.tobytes())
    assert (SENSES_NAME, digest.hexdigest()[:16]) == ("directions-1", "a2ac586f5a94678b")
