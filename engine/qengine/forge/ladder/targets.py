"""Exercises on DQN's targets and its frozen copy."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from qengine.forge.exercise import Exercise, starter
from qengine.forge.formulas import Case, Formula, numbers
from qengine.forge.inside.plain import unpacked
from qengine.forge.jobs import Outcome
from qengine.forge.ladder.one_step import BEST_SLIPS, TARGET_SLIPS, target, target_sum
from qengine.forge.verdict import Verdict
from qengine.forge.wording import figure, term
from qengine.td import Array
from qengine.textbook.targets import double_dqn_targets, dqn_targets, soft_update

ENDINGS = [(False, False), (True, False), (False, True), (True, True)]
"""Terminated and truncated. A game may end on the very move that reaches its time limit."""
CUT_SHORT = " (only cut short, so the next value stays)"


def double_cases(rng: np.random.Generator) -> Iterator[Case]:
    for batch, moves in ((1, 2), (1, 3), (2, 2), (3, 2), (6, 4)):
        for number, gamma in enumerate((0.9, 0.9, 0.5, 0.5, 1.0)):
            over, cut_short = np.array([ENDINGS[(number + row) % 4] for row in range(batch)]).T
            # No row has a tie, which two right answers might settle differently.
            live, frozen = (
                np.array([rng.permutation(12)[:moves] for _ in range(batch)]) - (12.0 if number == 4 else 3.0)
                for _ in range(2)
            )
            yield numbers(rng, batch), live, frozen, over, cut_short, gamma


def dqn_cases(rng: np.random.Generator) -> Iterator[Case]:
    return (case[:1] + case[2:] for case in double_cases(rng))


def dqn_working(rewards: Array, values: Array, over: Array, cut_short: Array, gamma: float) -> str:
    return "\n".join(
        f"Row {row}: {target_sum(reward, values[row], over[row], gamma)}"
        + CUT_SHORT * bool(cut_short[row] and not over[row])
        for row, reward in enumerate(rewards)
    )


def double_working(rewards: Array, live: Array, frozen: Array, *rest: Any) -> str:
    picks = f"The live network picks {', '.join(f'move {move}' for move in live.argmax(axis=1))}."
    return f"{picks}\n{dqn_working(rewards, picked(live, frozen), *rest)}"


def picked(picker: Array, valuer: Array) -> Any:
    return valuer[np.arange(len(picker)), picker.argmax(axis=1)]


def targets(next_value: Any, rewards: Array, *rest: Any, target: Any = target, ends: Any = None) -> Any:
    """Either exercise's targets, in which any one part can be made wrong."""
    *values, over, cut_short, gamma = rest
    return target(rewards, next_value(*values), ends(over, cut_short) if ends else over, gamma)


def shared_slips(next_value: Any) -> list[tuple[str, Any]]:
    right = partial(targets, next_value)
    return [
        *((name, partial(right, target=slip)) for name, slip in TARGET_SLIPS),
        ("time-limit-as-game-over", partial(right, ends=np.logical_or)),
        ("flags-swapped", partial(right, ends=lambda over, cut_short: cut_short)),
        ("if-on-a-batch", partial(right, ends=lambda over, cut_short: bool(over))),
        ("column-of-targets", lambda *case: right(*case)[:, None]),
        ("square-of-targets", partial(targets, lambda *values: next_value(*values)[:, None])),
        ("square-of-targets", partial(right, target=lambda r, *rest: target(r[:, None], *rest))),
    ]


DQN_SLIPS = [
    *shared_slips(lambda values: values.max(axis=1)),
    *((name, partial(targets, best)) for name, best in BEST_SLIPS),
    ("max-of-everything", partial(targets, np.max)),
    ("wrong-axis", partial(targets, lambda values: values.max(axis=0))),
]
DOUBLE_SLIPS = [
    *shared_slips(picked),
    ("plain-for-double", partial(targets, lambda live, frozen: frozen.max(axis=1))),
    ("live-values-too", partial(targets, lambda live, frozen: live.max(axis=1))),
    ("networks-swapped", partial(targets, lambda live, frozen: picked(frozen, live))),
    ("argmax-for-max", partial(targets, lambda live, frozen: live.argmax(axis=1))),
    ("min-for-max", partial(targets, lambda live, frozen: picked(-live, frozen))),
    ("square-of-targets", partial(targets, lambda live, frozen: frozen[:, live.argmax(axis=1)])),
]

DQN_TARGETS = Exercise(
    "dqn_targets",
    "DQN's targets",
    "DQN learns from a batch of remembered moves, and needs a target for each. `next_values` has a row for "
    "each move in the batch, with the frozen copy's values for where it led. `terminated` is true where the "
    "game was over, and `truncated` where a time limit cut it short. Return one target for each row.",
    "target = reward + γ × maxₐ′ Q⁻(s′, a′), where the next value counts as 0 at game over",
    "#bench?position=last-pellet&brain=fresh",
    "See a target at game over on the Bench",
    starter(
        "dqn_targets(rewards, next_values, terminated, truncated, gamma)",
        "The targets, of the shape [batch].",
    ),
    (
        "`next_values.max(axis=1)` gives each row's best value.",
        "`np.where(terminated, 0, best)` makes the next value 0 in just the rows that need it.",
        "A game that was cut short would have gone on, so its future still counts. One argument isn't "
        "needed.",
    ),
    Formula(
        dqn_targets,
        (np.array([1.0, 3]), np.array([[2.0, 5], [8, 9]]), np.array([False, True]), np.zeros(2, bool), 0.9),
        dqn_cases,
        dqn_working,
        DQN_SLIPS,
    ),
)

DOUBLE_DQN_TARGETS = Exercise(
    "double_dqn_targets",
    "Double DQN's targets",
    "The largest of several noisy guesses tends to be too high. So Double DQN asks two networks: in each "
    "row, `next_live` picks the next move, and `next_frozen` says what that move is worth. Return one target "
    "for each row.",
    "target = reward + γ × Q⁻(s′, argmaxₐ′ Q(s′, a′)), where the next value counts as 0 at game over",
    "#blackboard?card=double",
    "Compare Double and plain DQN on the Blackboard",
    starter(
        "double_dqn_targets(rewards, next_live, next_frozen, terminated, truncated, gamma)",
        "The targets, of the shape [batch].",
    ),
    (
        "`next_live.argmax(axis=1)` gives each row's pick.",
        "`next_frozen[np.arange(len(picks)), picks]` takes one value from each row.",
        "The rest is as in `dqn_targets`.",
    ),
    Formula(
        double_dqn_targets,
        (np.array([0.5]), np.array([[3.0, 1, 2]]), np.array([[2.2, 1.5, 2.8]]), *np.zeros((2, 1), bool), 0.9),
        double_cases,
        double_working,
        DOUBLE_SLIPS,
    ),
)


def soft_cases(rng: np.random.Generator) -> Iterator[Case]:
    # Always the four arrays of a network, so that an answer may unpack them by name.
    for inputs, hidden, moves in ((1, 1, 1), (2, 3, 2)):
        shapes = [(inputs, hidden), (hidden,), (hidden, moves), (moves,)]
        for tau in (0.1, 0.25, 1.0, 0.0):
            yield *([numbers(rng, *shape, largest=9) for shape in shapes] for _ in range(2)), tau


def soft_working(frozen: list[Array], live: list[Array], tau: float) -> str:
    firsts = [
        [array.flat[0] for array in arrays] for arrays in (frozen, live, soft_update(frozen, live, tau))
    ]
    return "\n".join(
        f"Array {number}'s first number: "
        f"{figure(1 - tau)} × {term(old)} + {figure(tau)} × {term(new)} = {figure(mix)}"
        for number, (old, new, mix) in enumerate(zip(*firsts, strict=True))
    )


def blend(rule: Any) -> Any:
    return lambda frozen, live, tau: [rule(old, new, tau) for old, new in zip(frozen, live, strict=True)]


SOFT_SLIPS: list[tuple[str, Any]] = [
    ("tau-flipped", lambda frozen, live, tau: soft_update(live, frozen, tau)),
    ("frozen-is-live", lambda frozen, live, tau: live),
    ("frozen-unchanged", lambda frozen, live, tau: frozen),
    ("frozen-not-faded", blend(lambda old, new, tau: old + tau * new)),
    ("error-backwards", blend(lambda old, new, tau: old + tau * (old - new))),
    ("first-array-only", lambda frozen, live, tau: soft_update(frozen, live, tau)[0]),
    ("first-array-only", lambda frozen, live, tau: soft_update(frozen, live, tau)[:1]),
    ("first-array-only", lambda frozen, live, tau: soft_update(frozen, live, tau)[:1] + frozen[1:]),
]


class Sync(Formula):
    """The right numbers aren't enough: they must be in arrays of the frozen copy's own."""

    trial = "sync"

    def verdict(self, outcomes: Sequence[Outcome]) -> Verdict:
        verdict = super().verdict(
            [replace(each, value=each.value and each.value["arrays"]) for each in outcomes]
        )
        for case, outcome in zip(self.inputs(), outcomes, strict=False):
            if verdict.result == "pass" and outcome.value["shared"]:
                details = {"yours": "the arrays of live", "ours": "new arrays with the same numbers"}
                return Verdict.wrong("frozen-shares-arrays", "", case=self._call(unpacked(case)), **details)
        return verdict


SOFT_UPDATE = Exercise(
    "soft_update",
    "The frozen copy",
    "Next values come from a frozen copy of the network (the target network), so that the targets hold "
    "still. The copy must follow the live network, but slowly. `frozen` and `live` are lists of arrays. "
    "Return the frozen copy's new arrays, each moved a share `tau` of the way to the live one.",
    "θ⁻ ← (1 − τ) × θ⁻ + τ × θ",
    "#blackboard?card=soft",
    "Work through a soft update on the Blackboard",
    starter("soft_update(frozen, live, tau)", "A list of the frozen copy's new arrays."),
    (
        "`zip(frozen, live)` pairs each frozen array with its live one.",
        "Try the ends in your head: τ = 0 should change nothing, and τ = 1 should copy the live network.",
    ),
    Sync(soft_update, ([np.array([4.0])], [np.array([10.0])], 0.01), soft_cases, soft_working, SOFT_SLIPS),
)
