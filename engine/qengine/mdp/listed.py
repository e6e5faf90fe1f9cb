"""To and from Gymnasium's `P`, where P[square][move] lists each (chance, next square, reward, over)."""

from typing import Any

import numpy as np

from qengine.errors import InputError
from qengine.mdp.model import RESTART, Model

Outcome = tuple[float, int, float, bool]


def list_outcomes(model: Model) -> dict[int, dict[int, list[Outcome]]]:
    return {
        square: {move: _outcomes(model, square, move) for move in range(model.moves)}
        for square in range(len(model.open))
    }


def read_outcomes(listed: Any, squares: int, moves: int, first_square: int = 0, first_move: int = 0) -> Model:
    """Each outcome is a direction of its own. Game over leads to one more square, after the last."""
    lists = [
        [_checked(listed, first_square + square, first_move + move) for move in range(moves)]
        for square in range(squares)
    ]
    shape = (squares + 1, max(sum(map(len, by_move)) for by_move in lists))
    drift, leads_to, reward = np.zeros((shape[0], moves, shape[1])), np.full(shape, squares), np.zeros(shape)
    drift[squares, :, 0] = 1
    for square, by_move in enumerate(lists):
        ways = [(move, *outcome) for move, outcomes in enumerate(by_move) for outcome in outcomes]
        for way, (move, chance, reached, paid, over) in enumerate(ways):
            if not over and reached - first_square not in range(squares):
                raise InputError(f"P[{first_square + square}] leads to {reached}, which is no state")
            drift[square, move, way], reward[square, way] = chance, paid
            leads_to[square, way] = squares if over else reached - first_square
    return Model(drift, leads_to, reward, np.arange(squares + 1) < squares, starts=np.zeros(1, int))


def _outcomes(model: Model, square: int, move: int) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for way, chance in enumerate(model.drift_from(square)[move].tolist()):
        leads_to = int(model.leads_to[square, way])
        reached = model.starts.tolist() if leads_to == RESTART else [leads_to]
        paid, over = float(model.reward[square, way]), not model.goes_on[square, way]
        outcomes += [(chance / len(reached), each, paid, over) for each in reached if chance]
    return outcomes


def _checked(listed: Any, square: int, move: int) -> list[Outcome]:
    try:
        outcomes = [(float(p), int(to), float(r), bool(over)) for p, to, r, over in listed[square][move]]
    except (LookupError, TypeError, ValueError):
        raise InputError(f"P[{square}][{move}] must list (chance, next state, reward, terminated)") from None
    chances = [outcome[0] for outcome in outcomes]
    if not (abs(sum(chances) - 1) < 1e-6 and min(chances) >= 0 and np.isfinite(outcomes).all()):
        raise InputError(f"P[{square}][{move}] needs finite rewards, and chances that add up to 1")
    return [(chance / sum(chances), to, paid, over) for chance, to, paid, over in outcomes if chance]
