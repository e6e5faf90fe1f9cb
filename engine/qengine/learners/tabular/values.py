"""Where a learner keeps its numbers: a table or a network.

Each square has one column (its value V) or a column for each move (the values Q, or a policy's preferences).
"""

from abc import ABC, abstractmethod

import numpy as np

from qengine.network.architecture import Architecture
from qengine.network.network import Network
from qengine.network.optimisers import Adam
from qengine.td import Array, Numbers


class Values(ABC):
    squares: int
    columns: int

    @abstractmethod
    def everywhere(self) -> Array:
        """[run, square, column]"""

    @abstractmethod
    def of(self, squares: Array) -> Array:
        """[run, column], on each run's square."""

    @abstractmethod
    def at(self, squares: Array, columns: Numbers) -> Array:
        """One number from each run."""

    @abstractmethod
    def nudge(self, squares: Array, columns: Numbers, amounts: Array) -> None:
        """Adds to one number in each run."""

    @abstractmethod
    def nudge_square(self, squares: Array, amounts: Array) -> None:
        """Adds amounts[run, column] on each run's square."""

    @abstractmethod
    def nudge_everywhere(self, amounts: Array) -> None:
        """Adds amounts[run, square, column]."""

    @abstractmethod
    def fit(self, squares: Array, targets: Array) -> None:
        """Makes these squares' numbers targets[square, column], as nearly as it can."""


class Table(Values):
    """Every number is its own, so changing one changes no other."""

    def __init__(self, runs: int, squares: int, columns: int) -> None:
        self.squares, self.columns = squares, columns
        self.cells = np.zeros((runs, squares, columns))
        self._runs = np.arange(runs)
        self._first_rows = self._runs * squares

    def everywhere(self) -> Array:
        return self.cells

    def of(self, squares: Array) -> Array:
        # The same as cells[runs, squares], but quicker.
        return self.cells.reshape(-1, self.columns).take(self._first_rows + squares, axis=0)

    def at(self, squares: Array, columns: Numbers) -> Array:
        return np.asarray(self.cells[self._runs, squares, columns])

    def nudge(self, squares: Array, columns: Numbers, amounts: Array) -> None:
        self.cells[self._runs, squares, columns] += amounts

    def nudge_square(self, squares: Array, amounts: Array) -> None:
        self.cells[self._runs, squares] += amounts

    def nudge_everywhere(self, amounts: Array) -> None:
        self.cells += amounts

    def fit(self, squares: Array, targets: Array) -> None:
        self.cells[:, squares] = targets[squares]


class Approximation(Values):
    """A small network, for one run. Its weights are shared, so changing one number moves many others."""

    HIDDEN, FIT_STEPS, FIT_BATCH = 64, 40, 96
    LOCAL_SHARE, LOCAL_GAIN = 0.15, 6

    def __init__(self, senses: Array, columns: int, unit: float, rng: np.random.Generator) -> None:
        """senses[square] is what the network sees. `unit` is the size of a large value."""
        self.squares, self.columns = len(senses), columns
        self.senses, self.unit, self.rng = senses, unit, rng
        self.network = Network(Architecture(senses.shape[1], columns, (self.HIDDEN,)), rng, dtype=np.float64)
        self.network.dense_layers[-1].weights[:] = 0  # Start blank, as a table does.
        self.optimiser = Adam(0.01)
        self._everywhere: Array | None = None  # Kept until the weights change.

    def localise(self) -> None:
        """Starts each hidden unit off answering only to the squares around a home of its own.

        With random weights, one push away from the ghost turns every square the same way, and a player that
        then walks into a wall for ever earns nothing more to learn from.
        """
        hidden = self.network.dense_layers[0]
        homes = np.resize(self.rng.permutation(self.squares), self.HIDDEN)
        hidden.weights[:] = self.LOCAL_GAIN * self.senses[homes].T
        hidden.biases[:] = -np.quantile(self.senses @ hidden.weights, 1 - self.LOCAL_SHARE, axis=0)

    def everywhere(self) -> Array:
        if self._everywhere is None:
            self._everywhere = self.unit * self.network.values(self.senses)[None]
        return self._everywhere

    def of(self, squares: Array) -> Array:
        return self.unit * self.network.values(self.senses[squares])

    def at(self, squares: Array, columns: Numbers) -> Array:
        return np.asarray(self.of(squares)[0, columns]).reshape(1)

    def nudge(self, squares: Array, columns: Numbers, amounts: Array) -> None:
        self._climb(squares, np.ravel(columns), amounts)

    def nudge_square(self, squares: Array, amounts: Array) -> None:
        self._climb(squares.repeat(self.columns), np.arange(self.columns), amounts[0])

    def nudge_everywhere(self, amounts: Array) -> None:
        sizes = np.abs(amounts[0])
        squares, columns = np.nonzero(sizes > 1e-4 * sizes.max())
        if len(squares):
            self._climb(squares, columns, amounts[0, squares, columns])

    def fit(self, squares: Array, targets: Array) -> None:
        self._everywhere = None
        for _ in range(self.FIT_STEPS):
            batch = squares[self.rng.integers(len(squares), size=self.FIT_BATCH)]
            columns = self.rng.integers(self.columns, size=self.FIT_BATCH)
            gaps = self.network.value_of(self.senses[batch], columns) - targets[batch, columns] / self.unit
            self.optimiser.step(self.network.parameters, self.network.backward(gaps))

    def _climb(self, squares: Array, columns: Array, amounts: Array) -> None:
        """One gradient step, sized so that a lone number moves by about its amount, as in a table."""
        self._everywhere, wanted = None, amounts / self.unit
        self.network.value_of(self.senses[squares], columns)
        gradient = self.network.backward(wanted)
        if steepness := gradient @ gradient:
            self.network.parameters += min(wanted @ wanted / steepness, 1) * gradient
