"""The exercise on the replay memory, which is judged by its length and by what comes out of it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from qengine.forge.exercise import Exercise, only
from qengine.forge.inside.plain import packed, plain
from qengine.forge.jobs import Outcome
from qengine.forge.ladder.exploring import plausible
from qengine.forge.verdict import Verdict
from qengine.forge.wording import literal
from qengine.textbook.replay import ReplayMemory

DRAWN = 120
"""Enough that every item of five comes up, but for luck of one in 10¹⁰."""


class Case(NamedTuple):
    capacity: int
    added: list[Any]
    n: int

    @property
    def times(self) -> int:
        return DRAWN // self.n if min(self.capacity, len(self.added)) > 1 else 20

    def __str__(self) -> str:
        items = ", ".join(map(literal, self.added))
        return f"ReplayMemory({self.capacity}), after adding {items}; then sample({self.n}, rng), many times"


def numbered(count: int) -> list[int]:
    return list(range(101, 101 + count))


CASES = [
    *(Case(capacity, numbered(count), 1) for capacity, count in ((3, 1), (3, 2), (2, 3), (1, 2))),
    Case(3, numbered(3), 2),
    Case(3, numbered(8), 2),
    Case(5, numbered(12), 3),
    Case(2, [np.array([k, 0.5]) for k in numbered(3)], 2),
    Case(2, [(np.array([k, 0.5]), 1, False) for k in numbered(3)], 2),
]
NUMBERED = 7
"""How many of the cases add plain numbers. Most slips are told apart on these."""

SLIPS: list[tuple[str, Any]] = [
    ("never-forgets", lambda c, items, n: (len(items), items)),
    ("full-memory-refuses", lambda c, items, n: (len(items[:c]), items[:c])),
    ("newest-goes-first", lambda c, items, n: (len(items[:c]), items[:-1][: c - 1] + items[-1:])),
    (
        "one-slot-overwritten",
        lambda c, items, n: (len(items[:c]), items[1:c] + (items[c:] or items[:1])[-1:]),
    ),
    ("capacity-off-by-one", lambda c, items, n: (len(items[: c + 1]), items[-c - 1 :])),
    ("capacity-off-by-one", lambda c, items, n: (len(items[: c - 1]), items[::-1][: c - 1])),
    ("length-counts-all", lambda c, items, n: (len(items), items[-c:])),
    ("length-is-capacity", lambda c, items, n: (c, items[-c:])),
    ("length-is-capacity", lambda c, items, n: (c, [*[None] * c, *items][-c:])),
    ("empty-slots-sampled", lambda c, items, n: (len(items[:c]), [*[None] * c, *items][-c:])),
    ("sample-not-random", lambda c, items, n: (len(items[:c]), items[-n:])),
    ("sample-not-random", lambda c, items, n: (len(items[:c]), items[-c:][:n])),
    ("sample-not-random", lambda c, items, n: (len(items[:c]), ring(c, items)[:n])),
    ("last-item-never-sampled", lambda c, items, n: (len(items[:c]), items[-c:][:-1])),
    ("last-item-never-sampled", lambda c, items, n: (len(items[:c]), ring(c, items)[:-1])),
    ("slots-for-items", lambda c, items, n: (len(items[:c]), range(len(items[:c])))),
]
"""From the capacity, the items added and a sample's size: the length, and the items that come out."""


def ring(capacity: int, items: list[Any]) -> list[Any]:
    return list({place % capacity: item for place, item in enumerate(items)}.values())


def drawn(outcome: Outcome) -> Counter[str]:
    samples = outcome.value["samples"]
    return Counter(literal(item) for sample in samples if isinstance(sample, list) for item in sample)


def holds(outcome: Outcome, length: int, items: Any) -> bool:
    return outcome.value["lengths"][1] == length and set(drawn(outcome)) == {literal(plain(i)) for i in items}


def fault(case: Case, outcome: Outcome) -> str:
    """What is wrong, if anything is."""
    kept, samples = case.added[-case.capacity :], outcome.value["samples"]
    if outcome.value["lengths"] != [0, len(kept), len(kept)]:
        lengths = "{} when new, {} after adding and {} after sampling".format(*outcome.value["lengths"])
        return f"Your memory's length is wrong: {literal(lengths)}."
    if len(samples) != case.times or any(not isinstance(s, list) or len(s) != case.n for s in samples):
        return f"sample({case.n}, rng) should return a list of that many items."
    if not holds(outcome, len(kept), kept):
        return "The wrong items come out of your memory."
    if not all(plausible(count, case.times * case.n, 1 / len(kept)) for count in drawn(outcome).values()):
        return "Some items come out far more often than others. Each should be as likely as the next."
    if case.n > 1 and all(sample == sample[:1] * case.n for sample in samples):
        return "Each of your samples is one item over and over. Its items should be drawn separately."
    return ""


def slip_of(outcomes: Sequence[Outcome]) -> str | None:
    lengths = [outcome.value["lengths"] for outcome in outcomes if not outcome.error]
    if any(after < before for _, before, after in lengths):
        return "sampling-forgets"
    if lengths and lengths[0][0] == 0 and any(when_new for when_new, _, _ in lengths):
        return "memories-shared"
    if len(outcomes) < len(CASES):
        return None
    if all(not outcome.error and not any(outcome.value["samples"]) for outcome in outcomes):
        return "no-return" if outcomes[0].value["samples"][0] is None else None
    arrays = outcomes[NUMBERED]
    if not arrays.error and holds(arrays, 2, CASES[NUMBERED].added[-1:]) and _fits(outcomes, _reused, _right):
        return "reused-array"
    return only(name for name, slip in SLIPS if _fits(outcomes, slip))


def _right(capacity: int, items: list[Any], n: int) -> Any:
    return len(items[:capacity]), items[-capacity:]


def _reused(capacity: int, items: list[Any], n: int) -> Any:
    return len(items[:capacity]), items[-1:]


def _fits(outcomes: Sequence[Outcome], *forms: Any) -> bool:
    """A slip that leaves nothing to sample may well raise an error instead."""
    return any(
        all(
            not form(*case)[1] if outcome.error else holds(outcome, *form(*case))
            for case, outcome in zip(CASES[:NUMBERED], outcomes, strict=False)
        )
        for form in forms
    )


class Memories:
    trial = "remember"

    def inputs(self) -> list[Any]:
        return [packed([*case, case.times]) for case in CASES]

    def example(self) -> str:
        memory, lines = ReplayMemory(2), ["memory = ReplayMemory(2)"]
        for item in "abc":
            memory.add(item)
            lines.append(
                f"memory.add({item!r})  # It holds {sorted(memory.items)}, and its length is {len(memory)}."
            )
        sample = memory.sample(2, np.random.default_rng(1))
        return "\n".join([*lines, f"memory.sample(2, rng)  # Perhaps {sample}."])

    def verdict(self, outcomes: Sequence[Outcome]) -> Verdict:
        for number, case in enumerate(CASES):
            outcome, kept = outcomes[number], case.added[-case.capacity :]
            details = {"case": str(case), "printed": outcome.printed}
            details["ours"] = f"length {len(kept)}, and samples of {', '.join(map(literal, kept))}"
            if outcome.error:
                return Verdict.broken(outcome.error, slip_of(outcomes), **details)
            if headline := fault(case, outcome):
                items = ", ".join(sorted(drawn(outcome))) or "nothing"
                details["yours"] = literal(f"length {outcome.value['lengths'][1]}, and samples of {items}")
                return Verdict.wrong(slip_of(outcomes), headline, **details)
        return Verdict(
            "pass", "It keeps the right items, and samples them evenly.", printed=outcomes[0].printed
        )


STARTER = '''class ReplayMemory:
    """Holds the newest `capacity` items."""

    def __init__(self, capacity):
        raise NotImplementedError

    def add(self, item):
        raise NotImplementedError

    def sample(self, n, rng):
        """A list of n items, drawn at random."""
        raise NotImplementedError

    def __len__(self):
        raise NotImplementedError
'''

REPLAY_MEMORY = Exercise(
    "ReplayMemory",
    "A replay memory",
    "Moves that follow each other are much alike, so DQN learns from a random mix of old ones. Write a "
    "memory that holds up to `capacity` items, and drops the oldest to make room. An item may be anything, "
    "such as a tuple that holds arrays. `sample` returns `n` items at random, with or without repeats, and "
    "`len(memory)` says how many are held.",
    "length = min(items added, capacity); each item's chance in a draw = 1 ÷ length",
    "#blackboard?card=replay",
    "See why old moves help on the Blackboard",
    STARTER,
    (
        "Keep the items in a list that `__init__` makes.",
        "When the list is full, drop its first item. Quicker still, write over the oldest and remember its "
        "place.",
        "Draw places with `rng.integers(len(self), size=n)`, and look each one up. `rng.choice` on the items "
        "themselves would try to make one array of them.",
    ),
    Memories(),
)
