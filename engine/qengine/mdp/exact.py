"""The true values of a world, solved from its model rather than learned.

A policy's values are the solution of linear equations, and the best policy is found by policy iteration
(Sutton and Barto, sections 4.1 and 4.3). Most of the care here is for γ = 1, where an answer may not exist.
"""

import dataclasses

import numpy as np

from qengine.errors import InputError
from qengine.mdp.model import RESTART, Model
from qengine.td import Array

MOST_ROUNDS = 200
SWEEPS_PER_ROUND = 30
LONGEST_GAME = 1e9
"""In moves, on average. Rounding errors swamp the values of longer games."""


class NoFiniteValues(InputError):
    """The world's values can't be calculated, as may happen with γ at or very near 1."""


def policy_values(model: Model, policy: Array, gamma: float) -> Array:
    """The value of each square for a player who picks moves with the chances policy[square, move].

    It is NaN on a square whose rewards may add up for ever.
    """
    ways = model.by_direction(policy) * model.open[:, None]
    paid = (ways * model.reward).sum(axis=1)
    endless = np.zeros_like(model.open)
    if gamma == 1:
        # Where nothing will ever be paid the value is 0, whether or not the game ends.
        settled = ~_can_reach(model, ways > 0, paid != 0)
        endless = _can_reach(model, ways > 0, ~_can_reach(model, ways > 0, settled))
        ways[settled | endless] = 0
    values, length = _solve(model, gamma * ways, np.stack([paid, np.ones_like(paid)], axis=1)).T
    if not ((length > 0.5) & (length < LONGEST_GAME)).all():
        raise NoFiniteValues("games here last too long for their values to be calculated, so lower γ")
    return np.where(endless, np.nan, values)


def best_values(model: Model, gamma: float, epsilon: float = 0.0) -> Array:
    """The value of each square under the best play, for a player who moves at random with chance ε.

    It is NaN on a square from which even the best play may pay for ever.
    """
    at_random = model.drift.mean(axis=-2, keepdims=True)
    model = dataclasses.replace(model, drift=(1 - epsilon) * model.drift + epsilon * at_random)
    squares, moves = np.arange(len(model.open)), model.moves
    idle = _can_idle(model)
    trapped = _trapped(model, idle) if gamma == 1 else np.zeros_like(idle)
    trapped &= not _pays_to_play(model, trapped)  # A trap that pays may be the best place to go.
    safe = ~model.may_reach(trapped)
    # Start from a policy with finite values: stay idle where that is free, and otherwise head for an end.
    distance = _distances(model, model.by_direction(safe) > 0, idle)
    nearer = _nearest_next(model, distance) < distance[:, None]
    choice = np.where(idle | trapped, moves, (model.by_move(nearer) + safe).argmax(axis=1))
    as_chances = np.eye(moves + 1, moves)  # The extra choice, to stay idle, is a row of zeros.

    for _ in range(MOST_ROUNDS):
        values = ahead = policy_values(model, as_chances[choice], gamma)
        if reason := why_missing(model, values):
            raise NoFiniteValues(reason)
        noise = 1e-12 * max(np.abs(values).max(), np.abs(model.reward).max())
        for sweep in range(SWEEPS_PER_ROUND):  # Cheap sweeps carry each improvement far, and save rounds.
            options = np.where(safe, model.look_ahead(ahead, gamma), -np.inf)
            best = options.argmax(axis=1)
            better = options[squares, best] > ahead + noise
            if not better.any():
                if sweep == 0:
                    return np.where(trapped, np.nan, values)
                break
            choice, ahead = np.where(better, best, choice), np.where(better, options[squares, best], ahead)
    raise NoFiniteValues("the values of this world do not settle, so lower γ")


def why_missing(model: Model, values: Array) -> str:
    """Why some of these values are NaN. Empty if none is."""
    if not np.isnan(values).any():
        return ""
    collects = _pays_to_play(model, np.isnan(values))
    trouble = "can collect rewards" if collects else "cannot end the game, and pays"
    return (
        f"with γ = 1 some squares have no finite answer: from them the player {trouble} for ever, "
        "so lower γ or change the world"
    )


def can_end(model: Model) -> bool:
    """Whether a game can be finished from every start."""
    return bool(_can_reach(model, np.ones_like(model.goes_on), ~model.open)[model.starts].all())


def _pays_to_play(model: Model, squares: Array) -> bool:
    return bool(((model.reward > 0) & model.goes_on)[squares].any())


def _trapped(model: Model, idle: Array) -> Array:
    """The squares from which no way of playing is sure to reach an idle one."""
    trapped = np.zeros_like(idle)
    while True:
        cut_off = ~_can_reach(model, model.by_direction(~model.may_reach(trapped)) > 0, idle)
        if (cut_off == trapped).all():
            return trapped
        trapped = cut_off


def _can_reach(model: Model, possible: Array, goals: Array) -> Array:
    return np.asarray(np.isfinite(_distances(model, possible, goals)))


def _nearest_next(model: Model, distance: Array) -> Array:
    return np.asarray(np.append(distance, distance[model.starts].min())[model.leads_to])


def _distances(model: Model, possible: Array, goals: Array) -> Array:
    """The fewest moves from each square to a goal, going only where possible[square, direction]."""
    comes_from: dict[int, list[int]] = {}
    for square, reached in zip(
        possible.nonzero()[0].tolist(), model.leads_to[possible].tolist(), strict=True
    ):
        comes_from.setdefault(reached, []).append(square)
    for start in model.starts.tolist():
        comes_from.setdefault(start, []).extend(comes_from.get(RESTART, []))
    queue = np.flatnonzero(goals).tolist()
    found = dict.fromkeys(queue, 0)
    for reached in queue:
        for square in comes_from.get(reached, []):
            if square not in found:
                found[square] = found[reached] + 1
                queue.append(square)
    return np.array([found.get(square, np.inf) for square in range(len(goals))], dtype=float)


def _can_idle(model: Model) -> Array:
    """The squares, ends included, from which a player can avoid every reward, good or bad, for ever."""
    idle = np.ones_like(model.open)
    while True:
        risky = (model.reward != 0) | (model.next_values(idle) < 1)
        still = (model.by_move(risky) == 0).any(axis=1)
        if (still == idle).all():
            return idle
        idle = still


def _solve(model: Model, weights: Array, paid: Array) -> Array:
    """Solves V = paid + Σ weights × V(next square), for each column of `paid`."""
    # Restarts and jumps go far, so treat their values as a few more unknowns: V = direct + via @ those.
    far = model.leads_to[..., None] == [RESTART, *model.landings]
    near = ~far.any(axis=2)
    neighbours = np.where(near, model.leads_to, np.arange(len(paid))[:, None])
    columns = np.hstack([(weights[..., None] * far).sum(axis=1), paid])
    with np.errstate(all="ignore"):
        try:
            solved = _solve_banded(neighbours, weights * near, columns)
            ends, count = (
                np.vstack([solved[model.starts].mean(axis=0), solved[[*model.landings]]]),
                far.shape[2],
            )
            those = np.linalg.solve(np.eye(count) - ends[:, :count], ends[:, count:])
        except np.linalg.LinAlgError:
            return np.full_like(paid, np.inf)
        return np.asarray(solved[:, count:] + solved[:, :count] @ those)


def _solve_banded(neighbours: Array, weights: Array, paid: Array) -> Array:
    """Gaussian elimination in blocks, each touching only the next. Far quicker than one big matrix."""
    count = len(paid)
    squares = np.arange(count)[:, None]
    size = max(16, int(np.abs(neighbours - squares).max()))
    blocks = -(-count // size)
    # Each equation's coefficients for the block before its own, its own, and the one after.
    band = np.zeros((blocks * size, 3 * size))
    band[:, size : 2 * size] = np.tile(np.eye(size), (blocks, 1))
    np.subtract.at(band, (squares, neighbours - (squares // size - 1) * size), weights)
    rows = np.hstack([band, np.pad(paid, ((0, len(band) - count), (0, 0)))]).reshape(blocks, size, -1)

    reduced = [np.zeros((size, size + paid.shape[1]))]
    for row in rows:
        carried = row[:, :size] @ reduced[-1]
        row[:, 3 * size :] -= carried[:, size:]
        reduced.append(np.linalg.solve(row[:, size : 2 * size] - carried[:, :size], row[:, 2 * size :]))
    solved = [np.zeros((size, paid.shape[1]))]
    for block in reduced[:0:-1]:
        solved.append(block[:, size:] - block[:, :size] @ solved[-1])
    return np.vstack(solved[:0:-1])[:count]
