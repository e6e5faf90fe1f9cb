"""One game as an onlooker meets it: the engine's frames, with a moment's rest wherever something ends."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from qengine.training.four_ghosts.pilot import Decision, Pilot
from qengine.worlds.four_ghosts.game import FIRST_GHOST_POINTS, play_frame
from qengine.worlds.four_ghosts.levels import SECOND, level_table
from qengine.worlds.four_ghosts.maze import LEFT
from qengine.worlds.four_ghosts.moves import is_finished, play_move
from qengine.worlds.four_ghosts.state import ATE_FRUIT, ATE_GHOST, CAUGHT, OVER, PLAYING, Game

ENDING_FRAMES = SECOND
READY_FRAMES = SECOND
GAME_OVER_FRAMES = 3 * SECOND
PRIZE_FRAMES = SECOND
STALE_FRAMES = 12
"""A person who stands at a wall enters no tile, so the brain's advice is renewed this often."""


@dataclass(frozen=True, eq=False)
class Turn:
    """A decision, and the position in which it was made."""

    number: int
    game: Game
    decision: Decision
    earlier: bytes = b""
    """What the brain chose at each decision before this one."""


class Prize(NamedTuple):
    points: int
    x: int
    y: int
    until: int
    """The game's frame at which it leaves the screen."""


@dataclass(slots=True)
class Play:
    pilot: Pilot
    game: Game
    turn: Turn
    person: bool = False
    stick: int = LEFT
    """Where the person last pushed it. In the brain's game, the direction that is being looked into."""
    unaided: bool = True
    """The brain made every move so far, so the seed alone replays this game."""
    wait: int = 0
    over: bool = False
    prize: Prize | None = None

    @classmethod
    def start(cls, pilot: Pilot, game: Game, number: int = 1, earlier: bytes = b"") -> "Play":
        decision = pilot.decide(game)
        return cls(pilot, game, Turn(number, game.copy(), decision, earlier), stick=decision.move)

    @property
    def move(self) -> int:
        """The direction that the overlay and the worked update are about."""
        return self.stick if self.turn.decision.allowed[self.stick] else self.turn.decision.move

    def copy(self) -> "Play":
        return replace(self, game=self.game.copy())

    def tick(self) -> None:
        """A sixtieth of a second. The brain's stick is sticky, as in its exams; a person's is not."""
        if self.wait or self.over:
            self.wait = max(self.wait - 1, 0)
            return
        game, resuming = self.game, self.game.phase != PLAYING
        play_frame(game, self.stick if self.person else self.turn.decision.move, sticky=not self.person)
        self.unaided &= not self.person
        if game.events & (ATE_GHOST | ATE_FRUIT):
            self._show_prize()
        self.over = game.phase == OVER or (game.decision_due and not self.person and is_finished(game))
        if self.over:
            self.wait = GAME_OVER_FRAMES
        elif game.phase != PLAYING:
            self.wait = ENDING_FRAMES
        elif game.decision_due or (self.person and game.frames - self.turn.game.frames >= STALE_FRAMES):
            self._decide()
            self.wait = READY_FRAMES * resuming

    def skipped(self, moves: bytes) -> "Play | None":
        """After these moves, made from this turn without asking the brain. None if they end the game."""
        game, turn = self.turn.game.copy(), self.turn
        for move in moves:
            play_move(game, move, True, self.pilot.recipe.rewards)
            if is_finished(game):
                return None
        return Play.start(self.pilot, game, turn.number + len(moves), turn.earlier + moves)

    def settle(self) -> None:
        """Makes the position and the decision one and the same, for a pause.

        The brain goes back to where it chose the move it is making. A person stays put, and gets new advice.
        """
        if self.over:
            self.wait = 0
        elif not self.person:
            self.game, self.wait = self.turn.game.copy(), 0
        elif self.game.phase == PLAYING:
            self.wait = 0
            if self.game.frames != self.turn.game.frames:
                self._decide()

    def reconsider(self) -> None:
        """Has a brain that has learned since make the same decision again."""
        before, self.turn = self.turn, replace(self.turn, decision=self.pilot.decide(self.turn.game))
        if not self.person and self.stick == before.decision.move:
            self.stick = self.turn.decision.move

    def _decide(self) -> None:
        self.unaided &= not self.person
        earlier = self.turn.earlier + bytes([self.turn.decision.move])
        self.turn = Turn(self.turn.number + 1, self.game.copy(), self.pilot.decide(self.game), earlier)
        if not self.person:
            self.stick = self.turn.decision.move

    def _show_prize(self) -> None:
        game = self.game
        ghost_points = FIRST_GHOST_POINTS << max(game.ghosts_eaten - 1, 0)
        points = ghost_points if game.events & ATE_GHOST else level_table(game.level).fruit_points
        self.prize = Prize(points, game.player.x, game.player.y, game.frames + PRIZE_FRAMES)


class Goal(NamedTuple):
    """Where play is to stop, if anywhere: at a decision, or when the player is caught."""

    decision: int = 0
    moves: str = ""
    """A shortcut to the decision."""
    look: str = "best"
    lost_life: bool = False

    @property
    def link(self) -> dict[str, Any]:
        return {"decision": self.decision, "moves": self.moves, "look": self.look}

    def reached(self, play: Play) -> bool:
        return 0 < self.decision <= play.turn.number or (self.lost_life and play.game.phase == CAUGHT)


NO_GOAL = Goal()
