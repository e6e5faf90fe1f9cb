"""Losses: how bad a gap (guess − target) is. Each returns the loss and its slope, for each gap."""

from collections.abc import Callable

import numpy as np

from qengine.td import Numbers


def squared(gap: Numbers) -> tuple[Numbers, Numbers]:
    """gap². A big gap pulls much harder than a small one."""
    return gap * gap, 2 * gap


def huber(gap: Numbers) -> tuple[Numbers, Numbers]:
    """½ gap² up to a gap of 1, then |gap| − ½. However big the gap, it pulls no harder than 1."""
    slope = np.minimum(np.maximum(gap, -1), 1)
    return slope * (gap - slope / 2), slope


LOSSES: dict[str, Callable[[Numbers], tuple[Numbers, Numbers]]] = {"huber": huber, "squared": squared}
