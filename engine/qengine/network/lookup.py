"""A quicker first layer for one-hot senses. It gives the same answers as `Dense`."""

from functools import cached_property

import numpy as np

from qengine.network.layers import Dense, Kept
from qengine.td import Array


class LookupDense(Dense):
    """A dense layer whose last inputs are one-hot blocks: all 0 but for a single 1.

    Multiplying such a block by the weights just picks out one row of them. Looking the row up gives the same
    answer with a fraction of the arithmetic, which matters in a browser.
    """

    def __init__(self, inputs: int, outputs: int, blocks: int, block_size: int) -> None:
        super().__init__(inputs, outputs)
        self.blocks, self.block_size = blocks, block_size
        self.plain = inputs - blocks * block_size
        self.first_rows = np.arange(self.plain, inputs, block_size)
        # Once glibc sees a block this big freed, it keeps each update's scratch space, which saves a fifth.
        np.empty(4_000_000, np.uint8)

    @cached_property
    def cells(self) -> Array:
        """Where each weight lies among the flattened weights."""
        return np.arange(self.weights.size).reshape(self.weights.shape)

    def forward(self, inputs: Array) -> tuple[Array, Kept]:
        places = inputs[:, self.plain :].reshape(-1, self.blocks, self.block_size).argmax(axis=2)
        rows = (places + self.first_rows).T
        weights = self.weights
        outputs: Array = inputs[:, : self.plain] @ weights[: self.plain]
        for looked_up in weights.take(rows, axis=0):
            outputs += looked_up
        outputs += self.biases
        return outputs, (inputs, rows)

    def find_gradient(self, kept: Kept, slopes: Array) -> None:
        inputs, rows = kept
        gradient = self.gradient["weights"]
        # Each row that was looked up gets its example's slopes. bincount adds up those that share a row.
        cells, shares = self.cells.take(rows, axis=0), np.concatenate([slopes] * self.blocks)
        gradient.ravel()[:] = np.bincount(cells.ravel(), shares.ravel(), gradient.size)
        np.matmul(inputs[:, : self.plain].T, slopes, out=gradient[: self.plain])
        np.add.reduce(slopes, axis=0, out=self.gradient["biases"])
