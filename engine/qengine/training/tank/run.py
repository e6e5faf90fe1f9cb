"""A run in a grid world, which can be repainted under the learner and graded against the truth.

run = Run(TankSettings.of(world="cliff", method="sarsa"))
for _ in range(500):
    run.play_game()
print(run.values(), run.error())
"""

from functools import cached_property

import numpy as np

from qengine.learners.tabular.tuning import CONSTANT
from qengine.learners.tabular.values import Approximation, Values
from qengine.td import Array
from qengine.training.tank.loop import TabularLoop
from qengine.training.tank.settings import TankSettings
from qengine.training.tank.truth import Truth, solve
from qengine.worlds.grid.rules import GridWorld

ARROWS = "↑↓←→"
FRESH_START = ("method", "brain", "moves", "pay", "seed")
"""Settings that a run can't change and carry on."""


class Run(TabularLoop[GridWorld]):
    def __init__(self, settings: TankSettings, runs: int = 1, rng: np.random.Generator | None = None) -> None:
        self._adopted, self._played_under = False, settings
        super().__init__(settings, GridWorld(settings.layout, settings), runs, rng)

    def can_adopt(self, settings: TankSettings) -> bool:
        old, new = self.settings.layout, settings.layout
        same = all(getattr(settings, name) == getattr(self.settings, name) for name in FRESH_START)
        return same and (old.rows, old.columns) == (new.rows, new.columns)

    def adopt(self, settings: TankSettings) -> None:
        """Carries on with what has been learned, under new settings or in a repainted world."""
        self.settings, self.world = settings, GridWorld(settings.layout, settings)
        self.learner.adopt(settings)
        self._brief_learner()
        self.__dict__.pop("truth", None)
        self._adopted = True

    @cached_property
    def truth(self) -> Truth:
        return solve(self.settings, self.world.model)

    def values(self) -> Array:
        """[run, square]: what each square is thought to be worth."""
        return np.where(self.world.model.open, self.learner.best_everywhere(), 0.0)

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

    def _repr_html_(self) -> str:
        values, arrows = self.values()[0], []
        for square in range(self.world.squares):
            liking = self.learner.likings(np.full(self.runs, square))[0]
            favourites = np.flatnonzero((liking == liking.max()) & (np.ptp(liking) > 0))
            arrows.append("".join(ARROWS[self.world.moves[move]] for move in favourites))
        which = f", in the first of {self.runs} runs" * (self.runs > 1)
        played = f"{self.sweeps:,} sweeps" if self.method.sweeps else f"{self.games:,} games"
        caption = f"{self.method.label} after {played}{which}: each square’s value, and its favourite moves."
        return self.world.layout.picture(caption, values, arrows)

    def _before_move(self) -> None:
        super()._before_move()
        if self._adopted:
            self._moves_before_change, self._played_under = self._alpha_began(), self.settings
            if not self.world.model.open[self.squares].any():
                self.end_game()  # Its square was painted over.
        self._adopted = False

    def _alpha_began(self) -> Array:
        """A change of setting, or of the world, leaves something new to learn, so α starts again."""
        changed = self._adopted and self.settings != self._played_under
        return self._moves if changed else self._moves_before_change

    def _make_values(self, columns: int) -> Values:
        if self.settings.brain == "table":
            return super()._make_values(columns)
        if self.runs != 1:
            raise ValueError("a network serves one run at a time")
        unit = float(np.abs(self.world.model.reward).max()) or 1.0
        network = Approximation(self.world.senses(), columns, unit, self.rng)
        if self.method.policy_based or self.settings.tuning != CONSTANT:
            network.localise()
        return network
