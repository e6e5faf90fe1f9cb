"""One test for each rule. Docstrings name its section in Jamey Pittman's The Pac-Man Dossier."""

from itertools import groupby, pairwise

import pytest

from qengine.worlds.four_ghosts import maze
from qengine.worlds.four_ghosts.game import eat, frighten, meet_ghosts, new_game, play_frame, run_clocks
from qengine.worlds.four_ghosts.ghosts import ghost_speed, look_ahead, move_ghost, signal_reversal
from qengine.worlds.four_ghosts.house import run_house
from qengine.worlds.four_ghosts.levels import level_table
from qengine.worlds.four_ghosts.maze import DOWN, LEFT, RIGHT, UP
from qengine.worlds.four_ghosts.player import move_player
from qengine.worlds.four_ghosts.snapshot import snapshot
from qengine.worlds.four_ghosts.state import (
    BLINKY,
    CAUGHT,
    CLEARED,
    CLYDE,
    EYES,
    INKY,
    LEAVING,
    OVER,
    PINKY,
    PLAYING,
    ROAMING,
    WAITING,
)
from qengine.worlds.four_ghosts.targets import target_of, way_towards

CHASE = 1


def tile(column, row):
    return maze.TILE_AT[row][column]


def place(actor, column, row, facing=LEFT, *, past_centre=0):
    actor.x = column * 8 + 3 + past_centre * maze.STEP_X[facing]
    actor.y = row * 8 + 4 + past_centre * maze.STEP_Y[facing]
    actor.tile, actor.facing = tile(column, row), facing
    if hasattr(actor, "plan"):
        actor.mode, actor.turn, actor.plan = ROAMING, facing, facing
    return actor


def walk(game, stick):
    """One frame of the player alone."""
    game.stick, before = stick, game.player.tile
    move_player(game)
    if game.player.tile != before:
        eat(game)


def eat_dots(game, count):
    """Eats dots without moving anyone, and gives the house its turn after each."""
    here = game.player.tile
    for dot in [index for index, food in enumerate(game.food) if food == maze.DOT][:count]:
        game.player.tile = dot
        eat(game)
        run_house(game)
    game.player.tile, game.player.pause = here, 0


def lose_life(game):
    place(game.ghosts[BLINKY], maze.COLUMN[game.player.tile], maze.ROW[game.player.tile])
    meet_ghosts(game)
    play_frame(game, LEFT, False)


def waiting(game):
    return [ghost.who for ghost in game.ghosts if ghost.mode == WAITING]


def tiles_of(game, ghost, frames):
    """The tiles that a ghost passes through while all else stands still."""
    path = []
    for _ in range(frames):
        move_ghost(game, ghost)
        path.append((ghost.x // 8, ghost.y // 8))
    return [spot for spot, _ in groupby(path)]


def test_the_board_has_244_dots_worth_2600_points():
    """The Basics."""
    game = new_game()
    assert (game.food == maze.DOT).sum() == 240
    assert (game.food == maze.ENERGIZER).sum() == 4
    for spot in game.food.nonzero()[0]:
        game.player.tile = spot
        eat(game)
    assert (game.score, game.dots_left) == (2600, 0)


def test_the_tunnel_joins_the_two_sides():
    """Areas To Exploit."""
    game = new_game()
    place(game.player, 0, 17)
    for _ in range(4):
        walk(game, LEFT)
    assert (game.player.x, game.player.tile) == (223, tile(27, 17))
    assert tiles_of(game, place(game.ghosts[PINKY], 27, 17, RIGHT), 30) == [(27, 17), (0, 17), (1, 17)]


@pytest.mark.parametrize(
    ("level", "frightened", "free", "eating"),
    [
        (1, False, 80, 71),
        (1, True, 90, 79),
        (2, False, 90, 79),
        (4, True, 95, 83),
        (5, False, 100, 87),
        (18, True, 100, 87),
        (20, False, 100, 87),
        (21, False, 90, 79),
        (200, False, 90, 79),
    ],
)
def test_measured_player_speeds(level, frightened, free, eating):
    """Table A.1. Its eating speeds aren't inputs: they follow from the one-frame pause."""
    for food, expected in ((maze.NOTHING, free), (maze.DOT, eating)):
        game = new_game(level=level)
        game.fright_left = int(frightened)
        frames = pixels = 0
        for _ in range(10):
            game.food[:] = food
            place(game.player, 1, 8, RIGHT)
            while game.player.x < 8 * 25 + 3:
                walk(game, RIGHT)
                frames += 1
            pixels += game.player.x - 11
        assert pixels / frames / 1.25 * 100 == pytest.approx(expected, abs=0.6)


@pytest.mark.parametrize(("food", "frames"), [(maze.DOT, 1), (maze.ENERGIZER, 3)])
def test_eating_pauses(food, frames):
    """Speed."""
    game = new_game()
    game.fright_left, game.level = 0, 21
    place(game.player, 3, 8, RIGHT, past_centre=4)
    game.food[tile(4, 8)] = food
    trail = []
    for _ in range(6):
        walk(game, RIGHT)
        trail.append(game.player.x)
    assert trail.count(32) == 1 + frames


def test_the_player_stops_at_a_wall_and_ignores_a_stick_that_points_at_one():
    """The Basics; What Tile Am I In?"""
    game = new_game()
    place(game.player, 5, 4)
    for _ in range(60):
        walk(game, UP)
    assert (game.player.x, game.player.y, game.player.facing) == (11, 36, LEFT)


@pytest.mark.parametrize(("facing", "past_centre"), [(RIGHT, -3), (RIGHT, 4), (LEFT, -4), (LEFT, 3)])
def test_cornering_moves_diagonally_to_the_centre_line(facing, past_centre):
    """Cornering: three pre-turn pixels and four post-turn from the left, and the reverse from the right."""
    game = new_game()
    game.food[:] = maze.NOTHING
    player = place(game.player, 6, 8, facing, past_centre=past_centre)
    assert maze.tile_at(player.x, player.y) == tile(6, 8)
    for frame in range(1, 7):
        walk(game, DOWN)
        assert (abs(player.x - 51), player.y) == (max(abs(past_centre) - frame, 0), 68 + frame)


def test_ghosts_turn_only_at_the_centre():
    """Cornering."""
    game = new_game()
    for _ in range(1000):
        move_ghost(game, blinky := game.ghosts[BLINKY])
        assert blinky.x % 8 == 3 or blinky.y % 8 == 4


@pytest.mark.parametrize(
    ("level", "normal", "frightened", "tunnel"), [(1, 75, 50, 40), (3, 85, 55, 45), (16, 95, 60, 50)]
)
def test_measured_ghost_speeds(level, normal, frightened, tunnel):
    """Speed; Areas To Exploit."""
    for column, row, blue, expected in [
        (7, 8, False, normal),
        (7, 8, True, frightened),
        (23, 17, True, tunnel),
    ]:
        game = new_game(level=level)
        ghost = place(game.ghosts[PINKY], column, row, RIGHT, past_centre=-3)
        ghost.frightened = blue
        for _ in range(8):
            move_ghost(game, ghost)
        assert (ghost.x - column * 8) * 80 + ghost.progress == 8 * expected
    assert ghost_speed(game, place(ghost, 22, 17)) == frightened


@pytest.mark.parametrize(
    ("facing", "pinky", "inky"),
    [(LEFT, (2, 8), (5, 12)), (RIGHT, (10, 8), (13, 12)), (DOWN, (6, 12), (9, 16)), (UP, (2, 4), (5, 8))],
)
def test_chase_targets_with_the_facing_up_overflow(facing, pinky, inky):
    """Meet The Ghosts: Blinky, Pinky and Inky."""
    game = new_game()
    game.wave = CHASE
    place(game.player, 6, 8, facing)
    place(game.ghosts[BLINKY], 3, 4)
    assert [target_of(game, ghost, facing) for ghost in game.ghosts[:3]] == [(6, 8), pinky, inky]


@pytest.mark.parametrize(("column", "target"), [(15, (6, 8)), (14, (6, 8)), (13, (0, 35))])
def test_clyde_gives_up_within_eight_tiles(column, target):
    """Meet The Ghosts: Clyde."""
    game = new_game()
    game.wave = CHASE
    place(game.player, 6, 8)
    assert target_of(game, place(game.ghosts[CLYDE], column, 8), LEFT) == target


def test_scattering_ghosts_circle_their_own_corners():
    """Fixed Target Tiles."""
    game = new_game()
    assert [target_of(game, ghost, LEFT) for ghost in game.ghosts] == [(25, 0), (2, 0), (27, 35), (0, 35)]
    lap = tiles_of(game, game.ghosts[BLINKY], 1000)[-18:]
    assert set(lap) == {(x, y) for x in range(21, 27) for y in range(4, 9) if x in (21, 26) or y in (4, 8)}


def test_a_ghost_decides_one_tile_ahead():
    """Looking Ahead: once it is next to the junction, moving the target changes nothing."""
    for switch_at, expected in [(8, (6, 9)), (7, (6, 7))]:
        game = new_game()
        game.wave = CHASE
        place(game.player, 6, 4)
        blinky = place(game.ghosts[BLINKY], 8, 8)
        while blinky.x // 8 > switch_at:
            move_ghost(game, blinky)
        place(game.player, 6, 20)
        assert expected in tiles_of(game, blinky, 30)


def test_ties_go_up_left_down_right():
    """Intersections."""
    crossing = tile(6, 8)
    assert way_towards(crossing, LEFT, (6, 8), False) == UP
    assert way_towards(crossing, DOWN, (6, 8), False) == LEFT
    assert way_towards(crossing, RIGHT, (7, 9), False) == DOWN


@pytest.mark.parametrize("spot", [(12, 14), (15, 14), (12, 26), (15, 26)])
def test_no_turning_up_unless_frightened(spot):
    """Areas To Exploit."""
    game = new_game()
    ghost = place(game.ghosts[PINKY], spot[0] + 1, spot[1])
    for ghost.frightened, ways in [(False, {LEFT}), (True, {LEFT, UP})]:
        plans = set()
        for _ in range(30):
            look_ahead(game, ghost)
            plans.add(ghost.plan)
        assert plans == ways


@pytest.mark.parametrize(
    ("level", "seconds"),
    [
        (1, [7, 20, 7, 20, 5, 20, 5]),
        (4, [7, 20, 7, 20, 5, 1033, 1 / 60]),
        (5, [5, 20, 5, 20, 5, 1037, 1 / 60]),
    ],
)
def test_waves_and_their_reversals(level, seconds):
    """Scatter, Chase, Repeat..."""
    game, reversals = new_game(level=level), [0]
    for frame in range(1, 70_000):
        run_clocks(game)
        if game.ghosts[BLINKY].must_reverse:
            game.ghosts[BLINKY].must_reverse = False
            reversals.append(frame)
    assert [(end - start) / 60 for start, end in pairwise(reversals)] == seconds
    assert not snapshot(game)["wave"]["scatter"]


def test_a_ghost_reverses_on_entering_its_next_tile():
    """Reversal Of Fortune."""
    game = new_game()
    ghost = place(game.ghosts[PINKY], 4, 8)
    signal_reversal(game)
    assert tiles_of(game, ghost, 16) == [(4, 8), (3, 8), (4, 8), (5, 8)]


def test_fright_pauses_the_waves_and_ends_without_a_reversal():
    """Scatter, Chase, Repeat...; Reversal Of Fortune."""
    game = new_game()
    frighten(game)
    blinky = game.ghosts[BLINKY]
    assert blinky.must_reverse
    blinky.must_reverse, white = False, []
    for _ in range(6 * 60):
        assert blinky.frightened
        white.append(snapshot(game)["fright"]["white"])
        run_clocks(game)
    assert (blinky.frightened, blinky.must_reverse, game.wave_frames) == (False, False, 0)
    assert sum(flash for flash, _ in groupby(white)) == 5


@pytest.mark.parametrize("level", [17, 19, 21, 255])
def test_late_energizers_only_reverse(level):
    """Frightening Behavior."""
    game = new_game(level=level)
    frighten(game)
    assert game.ghosts[BLINKY].must_reverse
    assert not any(ghost.frightened for ghost in game.ghosts)


def test_frightened_turns_repeat_on_every_life():
    """Frightening Behavior: the generator is reset, whatever the game's seed."""

    def wander(game):
        frighten(game)
        return tiles_of(game, game.ghosts[BLINKY], 1000)

    game = new_game(seed=1)
    first = wander(game)
    game.ghosts[BLINKY].frightened = False
    lose_life(game)
    assert first == wander(game) == wander(new_game(seed=2))
    assert len(set(first)) > 40


def test_ghosts_are_worth_200_400_800_1600_on_each_energizer():
    """The Basics."""
    game, scores = new_game(), [0]
    for _ in range(2):
        for ghost in game.ghosts:
            place(ghost, 6, 8)
        frighten(game)
        for ghost in game.ghosts:
            place(ghost, 13, 26)
            meet_ghosts(game)
            scores.append(game.score)
    assert [after - before for before, after in pairwise(scores)] == [200, 400, 800, 1600] * 2
    meet_ghosts(game)
    assert game.phase == PLAYING, "eyes are harmless"


def test_eyes_find_the_house_from_everywhere():
    """Fixed Target Tiles; Home Sweet Home: Blinky comes straight out again."""
    game = new_game()
    for start, around in enumerate(maze.NEIGHBOUR):
        for way in (way for way in range(4) if around[way] != maze.WALL):
            ghost = place(game.ghosts[start % 4], maze.COLUMN[start], maze.ROW[start], way)
            ghost.mode = EYES
            look_ahead(game, ghost)
            for _ in range(600):
                move_ghost(game, ghost)
                if ghost.mode in (WAITING, LEAVING):
                    break
            assert ghost.mode == (LEAVING if ghost.who == BLINKY else WAITING)
            assert (ghost.x, ghost.y // 8) == ([111, 111, 95, 127][ghost.who], 17)


def test_a_ghost_eaten_in_the_doorway_goes_back_in():
    """Our choice: the Dossier doesn't cover it."""
    game = new_game()
    place(game.ghosts[BLINKY], 6, 8)
    place(game.player, 13, 14)
    pinky = game.ghosts[PINKY]
    pinky.mode = LEAVING
    frighten(game)
    while pinky.tile != game.player.tile:
        move_ghost(game, pinky)
    meet_ghosts(game)
    tiles_of(game, pinky, 20)
    assert (game.score, pinky.mode, pinky.frightened) == (200, WAITING, False)


@pytest.mark.parametrize(("level", "inky", "clyde"), [(1, 30, 90), (2, 0, 50), (3, 0, 0)])
def test_own_dot_counters(level, inky, clyde):
    """Home Sweet Home. Only one counter runs at a time, so on level 1 Clyde's 60 follow Inky's 30."""
    game, left_at = new_game(level=level), {}
    for _ in range(3):
        run_house(game)
    for dots in range(100):
        left_at |= {who: left_at.get(who, dots) for who in (PINKY, INKY, CLYDE) if who not in waiting(game)}
        eat_dots(game, 1)
    assert left_at == {PINKY: 0, INKY: inky, CLYDE: clyde}


def test_the_shared_counter_after_a_lost_life():
    """Home Sweet Home: 7, 17 and 32."""
    game = new_game(level=3)
    lose_life(game)
    for dots, inside in [(6, 3), (1, 2), (9, 2), (1, 1), (14, 1), (1, 0)]:
        eat_dots(game, dots)
        assert len(waiting(game)) == inside
    assert not game.sharing_counter


def test_the_shared_counter_runs_on_if_clyde_is_out():
    """Home Sweet Home: the flaw that keeps ghosts inside for as long as dots are eaten."""
    game = new_game(level=3)
    lose_life(game)
    game.ghosts[CLYDE].mode = LEAVING
    eat_dots(game, 33)
    game.ghosts[PINKY].mode = WAITING
    eat_dots(game, 100)
    assert waiting(game) == [PINKY]


@pytest.mark.parametrize(("level", "seconds"), [(4, 4), (5, 3)])
def test_the_timer_frees_ghosts_when_no_dot_is_eaten(level, seconds):
    """Home Sweet Home."""
    game, inside = new_game(level=level), []
    lose_life(game)
    for _ in range(3 * seconds * 60):
        inside.append(len(waiting(game)))
        run_house(game)
    assert inside == [count for count in (3, 2, 1) for _ in range(seconds * 60)]
    assert waiting(game) == []


@pytest.mark.parametrize(("mode_changed", "column"), [(False, 12), (True, 14)])
def test_ghosts_leave_to_the_left_unless_the_mode_changed(mode_changed, column):
    """Home Sweet Home."""
    game = new_game()
    if mode_changed:
        signal_reversal(game)
    game.ghosts[PINKY].mode = LEAVING
    assert tiles_of(game, game.ghosts[PINKY], 70)[3:5] == [(13, 14), (column, 14)]


def test_cruise_elroy():
    """Meet The Ghosts: Blinky; Table A.1."""
    game = new_game()
    blinky = game.ghosts[BLINKY]
    for game.dots_left, speed in [(21, 75), (20, 80), (11, 80), (10, 85)]:
        assert ghost_speed(game, blinky) == speed
        assert target_of(game, blinky, LEFT) == ((25, 0) if speed == 75 else (13, 26))
    lose_life(game)
    while CLYDE in waiting(game):
        assert (ghost_speed(game, blinky), target_of(game, blinky, LEFT)) == (75, (25, 0))
        run_house(game)
    assert ghost_speed(game, blinky) == 85


def test_fruit_comes_after_70_and_170_dots_for_nine_to_ten_seconds():
    """The Basics."""
    stays = set()
    for seed in range(5):
        game, appeared = new_game(seed), []
        for dots in range(1, 241):
            eat_dots(game, 1)
            if game.fruit_left:
                appeared.append(dots)
                stays.add(game.fruit_left)
                game.fruit_left = 0
        assert appeared == [70, 170]
    assert 540 <= min(stays) < max(stays) <= 600


def test_fruit_points():
    """Table A.1."""
    points = [100, 300, 500, 500, 700, 700, 1000, 1000, 2000, 2000, 3000, 3000, 5000, 5000]
    for level, expected in enumerate(points, start=1):
        game = new_game(level=level)
        game.fruit_left, game.player.tile = 1, tile(13, 20)
        eat(game)
        eat(game)
        assert game.score == expected
    assert level_table(255).fruit_points == 5000


@pytest.mark.parametrize(("past_centre", "phase"), [(3, PLAYING), (0, CAUGHT)])
def test_swapping_tiles_in_one_frame_is_no_collision(past_centre, phase):
    """Just Passing Through."""
    game = new_game(level=5)
    game.food[:] = maze.NOTHING
    place(game.player, 3, 8, RIGHT, past_centre=4)
    place(game.ghosts[BLINKY], 4, 8, LEFT, past_centre=past_centre)
    play_frame(game, RIGHT, False)
    assert game.phase == phase


def test_three_lives_and_one_more_at_10000_points():
    """The Basics. The numbers are the arcade's usual settings."""
    game = new_game()
    game.score = 9_980
    for lives in (3, 4, 4):
        eat_dots(game, 1)
        assert game.lives == lives
    for _ in range(3):
        lose_life(game)
        assert (game.phase, game.dots_left, game.player.x, game.wave_frames) == (PLAYING, 241, 111, 0)
    lose_life(game)
    assert game.phase == OVER


@pytest.mark.parametrize(("level", "then"), [(1, (PLAYING, 2, 244)), (255, (OVER, 255, 0))])
def test_the_last_dot_starts_the_next_level(level, then):
    """The Basics. Level 256 can't be finished (chapter 5), so the game ends before it."""
    game = new_game(level=level)
    game.dots_left = 1
    while game.phase == PLAYING:
        play_frame(game, LEFT, False)
    assert game.phase in (CLEARED, OVER)
    play_frame(game, LEFT, False)
    assert (game.phase, game.level, game.dots_left) == then


def test_the_sticky_stick_stays_put_a_quarter_of_the_time():
    """Our choice, after the sticky actions of the Arcade Learning Environment."""
    stuck = 0
    for seed in range(2000):
        game = new_game(seed)
        play_frame(game, RIGHT, True)
        stuck += game.stick == LEFT
    assert stuck == pytest.approx(500, abs=60)
