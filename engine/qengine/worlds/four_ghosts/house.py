"""When ghosts leave the house ("Home Sweet Home"): by their own dot counters, a shared one, or a timer."""

from qengine.worlds.four_ghosts.levels import SECOND
from qengine.worlds.four_ghosts.state import CLYDE, INKY, LEAVING, PINKY, WAITING, Game

NOBODY = -1
# For Blinky, Pinky, Inky and Clyde: on level 1, on level 2, and from then on.
OWN_LIMITS = [[0, 0, 30, 60], [0, 0, 0, 50], [0, 0, 0, 0]]
SHARED_LIMITS = [0, 7, 17, 32]


def next_to_leave(game: Game) -> int:
    for who in (PINKY, INKY, CLYDE):
        if game.ghosts[who].mode == WAITING:
            return who
    return NOBODY


def timer_limit(game: Game) -> int:
    return (4 if game.level < 5 else 3) * SECOND


def count_dot(game: Game) -> None:
    game.house_timer = 0
    if not game.sharing_counter:
        who = next_to_leave(game)
        if who != NOBODY:
            game.ghosts[who].dots_counted += 1
        return
    # The shared counter takes over after a lost life. It acts only on its exact numbers.
    game.shared_dots += 1
    for who in (PINKY, INKY, CLYDE):
        if game.ghosts[who].mode == WAITING and game.shared_dots == SHARED_LIMITS[who]:
            if who == CLYDE:
                game.sharing_counter = False
            else:
                release(game, who)


def run_house(game: Game) -> None:
    game.house_timer += 1
    timed_out = game.house_timer >= timer_limit(game)
    if timed_out:
        game.house_timer = 0
    who = next_to_leave(game)
    if who != NOBODY:
        limit = OWN_LIMITS[min(game.level, len(OWN_LIMITS)) - 1][who]
        if timed_out or (not game.sharing_counter and game.ghosts[who].dots_counted >= limit):
            release(game, who)


def release(game: Game, who: int) -> None:
    game.ghosts[who].mode = LEAVING
    if who == CLYDE:
        game.elroy_suspended = False
