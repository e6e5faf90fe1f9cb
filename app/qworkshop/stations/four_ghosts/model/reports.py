"""What passes between page and runner: how a game is to start, and reports of the moment on screen."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

from qengine.td import Update
from qengine.training.four_ghosts.pilot import Decision, Pilot
from qengine.training.four_ghosts.recipe import Recipe
from qengine.worlds.four_ghosts.maze import DIRECTION_NAMES
from qengine.worlds.four_ghosts.moves import Outcome
from qengine.worlds.four_ghosts.state import Game
from qworkshop.components.markup.words import MOVE_NAMES
from qworkshop.stations.four_ghosts.model.play import NO_GOAL, Goal, Play, Prize, Turn
from qworkshop.stations.four_ghosts.model.shortcut import write_shortcut
from qworkshop.stations.four_ghosts.settings import FourGhostsSettings

Mode: TypeAlias = Literal["paused", "playing", "stepping", "seeking"]

PAGE_ORDER = [DIRECTION_NAMES.index(name) for name in MOVE_NAMES]
"""The game's directions in the order in which every station lists moves."""
FROM_PLAY = ("game", "turn", "person", "stick", "unaided", "wait", "over", "prize")


class OwnGame(NamedTuple):
    """A game that a person has had a hand in. No seed replays it, so a reload needs all of it."""

    game: Game
    decision: int

    def write(self) -> dict[str, Any]:
        return {"decision": self.decision, "game": self.game.write()}

    @classmethod
    def read(cls, saved: dict[str, Any]) -> "OwnGame":
        return cls(Game.read(saved["game"]), int(saved["decision"]))


class Start(NamedTuple):
    place: Goal = NO_GOAL
    playing: bool | None = None
    """None plays unless the system asks for reduced motion. A person's game always waits for the stick."""
    own: OwnGame | None = None


@dataclass(frozen=True)
class Study:
    """The update that one move would bring."""

    update: Update
    outcomes: list[Outcome]
    later: Decision
    lost_life: bool
    recipe: Recipe


@dataclass(frozen=True, eq=False)
class GameReport:
    """Enough to show the game, and to carry on from it."""

    settings: FourGhostsSettings
    game: Game
    turn: Turn | None = None
    """None until a brain has arrived."""
    person: bool = False
    stick: int = 0
    unaided: bool = True
    wait: int = 0
    over: bool = False
    prize: Prize | None = None

    order: int = 0
    """The number of the order that began this course of play."""
    mode: Mode = "paused"
    goal: Goal = NO_GOAL
    move: int = 0
    """The direction that the overlay and the study are about."""
    study: Study | None = None
    played_out: bool = False
    """The game has just been watched to its end."""

    @classmethod
    def of(cls, play: Play, settings: FourGhostsSettings, **more: Any) -> "GameReport":
        return cls(settings, **{name: getattr(play, name) for name in FROM_PLAY}, **more)

    def play(self, pilot: Pilot) -> Play:
        return Play(pilot, **{name: getattr(self, name) for name in FROM_PLAY})

    @property
    def running(self) -> bool:
        return self.mode in ("playing", "seeking")

    @cached_property
    def place(self) -> Goal:
        """Where a link reopens the game: here, if it is paused and the seed replays it, or else its start."""
        turn = self.turn
        if self.mode == "seeking":
            return self.goal
        if not (turn and self.mode == "paused" and self.unaided) or self.over or self.settings.own:
            return NO_GOAL
        look = "best" if self.move == turn.decision.move else DIRECTION_NAMES[self.move]
        return Goal(turn.number, write_shortcut(self.settings.game, turn.earlier), look)

    @property
    def own(self) -> OwnGame | None:
        return (
            OwnGame(self.turn.game, self.turn.number)
            if self.turn and not (self.unaided or self.over)
            else None
        )


def study(play: Play, as_trained: bool) -> Study:
    pilot, game = play.pilot, play.turn.game
    steps = pilot.recipe.n_step if as_trained else 1
    worked = pilot.work_out(game, play.move, steps=steps, sticky=not play.person)
    lost_life = worked.later.lives < game.lives
    return Study(worked.update, worked.outcomes, pilot.decide(worked.later), lost_life, pilot.recipe)


def listed_values(decision: Decision) -> list[float | None]:
    """In the page's order, with None for a wall."""
    return [float(decision.values[way]) if decision.allowed[way] else None for way in PAGE_ORDER]
