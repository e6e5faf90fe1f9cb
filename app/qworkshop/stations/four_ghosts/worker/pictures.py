"""A moment of play as the plain data that `paint.js` draws. Places are in tiles, from the screen's corner."""

from functools import lru_cache
from typing import Any

from qengine.worlds.four_ghosts.maze import DIRECTION_NAMES
from qengine.worlds.four_ghosts.snapshot import sensed_room, snapshot
from qengine.worlds.four_ghosts.state import CAUGHT, CLEARED, PLAYING
from qworkshop.stations.four_ghosts.model.play import ENDING_FRAMES, GAME_OVER_FRAMES, Play, Turn
from qworkshop.stations.four_ghosts.model.reports import Mode
from qworkshop.stations.four_ghosts.screen.art import MOUTHS, centre, sprite_of
from qworkshop.stations.four_ghosts.settings import FourGhostsSettings

CHEWING_PIXELS = 2
"""The mouth changes shape this often, so it stops when the player does."""
DIGITS = bytes.maketrans(b"\0\1\2", b"012")


def picture(play: Play, settings: FourGhostsSettings, mode: Mode) -> dict[str, Any]:
    seen, game = snapshot(play.game), play.game
    player, alive = seen["player"], game.phase == PLAYING and not play.over
    chewing = (player["x"] + player["y"]) // CHEWING_PIXELS % len(MOUTHS) if mode != "paused" else 0
    prize = play.prize if play.prize and alive and game.frames < play.prize.until else None
    advising = alive and (play.person or mode == "paused" or settings.senses)
    return {
        "frames": game.frames,
        "food": game.food.tobytes().translate(DIGITS).decode(),
        "player": {
            "at": centre(player),
            "facing": player["facing"],
            "sprite": f"player-{chewing}",
            "size": _size(play),
        },
        "ghosts": [
            _ghost(ghost, seen["fright"]["white"], settings.targets and alive) for ghost in seen["ghosts"]
        ],
        "fruit": seen["fruit"]["name"] if seen["fruit"]["left"] else None,
        "advice": DIRECTION_NAMES[play.turn.decision.move] if advising else None,
        "rooms": _rooms(play.turn, play.move) if settings.senses and alive else [],
        "prize": prize and {"at": centre(prize._asdict()), "text": f"+{prize.points:,}"},
        "caption": _caption(play, mode, settings.speed == "1"),
    }


def _ghost(ghost: dict[str, Any], white: bool, with_target: bool) -> dict[str, Any]:
    target = [tiles + 0.5 for tiles in ghost["target"]] if with_target and ghost["target"] else None
    return {
        "at": centre(ghost),
        "name": ghost["name"],
        "facing": ghost["facing"],
        "sprite": sprite_of(ghost, white),
        "target": target,
    }


def _size(play: Play) -> float:
    """A caught player shrinks away."""
    if play.game.phase == CAUGHT:
        return play.wait / ENDING_FRAMES
    if play.over and not play.game.lives:
        return max(1 - (GAME_OVER_FRAMES - play.wait) / ENDING_FRAMES, 0)
    return 1


@lru_cache(maxsize=1)
def _rooms(turn: Turn, move: int) -> list[list[tuple[int, int]]]:
    return list(sensed_room(turn.game, move).values())


def _caption(play: Play, mode: Mode, slow_enough: bool) -> str:
    if play.over:
        return "Stopped: no dot for too long" if play.game.lives and play.game.dots_left else "Game over"
    if mode == "paused":
        return "Steer to play" if play.person else ""
    if mode == "seeking" or (mode == "playing" and not slow_enough):
        return ""
    if play.game.phase != PLAYING:
        return f"Level {play.game.level} cleared" if play.game.phase == CLEARED else "Caught"
    return "Get ready" if play.wait else ""
