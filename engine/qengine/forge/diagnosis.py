"""Judging a whole agent: try it on the tiny tasks, and give it more steps wherever it is wrong."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from qengine.forge.faults import STOPS
from qengine.forge.formulas import shape
from qengine.forge.jobs import Outcome
from qengine.forge.signatures import close, settled_slip, stalled_slip
from qengine.forge.slips import SLIPS
from qengine.forge.tiny_tasks import DELAYED, EXPLORING, GAMMA, TASKS, TIME_LIMIT, TOLERANCE, Result, Task
from qengine.forge.verdict import Verdict
from qengine.forge.wording import figure, literal, term

FIRST_STEPS, GROWTH, MOST_STEPS = 1000, 4, 256_000
ENOUGH_STEPS, PLENTY_OF_STEPS = 16_000, 64_000
"""An agent isn't called stuck before the first. Before the second, it is called so only when time is up."""
HUGE = 30
"""First guesses that differ by more come from no usual network, whose own differ by about 1."""
OLD_WAYS = ((["reset"], "old-reset"), (["step"], "old-step"), (["step", "reset"], "old-step"))

T = TypeVar("T")
Trying = Generator[tuple[list[Any], float], Sequence[Outcome], T]
"""Yields cases for `inside.trials.probe` with the seconds that are left, and is sent their outcomes."""


class Concluded(Exception):
    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


class Diagnosis:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.results: dict[Task, Result] = {}
        self.printed = ""

    def run(self) -> Trying[Verdict]:
        try:
            yield from self._try(TASKS, FIRST_STEPS)
            if self.results[DELAYED].array_reused and not self.results[DELAYED].right:
                raise Concluded(self._failure(self.results[DELAYED], "reused-array"))
            steps = FIRST_STEPS
            for task in TASKS:
                if not self.results[task].right:
                    steps = yield from self._give_more_steps(task, steps)
            if all(result.unfrozen for result in self.results.values()):
                raise Concluded(Verdict.wrong("no-frozen-copy", ""))
            verdict = Verdict("pass", f"Its values are right on all {len(TASKS)} tiny tasks.")
        except Concluded as concluded:
            verdict = concluded.verdict
            if verdict.working and not verdict.slip and (yield from self._starts_huge()):
                verdict = self._suspecting("huge-units", verdict)
        return replace(verdict, table=self._table(), printed=verdict.printed or self.printed)

    def _give_more_steps(self, task: Task, needed_so_far: int) -> Trying[int]:
        """Returns the steps with which the task came right, or else concludes."""
        while True:
            before = self.results[task]
            affordable = min(0.8 * self.seconds * before.steps / max(before.seconds, 1e-3), MOST_STEPS)
            steps = min(max(GROWTH * before.steps, needed_so_far), int(affordable) // 1000 * 1000)
            if steps < 2 * before.steps:
                raise Concluded(self._out_of_steps(before))
            yield from self._try([task], steps)
            now = self.results[task]
            if now.right:
                return min(steps, ENOUGH_STEPS)
            if not (abs(now.values) < 1e4).all() and not (abs(before.values) < 10).all():
                raise Concluded(
                    self._failure(now, None, "Your values run away. Check the signs and the rate.")
                )
            yield from self._conclude_if_settled(before, now)

    def _starts_huge(self) -> Trying[bool]:
        """Whether an agent that has had no time to learn already values the states far apart."""
        [outcome] = yield [self._case(EXPLORING, 1)], max(self.seconds, 1)
        return not outcome.error and bool(np.ptp(np.array(outcome.value["values"], float)) > HUGE)

    def _suspecting(self, slip: str, verdict: Verdict) -> Verdict:
        if verdict.unsettled:
            return replace(verdict, headline=f"{verdict.headline} {SLIPS[slip]}")
        return replace(verdict, slip=slip, headline=SLIPS[slip])

    def _conclude_if_settled(self, before: Result, now: Result) -> Trying[None]:
        tried = (before.tries > 0) & (now.tries > 0)
        slip = settled_slip(self.results)
        if slip and slip == settled_slip(self.results | {now.task: before}):
            raise Concluded(self._failure(now, slip))
        if not close(now.values, before.values)[tried].all():
            return
        if stalled := stalled_slip(self.results, now):
            if now.steps >= PLENTY_OF_STEPS:
                raise Concluded(self._failure(now, stalled))
        elif now.steps >= ENOUGH_STEPS:
            # The other tasks' values may have been too rough, so far, to tell the bug by.
            steps = FIRST_STEPS * GROWTH
            rough = [
                task for task, result in self.results.items() if result.steps < steps and not result.right
            ]
            if rough and GROWTH * sum(self.results[task].seconds for task in rough) < 0.8 * self.seconds:
                yield from self._try(rough, steps)
            stalled = stalled_slip(self.results, now)
            if not stalled or now.steps >= PLENTY_OF_STEPS:
                raise Concluded(self._failure(now, settled_slip(self.results) or stalled))

    def _out_of_steps(self, result: Result) -> Verdict:
        stalled = stalled_slip(self.results, result)
        if result.steps >= MOST_STEPS or (stalled and result.steps >= ENOUGH_STEPS):
            return self._failure(result, stalled)
        headline = f"Time ran out after {result.steps:,} steps, and your agent may only need more."
        if suspect := settled_slip(self.results) or stalled:
            headline += f" If more don't help, suspect this: {SLIPS[suspect]}"
        else:
            headline += f" If more don't help, look at {result.task.needs}."
        return replace(self._failure(result, None, headline), unsettled=True)

    def _try(self, tasks: Sequence[Task], steps: int) -> Trying[None]:
        outcomes = yield [self._case(task, steps) for task in tasks], self.seconds
        for number, task in enumerate(tasks):
            outcome = outcomes[number]
            self.printed = self.printed or outcome.printed
            if outcome.error:
                raise Concluded((yield from self._explain(task, steps, outcome)))
            self.results[task] = _read(task, steps, outcome.value)
            self.seconds -= self.results[task].seconds

    def _case(self, task: Task, steps: int, old: Sequence[str] = ()) -> list[Any]:
        return [[task.table, task.starts, TIME_LIMIT], steps, GAMMA, old]

    def _explain(self, task: Task, steps: int, outcome: Outcome) -> Trying[Verdict]:
        assert outcome.error
        details: dict[str, Any] = {"case": _described(task, steps), "printed": outcome.printed}
        if outcome.error.kind == "OutOfTime":
            if task in self.results:
                return self._out_of_steps(self.results[task])
            headline = "Time ran out while your agent was still training. It may only need longer."
            return Verdict("fail", headline, unsettled=True, **details)
        slip = "no-reset" if outcome.error.kind == "NoReset" else None
        if outcome.error.kind in ("ValueError", "TypeError", "IndexError", "AttributeError", "RuntimeError"):
            # If a task that answers in the old way cures the error, then that was its cause.
            for old, name in OLD_WAYS:
                again = yield [self._case(task, steps, old)], self.seconds
                if not again[0].error:
                    slip = name
                    break
                if again[0].error.kind in (*STOPS, "OutOfTime"):
                    break
        return Verdict.broken(outcome.error, slip, **details)

    def _failure(self, result: Result, slip: str | None, headline: str = "") -> Verdict:
        task = result.task
        s, a = map(int, np.unravel_index(task.errors(result.values).argmax(), result.values.shape))
        reward, s2 = task.table[s][a]
        rest = "0 (game over)" if s2 is None else term(round(task.truth[s2].max(), 6))
        return Verdict.wrong(
            slip,
            headline or f"Your values are wrong on the task “{task.title}”. Look at {task.needs}.",
            case=_described(task, result.steps),
            yours=_rounded(result.values),
            ours=_rounded(task.truth),
            working=f"Move {a} in state {s} is worth {figure(reward)} + {GAMMA} × {rest} = "
            f"{figure(round(task.truth[s, a], 6))}. You made it {int(result.tries[s, a]):,} times.",
        )

    def _table(self) -> tuple[tuple[str, ...], ...]:
        rows = [
            (
                task.title,
                f"{result.steps:,}",
                literal(round(result.error, 2)),
                "yes" if result.right else "no",
            )
            for task, result in self.results.items()
        ]
        return (("Task", "Steps", "Largest error", f"Within {TOLERANCE}?"), *rows) if rows else ()


def _read(task: Task, steps: int, sent: Any) -> Result:
    if sent["values"] is None:
        raise Concluded(
            Verdict("fail", "train should return a function from one observation to the moves' values.")
        )
    rows = [row[0] if isinstance(row, list) and len(row) == 1 else row for row in sent["values"]]
    for row in rows:
        if not (isinstance(row, list) and len(row) == 2 and all(isinstance(x, int | float) for x in row)):
            slip = "move-for-values" if isinstance(row, int | float) else None
            headline = (
                f"The function that you return gives {shape(row)}, and not a value for each of the 2 moves."
            )
            raise Concluded(Verdict.wrong(slip, headline, case=_described(task, steps), yours=literal(row)))
    values, tries = (np.array(numbers, float).reshape(task.truth.shape) for numbers in (rows, sent["tries"]))
    seconds = max(0.0, float(sent["seconds"]))
    return Result(task, steps, values, tries, seconds, bool(sent["array reused"]), bool(sent["unfrozen"]))


def _described(task: Task, steps: int) -> str:
    return f"train(env, steps={steps}, gamma={GAMMA}, seed=0) on “{task.title}”.\n{task.story}"


def _rounded(values: Any) -> str:
    return "\n".join(f"state {s}: {literal(row.round(2))}" for s, row in enumerate(values))
