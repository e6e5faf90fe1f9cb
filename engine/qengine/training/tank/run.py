"""The step loop: a learner playing in a grid world.

run = Run(TankSettings.of(world="cliff", method="sarsa"))
for _ in range(500):
    run.play_game()
print(run.values(), run.error())
"""

from functools import cached_property

import numpy as np

from qengine.learners.tabular.methods import METHODS
from qengine.learners.tabular.planning import Sweep, sweep
from qengine.learners.tabular.records import Lesson, Turn
from qengine.learners.tabular.tuning import CONSTANT
from qengine.learners.tabular.values import Approximation, Table, Values
from qengine.td import Array, best_value
from qengine.training.tank.settings import TankSettings
from qengine.training.tank.truth import Truth, fixed_policy, solve
from qengine.worlds.grid.rules import GridWorld

FRESH_START = ("method", "brain", "moves", "seed")
"""Settings that a run can't change and carry on."""


class Run:
    """One run, or many independent runs with tables. Every figure has an entry for each."""

    def __init__(self, settings: TankSettings, runs: int = 1, rng: np.random.Generator | None = None) -> None:
        self.settings, self.runs = settings, runs
        self.rng = rng or np.random.default_rng(settings.seed)
        self.method = METHODS[settings.method]
        self.world = GridWorld(settings.layout, settings)
        moves = len(self.world.moves)
        columns = moves if self.method.learns_moves else 1
        self.learner = self.method.learner(
            settings, self._make_values, moves, columns, self.method.next_value, self.rng
        )
        self._fix_policy()
        self._adopted = False
        self._played_under = settings
        self._moves = self._moves_before_change = np.zeros(runs, int)
        self.steps = self.games = self.sweeps = 0
        self.last_return, self.last_length = np.zeros(runs), np.zeros(runs, int)
        self.new_game()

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
        if self.settings.tuning != CONSTANT:
            learner.alpha, learner.epsilon = self.rates()
        if self._adopted:
            self._moves_before_change, self._played_under = self._alpha_began(), self.settings
            if not self.world.model.open[self.squares].any():
                self.end_game()  # Its square was painted over.
        self._adopted = False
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
        if self.time >= self.settings.time_limit or not np.count_nonzero(goes_on):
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

    def sweep(self) -> Sweep:
        self.sweeps += 1
        return sweep(self.learner, self.world.model)

    def can_adopt(self, settings: TankSettings) -> bool:
        old, new = self.settings.layout, settings.layout
        same = all(getattr(settings, name) == getattr(self.settings, name) for name in FRESH_START)
        return same and (old.rows, old.columns) == (new.rows, new.columns)

    def adopt(self, settings: TankSettings) -> None:
        """Carries on with what has been learned, under new settings or in a repainted world."""
        self.settings, self.world = settings, GridWorld(settings.layout, settings)
        self.learner.adopt(settings)
        self._fix_policy()
        self.__dict__.pop("truth", None)
        self._adopted = True

    @cached_property
    def truth(self) -> Truth:
        return solve(self.settings, self.world.model)

    def values(self) -> Array:
        """[run, square]: what each square is thought to be worth."""
        return np.where(self.world.model.open, best_value(self.learner.values.everywhere()), 0.0)

    def error(self) -> Array:
        """The root mean square error over the open squares that have a true value. NaN if none has."""
        graded = self.world.model.open & ~np.isnan(self.truth.values)
        gaps = (self.values() - self.truth.values)[:, graded]
        return np.sqrt((gaps * gaps).mean(axis=1)) if graded.any() else np.full(self.runs, np.nan)

    @property
    def greedy_limit(self) -> int:
        """A greedy player can walk in a circle for ever, so its game is cut short here."""
        return min(self.settings.time_limit, max(100, 2 * len(self.world.model.open)))

    def greedy_game(self) -> tuple[Array, Array]:
        """The return of a game with no random moves and no learning, and whether it was cut short."""
        # Drawing on the run's own luck would alter the run.
        rng = np.random.default_rng([self.settings.seed, self.games])
        squares, earned = self.world.start(self.runs, rng), np.zeros(self.runs)
        for _ in range(self.greedy_limit):
            reward, squares, goes_on = self.world.step(squares, self.learner.act_greedily(squares, rng), rng)
            earned += reward
            if not np.count_nonzero(goes_on):
                break
        return earned, goes_on

    def _alpha_began(self) -> Array:
        """A change of setting, or of the world, leaves something new to learn, so α starts again."""
        changed = self._adopted and self.settings != self._played_under
        return self._moves if changed else self._moves_before_change

    def _fix_policy(self) -> None:
        if self.method.predicts:
            self.learner.policy = fixed_policy(self.settings, self.world.model)

    def _make_values(self, columns: int) -> Values:
        layout, model = self.world.layout, self.world.model
        if self.settings.brain == "table":
            return Table(self.runs, len(layout.cells), columns)
        if self.runs != 1:
            raise ValueError("a network serves one run at a time")
        unit = float(np.abs(model.reward).max()) or 1.0
        network = Approximation(self.world.senses(), columns, unit, self.rng)
        if self.method.policy_based or self.settings.tuning != CONSTANT:
            network.localise()
        return network
