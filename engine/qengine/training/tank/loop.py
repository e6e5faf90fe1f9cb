"""The step loop of the tabular methods, in any world whose squares are numbered."""

from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar

import numpy as np

from qengine.learners.tabular.methods import METHODS
from qengine.learners.tabular.planning import Improvement, PolicyIteration, Sweep, random_policy, sweep
from qengine.learners.tabular.records import Lesson, Turn
from qengine.learners.tabular.tuning import CONSTANT
from qengine.learners.tabular.values import Table, Values
from qengine.mdp.model import Model
from qengine.td import Array
from qengine.training.tank.settings import TankSettings
from qengine.training.tank.truth import best_policy


class World(Protocol):
    squares: int
    cut_short: bool
    """Whether the last move met a time limit of the world's own."""

    allowed: Array | None
    """[square, move], unless every move can be made everywhere. It may be filled in as squares are met."""

    @property
    def moves(self) -> Sequence[int]: ...

    @property
    def model(self) -> Model:
        """Only asked for by methods that plan, or that evaluate the best policy."""

    def start(self, games: int, rng: np.random.Generator) -> Array: ...

    def step(self, squares: Array, moves: Array, rng: np.random.Generator) -> tuple[Array, Array, Array]:
        """Each game's reward, its next square, and whether it goes on."""


W = TypeVar("W", bound=World)


class TabularLoop(Generic[W]):
    """One run, or many independent runs with tables. Every figure has an entry for each."""

    def __init__(
        self, settings: TankSettings, world: W, runs: int = 1, rng: np.random.Generator | None = None
    ) -> None:
        self.settings, self.world, self.runs = settings, world, runs
        self.rng = rng or np.random.default_rng(settings.seed)
        self.method = METHODS[settings.method]
        moves = len(world.moves)
        columns = moves if self.method.learns_moves else 1
        self.learner = self.method.learner(
            settings, self._make_values, moves, columns, self.method.next_value, self.rng
        )
        self._moves = self._moves_before_change = np.zeros(runs, int)
        self.steps = self.games = self.sweeps = 0
        self.last_return, self.last_length = np.zeros(runs), np.zeros(runs, int)
        self.new_game()
        self._brief_learner()

    def new_game(self) -> None:
        self.squares = self.world.start(self.runs, self.rng)
        self.playing = np.ones(self.runs, bool)
        self.time, self.earned, self.length = 0, np.zeros(self.runs), np.zeros(self.runs, int)
        self.over = False
        self.waiting: Turn | None = None
        """A move that SARSA can't learn from until it knows the next."""

    def step(self, moves: Array | None = None) -> list[Lesson]:
        """One move, the learner's own unless given, and the updates that follow from it."""
        learner = self.learner
        self._before_move()
        if self.over:
            self.new_game()
        squares = self.squares
        if moves is None:
            moves = learner.act(squares)
        lessons = learner.learn(self.waiting._replace(next_move=moves)) if self.waiting else []

        reward, reached, goes_on = self.world.step(squares, moves, self.rng)
        step = Turn(
            squares, moves, reward, self.settings.gamma * goes_on, reached, goes_on, self.playing, self.time
        )
        self.earned += reward
        self.length += self.playing
        self._moves = self._moves + self.playing
        self.squares, self.playing, self.last_step = reached, goes_on, step
        self.time += 1
        self.steps += 1

        if self.method.rule.needs_next_move:
            self.waiting = step
        else:
            lessons += learner.learn(step)
        if self.time >= self.settings.time_limit or self.world.cut_short or not np.count_nonzero(goes_on):
            lessons += self.end_game()
            self.games += 1
            self.last_return, self.last_length = self.earned, self.length
        return lessons

    def rates(self) -> tuple[Array, Array]:
        """α and ε for the next move."""
        settings, tuning = self.settings, self.settings.tuning
        alpha = tuning.alpha(settings.alpha, self._moves - self._alpha_began())
        return alpha, tuning.epsilon(settings.epsilon, self._moves)

    def end_game(self) -> list[Lesson]:
        """Learns from every move that is still waiting. The next step starts a new game."""
        waiting, self.waiting, self.over = self.waiting, None, True
        lessons = (
            self.learner.learn(waiting._replace(next_move=self.learner.act(self.squares))) if waiting else []
        )
        return lessons + self.learner.end_game()

    def play_game(self) -> None:
        self.step()
        while not self.over:
            self.step()

    def sweep(self) -> Sweep | Improvement:
        self.sweeps += 1
        if isinstance(self.learner, PolicyIteration):
            return self.learner.advance(self.world.model)
        return sweep(self.learner, self.world.model)

    def _before_move(self) -> None:
        if self.settings.tuning != CONSTANT:
            self.learner.alpha, self.learner.epsilon = self.rates()

    def _alpha_began(self) -> Array:
        return self._moves_before_change

    def _brief_learner(self) -> None:
        self.learner.allowed = self.world.allowed
        if self.method.predicts and self.settings.policy == "best":
            self.learner.policy = best_policy(self.settings, self.world.model)
        elif self.method.predicts:
            self.learner.policy = random_policy(self.world.squares, len(self.world.moves))

    def _make_values(self, columns: int) -> Values:
        return Table(self.runs, self.world.squares, columns)
