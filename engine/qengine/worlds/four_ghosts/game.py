"""A game, one frame at a time: the clocks tick, the player moves and eats, the ghosts move, and they meet."""

from qengine.worlds.four_ghosts.chance import below, first_random, next_random
from qengine.worlds.four_ghosts.ghosts import is_eaten, move_ghost, signal_reversal, start_roaming
from qengine.worlds.four_ghosts.house import count_dot, run_house
from qengine.worlds.four_ghosts.levels import ENDLESS_WAVE, LAST_LEVEL, SECOND, level_table, wave_lengths
from qengine.worlds.four_ghosts.maze import (
    ALL_DOTS,
    DOOR_Y,
    DOT,
    FRUIT_TILE,
    FULL_BOARD,
    LEFT,
    NOTHING,
    PLAYER_X,
    PLAYER_Y,
    SEAT_X,
    SEAT_Y,
    UP,
    tile_at,
)
from qengine.worlds.four_ghosts.player import EATING_PAUSE, move_player
from qengine.worlds.four_ghosts.state import (
    ATE_DOT,
    ATE_ENERGIZER,
    ATE_FRUIT,
    ATE_GHOST,
    BLINKY,
    CAUGHT,
    CLEARED,
    CLEARED_BOARD,
    ENTERING,
    EYES,
    LOST_LIFE,
    OVER,
    PLAYING,
    ROAMING,
    WAITING,
    WON_LIFE,
    Game,
)

# "The Basics"
DOT_POINTS, ENERGIZER_POINTS, FIRST_GHOST_POINTS = 10, 50, 200
FRUIT_AFTER_DOTS = (70, 170)
LIVES = 3
EXTRA_LIFE_SCORE = 10_000

STICKY_PERCENT = 25
FRIGHT_SEED = 1980


def new_game(seed: int = 0, level: int = 1) -> Game:
    game = Game()
    start_game(game, seed, level)
    return game


def start_game(game: Game, seed: int, level: int) -> None:
    game.luck = first_random(seed)
    game.lives = LIVES
    game.score = game.frames = game.boards_cleared = game.events = 0
    start_level(game, level)


def start_level(game: Game, level: int) -> None:
    game.level = level
    game.food[:] = FULL_BOARD
    game.dots_left = ALL_DOTS
    for ghost in game.ghosts:
        ghost.dots_counted = 0
    take_places(game, False)


def take_places(game: Game, after_lost_life: bool) -> None:
    game.phase = PLAYING
    game.decision_due = True
    game.wave = game.wave_frames = game.fright_left = game.ghosts_eaten = game.fruit_left = 0
    game.shared_dots = game.house_timer = game.hungry_frames = 0
    game.sharing_counter = game.elroy_suspended = after_lost_life
    game.fright_luck = first_random(FRIGHT_SEED)

    player = game.player
    player.x, player.y, player.tile = PLAYER_X, PLAYER_Y, tile_at(PLAYER_X, PLAYER_Y)
    player.facing = game.stick = LEFT
    player.progress = player.pause = 0
    for who, ghost in enumerate(game.ghosts):
        ghost.who, ghost.mode, ghost.progress = who, WAITING, 0
        ghost.x, ghost.y = SEAT_X[who], DOOR_Y if who == BLINKY else SEAT_Y
        ghost.tile = tile_at(ghost.x, ghost.y)
        ghost.facing = ghost.turn = ghost.plan = UP
        ghost.frightened = ghost.must_reverse = False
    start_roaming(game, game.ghosts[BLINKY])


def play_frame(game: Game, stick: int, sticky: bool) -> None:
    """A sixtieth of a second. A sticky stick sometimes stays where it was, so no pattern can be learnt."""
    game.events = 0
    game.decision_due = False
    if game.phase == CAUGHT:
        take_places(game, True)
    elif game.phase == CLEARED:
        start_level(game, game.level + 1)
    elif game.phase == PLAYING:
        if not sticky or roll(game, 100) >= STICKY_PERCENT:
            game.stick = stick
        run_clocks(game)
        tile = game.player.tile
        move_player(game)
        if game.player.tile != tile:
            eat(game)
        if game.dots_left == 0:
            clear_board(game)
            return
        run_house(game)
        for ghost in game.ghosts:
            move_ghost(game, ghost)
        meet_ghosts(game)
        game.decision_due = game.phase == PLAYING and game.player.tile != tile


def roll(game: Game, limit: int) -> int:
    game.luck = next_random(game.luck)
    return below(game.luck, limit)


def run_clocks(game: Game) -> None:
    game.frames += 1
    game.hungry_frames += 1
    game.fruit_left = max(game.fruit_left - 1, 0)
    if game.fright_left:
        # The wave clock waits, and the ghosts don't reverse when the fright ends.
        game.fright_left -= 1
        if game.fright_left == 0:
            for ghost in game.ghosts:
                ghost.frightened = False
        return
    game.wave_frames += 1
    if game.wave < ENDLESS_WAVE and game.wave_frames >= wave_lengths(game.level)[game.wave]:
        game.wave += 1
        game.wave_frames = 0
        signal_reversal(game)


def eat(game: Game) -> None:
    tile = game.player.tile
    if tile == FRUIT_TILE and game.fruit_left:
        game.fruit_left = 0
        award(game, level_table(game.level).fruit_points, ATE_FRUIT)
    food = game.food[tile]
    if food == NOTHING:
        return
    game.food[tile] = NOTHING
    game.dots_left -= 1
    game.hungry_frames = 0
    game.player.pause = EATING_PAUSE[food]
    count_dot(game)
    if ALL_DOTS - game.dots_left in FRUIT_AFTER_DOTS:
        game.fruit_left = 9 * SECOND + roll(game, SECOND + 1)
    if food == DOT:
        award(game, DOT_POINTS, ATE_DOT)
    else:
        award(game, ENERGIZER_POINTS, ATE_ENERGIZER)
        frighten(game)


def frighten(game: Game) -> None:
    """On the late levels with no fright time, ghosts still reverse ("Frightening Behavior")."""
    signal_reversal(game)
    game.fright_left = level_table(game.level).fright_seconds * SECOND
    game.ghosts_eaten = 0
    for ghost in game.ghosts:
        ghost.frightened = game.fright_left > 0 and not is_eaten(ghost)


def meet_ghosts(game: Game) -> None:
    """Only sharing a tile counts, so two who swap tiles in one frame miss ("Just Passing Through")."""
    for ghost in game.ghosts:
        if ghost.tile != game.player.tile or is_eaten(ghost):
            continue
        if not ghost.frightened:
            game.lives -= 1
            game.events |= LOST_LIFE
            game.phase = CAUGHT if game.lives else OVER
            return
        award(game, FIRST_GHOST_POINTS << game.ghosts_eaten, ATE_GHOST)
        game.ghosts_eaten += 1
        # A ghost that is still in the doorway goes straight back in.
        ghost.mode = EYES if ghost.mode == ROAMING else ENTERING
        ghost.frightened = ghost.must_reverse = False


def clear_board(game: Game) -> None:
    game.boards_cleared += 1
    game.events |= CLEARED_BOARD
    game.phase = CLEARED if game.level < LAST_LEVEL else OVER


def award(game: Game, points: int, event: int) -> None:
    if game.score < EXTRA_LIFE_SCORE <= game.score + points:
        game.lives += 1
        game.events |= WON_LIFE
    game.score += points
    game.events |= event
