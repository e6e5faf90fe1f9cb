"""The game's home in a background worker. It plays a little ahead of the screen, and can take that back.

The screen shows 60 pictures a second and says which one it has reached. The runner keeps the play behind
each picture that is still to come, so a pause or a push of the stick acts on the very moment on screen.
It works only to keep that short reel full, so a screen that stops drawing stops the game.
"""

import json
import math
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from qengine.network.brain import Brain
from qengine.training.four_ghosts.pilot import GAME, Pilot
from qengine.worlds.four_ghosts.game import new_game
from qengine.worlds.four_ghosts.maze import DIRECTION_NAMES
from qworkshop.stations.four_ghosts.model.play import NO_GOAL, Goal, Play
from qworkshop.stations.four_ghosts.model.reports import GameReport, Mode, Start, study
from qworkshop.stations.four_ghosts.model.shortcut import read_shortcut
from qworkshop.stations.four_ghosts.settings import OWN, FourGhostsSettings
from qworkshop.stations.four_ghosts.worker.pictures import picture

LINE = "four-ghosts"
LONG_REEL = 30
SHORT_REEL = 4
"""Pictures ahead of the screen: few for a person, and flat out, where each takes a frame's time to play."""
FLAT_OUT_SECONDS = 1 / 60
REPORT_SECONDS = 0.25
SKIP = 500
"""How many known moves are made between reports."""


class Shot(NamedTuple):
    number: int
    play: Play


class GameRunner:
    """Give it a game, by `take_up`, before connecting the screen."""

    settings: FourGhostsSettings

    def __init__(
        self,
        post: Callable[[GameReport], None],
        brains: dict[str, bytes],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._post, self._clock = post, clock
        self._pilots = {name: Pilot(Brain.from_bytes(content, GAME)) for name, content in brains.items()}
        self._tell: Callable[[str], object] = lambda text: None
        self.reel: deque[Shot] = deque()
        """From the picture on screen to the latest one sent."""
        self.mode: Mode = "paused"
        self._goal = NO_GOAL
        self._known_moves = b""
        """From the start of this game, so that a replay needn't decide them again."""
        self._order = self._sent = self._seen = 0
        self._reported = 0.0
        self._reduced_motion: bool | None = None
        """None until the screen has said."""
        self._autoplaying = self._resting = self._taken_in_a_pause = False

    @property
    def on_screen(self) -> Play:
        return self.reel[0].play

    # The page's commands.

    def take_up(self, order: int, settings: FourGhostsSettings, course: Start | GameReport) -> None:
        """Starts a game, or carries on from a report. A person's game waits for a push of the stick."""
        pilot, place = self._pilots[settings.brain], course.place
        same = self.reel and settings.game == self.settings.game and self.on_screen.unaided
        made = self.on_screen.turn.earlier if same and not settings.own else b""
        self._known_moves = max(read_shortcut(settings.game, place.moves), made, key=len)
        self._order, self.settings, self._autoplaying = order, settings, False
        if isinstance(course, GameReport):
            waits = course.mode != "seeking" and (course.person or settings.person)
            self._cut(course.play(pilot), "paused" if waits else course.mode, course.goal)
        elif course.own:
            play = Play.start(pilot, *course.own)
            play.unaided, play.stick = False, play.game.stick
            self._cut(play, "paused")
        else:
            self._begin(Play.start(pilot, new_game(settings.seed, settings.level)), course)

    def tune(self, settings: FourGhostsSettings) -> None:
        """Takes up settings that leave the game itself as it is."""
        was, self.settings = self.settings, settings
        if settings.person == was.person:
            self._cut(self.on_screen, self.mode, self._goal)
        elif settings.person:
            self._taken_in_a_pause = self.mode == "paused"
            self.pause()
        else:
            self.pause()
            if not (self._taken_in_a_pause and self.on_screen.unaided):
                self.play()

    def teach(self, brain: Brain) -> None:
        """The visitor's own brain, as it now is, takes over in the middle of its game."""
        self._pilots[OWN] = Pilot(brain)
        if self.reel and self.settings.own:
            for shot in self.reel:
                shot.play.pilot = self._pilots[OWN]
            if self.mode == "paused":
                self.pause()

    def play(self) -> None:
        self._autoplaying = False
        if not self.on_screen.over:
            self._cut(self.on_screen, "playing")

    def pause(self) -> None:
        self._cut(self.on_screen, "paused")

    def step(self) -> None:
        """On to the next decision. Presses that come faster than the moves add up."""
        if not self.on_screen.over:
            latest = self._goal.decision if self.mode == "stepping" else self.on_screen.turn.number
            self._cut(self.on_screen, "stepping", Goal(latest + 1))

    def finish_step(self) -> None:
        """For a link, which can't wait for the screen to get there."""
        if self.mode == "stepping":
            self._cut(self._advanced(self.on_screen, seconds=math.inf), "paused")

    def consider(self, move: int) -> None:
        """Turns the overlay and the worked update to another open direction."""
        if self.mode == "paused" and self.on_screen.turn.decision.allowed[move]:
            self.on_screen.stick = move
            self.pause()

    def rest(self, resting: bool) -> None:
        """Behind another station the game stands still. A person's stays paused afterwards."""
        self._resting = resting
        if resting and (self.on_screen.person or self.mode == "stepping"):
            self.pause()
        else:
            self._cut(self.on_screen, self.mode, self._goal)

    # The screen's line.

    def connect(self, tell: Callable[[str], object]) -> None:
        self._tell = tell
        self._cut(self.on_screen, self.mode, self._goal)

    def hear(self, text: str) -> None:
        match json.loads(text):
            case {"seen": number}:
                self._seen = max(self._seen, number)
            case {"reducedMotion": reduced}:
                self._reduced_motion = reduced
                if reduced and self._autoplaying:
                    self.pause()
            case {"stick": name} if self.on_screen.person:
                self._steer(DIRECTION_NAMES.index(name))
            case {"pause": _} if self.mode == "paused":
                self.play()
            case {"pause": _}:
                self.pause()

    def work(self) -> float | None:
        if self.mode == "paused" or self._resting:
            return None
        if self.mode == "seeking":
            self._wind_forward()
            return 0
        return None if self._reduced_motion is None else self._fill_reel()

    def _wind_forward(self) -> None:
        """It doesn't wait for the screen, so a link opened in a hidden tab gets there too."""
        made, wanted = self.on_screen.turn.number - 1, max(self._goal.decision - 1, 0)
        known = self._known_moves[made:wanted][:SKIP]
        play = self.on_screen.skipped(known) if known else None
        if play is None:
            self._known_moves = b""
            play = self._advanced(self.on_screen, seconds=REPORT_SECONDS)
        if play.over or self._goal.reached(play):
            if self._goal.look in DIRECTION_NAMES:
                play.stick = DIRECTION_NAMES.index(self._goal.look)
            self._cut(play, "paused")
        else:
            self._cut(play, "seeking", self._goal)

    def _fill_reel(self) -> float | None:
        while len(self.reel) > 1 and self.reel[0].number < self._seen:
            self.reel.popleft()
        if self._stops(self.on_screen):
            self._cut(self.on_screen, "paused", played_out=self.mode == "playing")
            return None
        quiet = self.mode == "stepping" and not self.on_screen.over  # The last decision stays up meanwhile.
        if not quiet and self._clock() - self._reported >= REPORT_SECONDS:
            self._report()
        number, play = self.reel[-1]
        frames = 1 if self.mode == "stepping" else self.settings.frames_a_picture
        if number >= self._seen + (LONG_REEL if frames and not play.person else SHORT_REEL):
            return None
        if self._stops(play):
            return None
        self._send(Shot(number + 1, self._advanced(play, frames)))
        return 0

    def _begin(self, play: Play, start: Start) -> None:
        if start.place.decision or start.place.lost_life:
            self._cut(play, "seeking", start.place)
        else:
            self._autoplaying = start.playing is None
            playing = not self._reduced_motion if self._autoplaying else start.playing
            self._cut(play, "playing" if playing and not self.settings.person else "paused")

    def _steer(self, way: int) -> None:
        if self.mode != "playing":
            self.on_screen.stick = way
            self.play()
        elif way != self.on_screen.stick:
            # The pictures to come are played again, and replace those that the screen is holding.
            self.on_screen.stick = way
            self.reel = deque([self.reel[0]])

    def _advanced(self, play: Play, frames: int | None = None, seconds: float = FLAT_OUT_SECONDS) -> Play:
        """So many frames later, or else as far as it gets in so many seconds."""
        play, deadline, ticks = play.copy(), self._clock() + seconds, 0
        while not self._goal.reached(play):
            play.tick()
            ticks += 1
            if play.over or (ticks == frames if frames else self._clock() >= deadline):
                break
        return play

    def _stops(self, play: Play) -> bool:
        return self._goal.reached(play) or (play.over and not play.wait)

    def _cut(self, play: Play, mode: Mode, goal: Goal = NO_GOAL, played_out: bool = False) -> None:
        """Drops the reel, and puts this play on screen at once."""
        self.mode, self._goal = mode, goal
        if mode == "paused":
            play.settle()
            play.person = self.settings.person
            if self.settings.own:
                play.reconsider()
        self.reel.clear()
        self._seen = self._sent + 1
        self._send(Shot(self._seen, play), cut=True)
        if mode != "stepping":
            self._report(played_out)

    def _send(self, shot: Shot, cut: bool = False) -> None:
        self.reel.append(shot)
        self._sent = max(self._sent, shot.number)
        drawn = picture(shot.play, self.settings, self.mode)
        self._tell(json.dumps({**drawn, "number": shot.number, "cut": cut}))

    def _report(self, played_out: bool = False) -> None:
        play, self._reported = self.on_screen, self._clock()
        worked = study(play, self.settings.ahead == "trained") if self.mode == "paused" else None
        doing = {"mode": self.mode, "goal": self._goal, "played_out": played_out}
        self._post(
            GameReport.of(play, self.settings, order=self._order, move=play.move, study=worked, **doing)
        )
