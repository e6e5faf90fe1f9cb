"""The game's home in a background worker. It plays a little ahead of the screen, and can take that back.

The screen shows 60 pictures a second and says which one it has reached. The cabinet keeps the play behind
each picture that is still to come, so a pause or a push of the stick acts on the very moment on screen.
It works only to keep that short reel full, so a screen that stops drawing stops the game.
"""

import json
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from qengine.network.brain import Brain
from qengine.training.four_ghosts.pilot import GAME, Pilot
from qengine.worlds.four_ghosts.game import new_game
from qengine.worlds.four_ghosts.maze import DIRECTION_NAMES
from qengine.worlds.four_ghosts.state import CAUGHT
from qworkshop.stations.four_ghosts.pictures import picture
from qworkshop.stations.four_ghosts.play import Play
from qworkshop.stations.four_ghosts.report import Mode, Report, study
from qworkshop.stations.four_ghosts.settings import FourGhostsSettings

LONG_REEL = 30
SHORT_REEL = 4
"""Pictures ahead of the screen: few for a person, and flat out, where each takes a frame's time to play."""
FLAT_OUT_SECONDS = 1 / 60
REPORT_SECONDS = 0.25


class Shot(NamedTuple):
    number: int
    play: Play


class Cabinet:
    settings: FourGhostsSettings

    def __init__(self, post: Callable[[Report], None], clock: Callable[[], float] = time.monotonic) -> None:
        self._post, self._clock = post, clock
        self._tell: Callable[[str], object] = lambda text: None
        self._pilots: dict[str, Pilot] = {}
        self.reel: deque[Shot] = deque()
        """From the picture on screen to the latest one sent."""
        self.mode: Mode = "paused"
        self._goal: Callable[[Play], bool] = _never
        self._after_goal: Mode = "paused"
        self._last_turn = 0
        self._considered: int | None = None
        self._sent = self._seen = 0
        self._reported = 0.0
        self._calm = self._watched = self._resting = False

    @property
    def on_screen(self) -> Play:
        return self.reel[0].play

    # The page's commands.

    def load(self, brains: dict[str, bytes]) -> None:
        self._pilots = {name: Pilot(Brain.from_bytes(content, GAME)) for name, content in brains.items()}

    def open(self, settings: FourGhostsSettings, resume: bool = False) -> None:
        """Starts the game of a link, at its decision if it names one. `resume` plays on from there."""
        if settings.decision > 1 and not settings.person:
            self._seek(settings, lambda play: play.turn.number >= settings.decision, resume)
        else:
            self.begin(settings, resume or not (self._calm or settings.decision))

    def begin(self, settings: FourGhostsSettings, playing: bool) -> None:
        """A person's game waits for the first push of the stick."""
        self._cut(self._fresh(settings), "playing" if playing and not settings.person else "paused")

    def find_lost_life(self, settings: FourGhostsSettings) -> None:
        self._seek(settings, lambda play: play.game.phase == CAUGHT, False)

    def tune(self, settings: FourGhostsSettings) -> None:
        """Takes up settings that leave the game itself as it is."""
        self.settings, play = settings, self.on_screen
        if settings.person == play.person:
            self._cut(play, self.mode, self._goal)
        else:
            play.hand_over(settings.person)
            self._cut(play, "paused" if settings.person or play.over else "playing")

    def play(self) -> None:
        if not self.on_screen.over:
            self._cut(self.on_screen, "playing")

    def pause(self) -> None:
        self._cut(self.on_screen, "paused")

    def step(self) -> None:
        """On to the next decision. Presses that come faster than the moves add up."""
        if not self.on_screen.over:
            self._last_turn = (self._last_turn if self.mode == "stepping" else self.on_screen.turn.number) + 1
            self._cut(self.on_screen, "stepping", lambda play: play.turn.number >= self._last_turn)

    def consider(self, move: int) -> None:
        """Turns the overlay and the worked update to another open direction."""
        if self.mode == "paused" and self.on_screen.turn.decision.allowed[move]:
            self._considered = self.on_screen.stick = move
            self.pause()

    def rest(self, resting: bool) -> None:
        """While nobody can see the game, it stands still. A person's stays paused afterwards."""
        self._resting = resting
        if resting:
            self._cut(self.on_screen, "paused" if self.on_screen.person else self.mode, self._goal)

    # The screen's line.

    def connect(self, tell: Callable[[str], object]) -> None:
        self._tell = tell

    def hear(self, text: str) -> None:
        match json.loads(text):
            case {"seen": number}:
                self._seen = max(self._seen, number)
            case {"calm": calm}:
                self._calm, self._watched = calm, True
                if calm and self.mode == "playing":
                    self.pause()
            case {"stick": name} if self.on_screen.person:
                self._steer(DIRECTION_NAMES.index(name))
            case {"pause": _} if self.mode == "paused":
                self.play()
            case {"pause": _}:
                self.pause()

    def work(self) -> float | None:
        if self.mode == "paused" or self._resting or not self._watched:
            return None
        while len(self.reel) > 1 and self.reel[0].number < self._seen:
            self.reel.popleft()
        if self._stops(self.on_screen):
            self._arrive()
            return 0
        quiet = self.mode == "stepping" and not self.on_screen.over  # The last decision stays up meanwhile.
        if not quiet and self._clock() - self._reported >= REPORT_SECONDS:
            self._report()
        number, play = self.reel[-1]
        reel = SHORT_REEL if play.person or self._frames_a_picture() is None else LONG_REEL
        if number >= self._seen + reel or self._stops(play):
            return None
        self._send(Shot(number + 1, self._advanced(play)))
        return 0

    def _fresh(self, settings: FourGhostsSettings) -> Play:
        self.settings, self._considered = settings, None
        game = new_game(settings.seed, settings.level)
        return Play.start(self._pilots[settings.brain], game, settings.person)

    def _seek(self, settings: FourGhostsSettings, goal: Callable[[Play], bool], resume: bool) -> None:
        self._after_goal = "playing" if resume else "paused"
        self._cut(self._fresh(settings), "seeking", goal)

    def _steer(self, way: int) -> None:
        if self.mode != "playing":
            self.on_screen.stick = way
            self.play()
        elif way != self.on_screen.stick:
            # The pictures to come are played again, and replace those that the screen is holding.
            self.on_screen.stick = way
            self.reel = deque([self.reel[0]])

    def _frames_a_picture(self) -> int | None:
        """None is flat out."""
        if self.mode == "stepping":
            return 1
        return (
            None if self.mode == "seeking" or self.settings.speed == "flat-out" else int(self.settings.speed)
        )

    def _advanced(self, play: Play) -> Play:
        play, frames, deadline = play.copy(), self._frames_a_picture(), self._clock() + FLAT_OUT_SECONDS
        ticks = 0
        while True:
            play.tick()
            ticks += 1
            if play.over or self._goal(play) or (ticks == frames if frames else self._clock() >= deadline):
                return play

    def _stops(self, play: Play) -> bool:
        return self._goal(play) or (play.over and not play.wait)

    def _arrive(self) -> None:
        if self.on_screen.over:
            self._cut(self.on_screen, "paused", played_out=self.mode == "playing")
        else:
            self._cut(self.on_screen, self._after_goal if self.mode == "seeking" else "paused")

    def _cut(
        self, play: Play, mode: Mode, goal: Callable[[Play], bool] | None = None, played_out: bool = False
    ) -> None:
        """Drops the reel, and puts this play on screen at once."""
        self.mode, self._goal = mode, goal or _never
        if mode == "paused":
            play.settle()
        else:
            self._considered = None
        self.reel.clear()
        self._seen = self._sent + 1
        self._send(Shot(self._seen, play), cut=True)
        if mode != "stepping":
            self._report(played_out)

    def _move(self, play: Play) -> int:
        decision = play.turn.decision
        if play.person and decision.allowed[play.stick]:
            return play.stick
        return decision.move if self._considered is None else self._considered

    def _send(self, shot: Shot, cut: bool = False) -> None:
        self.reel.append(shot)
        self._sent = max(self._sent, shot.number)
        drawn = picture(shot.play, self.settings, self.mode, self._move(shot.play))
        self._tell(json.dumps({**drawn, "number": shot.number, "cut": cut}))

    def _report(self, played_out: bool = False) -> None:
        play, move = self.on_screen, self._move(self.on_screen)
        worked = study(play, move, self.settings.ahead == "trained") if self.mode == "paused" else None
        self._reported = self._clock()
        facts = (self.mode, play.over, play.unaided, play.turn, move, worked)
        self._post(Report(self.settings, play.game, *facts, played_out))


def _never(play: Play) -> bool:
    return False
