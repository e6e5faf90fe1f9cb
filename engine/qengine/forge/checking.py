"""Checking a student's file: which jobs to run, and what to make of their replies."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

import numpy as np

from qengine.forge.diagnosis import Diagnosis
from qengine.forge.exercises import EVERYTHING, EXERCISES
from qengine.forge.faults import Error
from qengine.forge.jobs import MALFORMED, Job, Outcome, Reply, Work
from qengine.forge.verdict import Verdict
from qengine.forge.workbook import TOP, definitions, sections, tidy, without_words

JOB_SECONDS, PATIENT_JOB_SECONDS = 5, 20
"""For loading a file and trying its functions, which usually takes a fraction of a second."""
AGENT_SECONDS, PATIENT_AGENT_SECONDS = 13, 120
"""For all of a whole agent's training."""

Trial = tuple[str, str, list[Any]]
"""An exercise's name, how it is tried, and its cases."""
Tried = Sequence[Outcome] | None
"""None if the file doesn't have the exercise."""


def check(
    source: str, names: Iterable[str], patient: bool = False, path: str = "", agent_seconds: float = 0
) -> Work[dict[str, Verdict]]:
    """A verdict on each exercise. `path` is where the file lies, if it is to import from beside itself."""
    file = StudentFile(tidy(source), path, PATIENT_JOB_SECONDS if patient else JOB_SECONDS)
    names = list(names)
    verdicts = yield from file.check_functions([name for name in names if EVERYTHING[name].judge])
    for name in names:
        if not EVERYTHING[name].judge:
            seconds = agent_seconds or (PATIENT_AGENT_SECONDS if patient else AGENT_SECONDS)
            verdicts[name] = yield from file.check_agent(name, seconds)

    used = {name: file.calls(name) for name in names if verdicts[name].result == "fail"}
    unchecked = [name for name in EXERCISES if name not in verdicts and any(name in u for u in used.values())]
    verdicts |= yield from file.check_functions(unchecked)
    for name, calls in used.items():
        notes = [
            f"It calls your {call}, so mend that first." for call in calls if verdicts[call].result == "fail"
        ]
        verdicts[name] = replace(verdicts[name], headline=" ".join([verdicts[name].headline, *notes[:1]]))
    return {name: file.with_notes(name, verdicts[name]) for name in names}


class StudentFile:
    def __init__(self, source: str, path: str, seconds: float) -> None:
        self.source, self.path, self.seconds = source, path, seconds
        self.sections = {section.name: section for section in sections(source)}
        self.loaded: dict[str, Outcome] = {}
        self.left_out: set[str] = set()
        """The sections that had to be stopped from outside, and aren't run again."""

    def check_functions(self, names: Sequence[str]) -> Work[dict[str, Verdict]]:
        judges = {name: judge for name in names if (judge := EVERYTHING[name].judge)}
        tried = yield from self._run([(name, judge.trial, judge.inputs()) for name, judge in judges.items()])
        verdicts = {}
        for name, judge in judges.items():
            try:
                with np.errstate(all="ignore"):
                    verdicts[name] = self._unjudged(name, tried[name]) or judge.verdict(tried[name] or [])
            except MALFORMED:
                verdicts[name] = Verdict.broken(Error("garbled"))
        return verdicts

    def check_agent(self, name: str, seconds: float) -> Work[Verdict]:
        diagnosis = Diagnosis(seconds).run()
        cases, seconds = next(diagnosis)
        while True:
            tried = yield from self._run([(name, "probe", cases)], max(0, seconds))
            if verdict := self._unjudged(name, tried[name]):
                return verdict
            try:
                with np.errstate(all="ignore"):
                    cases, seconds = diagnosis.send(tried[name] or [])
            except StopIteration as done:
                concluded: Verdict = done.value
                return concluded
            except MALFORMED:
                return Verdict.broken(Error("garbled"))

    def calls(self, name: str) -> list[str]:
        """The other exercises that this one's section calls."""
        if name not in self.sections:
            return []
        _, first, last, _ = self.sections[name]
        code = without_words("\n".join(self.source.split("\n")[first - 1 : last]))
        called = set(re.findall(r"(?<![\w.])(?<!def )(\w+)\(", code))
        return [other for other, exercise in EXERCISES.items() if other in called - {name} and exercise.judge]

    def with_notes(self, name: str, verdict: Verdict) -> Verdict:
        headline = verdict.headline
        if verdict.result != "pass" and [found for found, _ in definitions(self.source)].count(name) > 1:
            headline += f" Your file defines {name} more than once, and Python uses the last."
        printed = "".join(self.loaded[part].printed for part in (TOP, name) if part in self.loaded)
        return replace(verdict, headline=headline, printed=printed + verdict.printed)

    def _unjudged(self, name: str, outcomes: Tried) -> Verdict | None:
        """The verdict on an exercise that couldn't be loaded, or hasn't been written."""
        for part in (TOP, name):
            if part in self.loaded and (error := self.loaded[part].error):
                return Verdict.broken(error)
        if outcomes is None:
            own = [found for found, _ in definitions(self.source) if found not in EVERYTHING]
            near = "".join(f", but it has {found}" for found in get_close_matches(name, own, 1, 0.75))
            return Verdict("missing", f"Your file has no {name}{near}.")
        error = outcomes[0].error if outcomes else None
        if error and (error.kind, error.within) == ("NotImplementedError", name):
            return Verdict("missing", error.sentence, line=error.line)
        return None

    def _run(self, trials: list[Trial], training: float = 0) -> Work[dict[str, Tried]]:
        """Whatever stops the interpreter takes the blame, and the rest are tried again without it."""
        tried: dict[str, Tried] = {name: None for name, _, _ in trials}
        while trials and TOP not in self.left_out:
            running = [section for name, section in self.sections.items() if name not in self.left_out]
            reply = yield Job.of(
                self.source, running, self.seconds + training, trials, training, path=self.path
            )
            loaded, answered = _read(
                reply, [section.name for section in running], [name for name, _, _ in trials]
            )
            self.loaded |= loaded
            tried |= answered
            trials = trials[len(answered) :]
            stop = Outcome(error=Error(reply.stopped or "garbled"))
            if len(loaded) < len(running):
                self.left_out.add(culprit := running[len(loaded)].name)
                self.loaded[culprit] = stop
            elif trials and not (answered and reply.stopped == "time"):  # Or else others used up its time.
                tried[trials.pop(0)[0]] = [stop]
        return tried


def _read(reply: Reply, parts: list[str], names: list[str]) -> tuple[dict[str, Outcome], dict[str, Tried]]:
    """A message for each section and then for each trial, as far as they come in that order."""
    messages = iter(reply.messages())
    loaded: dict[str, Outcome] = {}
    tried: dict[str, Tried] = {}
    try:
        for part in parts:
            loaded[part] = Outcome.read(next(messages)["loaded"])
        for name in names:
            outcomes = next(messages)["tried"]
            tried[name] = None if outcomes is None else [Outcome.read(outcome) for outcome in outcomes]
    except (StopIteration, *MALFORMED):
        pass
    return loaded, tried
