"""Checking on one's own computer. Nothing here is a sandbox: the code runs with all of its user's rights."""

import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from qengine.forge.diagnosis import Diagnosis
from qengine.forge.faults import Error
from qengine.forge.inside.trials import probe
from qengine.forge.inside.watch import Stop, described
from qengine.forge.jobs import MOST_BYTES, Job, Outcome, Reply, T, Work
from qengine.forge.verdict import Verdict


def diagnose(train: Callable[..., Any], seconds: float = math.inf) -> Verdict:
    """Tries `train(env, steps, gamma, seed)` on the tiny tasks. Errors of no known kind are raised."""
    diagnosis = Diagnosis(seconds).run()
    raised: dict[str, BaseException] = {}
    try:
        cases, seconds = next(diagnosis)
        while True:
            outcomes = []
            for case in cases:
                try:
                    value = probe(train, seconds, *case)
                except (Exception, Stop) as error:
                    outcomes.append(Outcome(error=(fault := Error(**described(error)))))
                    raised.setdefault(fault.advised, error)
                    break
                outcomes.append(Outcome(value))
                seconds -= value["seconds"]
            with np.errstate(all="ignore"):
                cases, seconds = diagnosis.send(outcomes)
    except StopIteration as done:
        verdict: Verdict = done.value
    if isinstance(cause := raised.get(verdict.headline), Exception):
        raise cause
    return verdict


def finish(work: Work[T], run: Callable[[Job], Reply]) -> T:
    try:
        job = next(work)
        while True:
            job = work.send(run(job))
    except StopIteration as done:
        result: T = done.value
        return result


def in_child_process(job: Job) -> Reply:
    """So that an endless loop or a crash ends only the child."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        reply = Path(folder) / "reply"
        reply.touch()
        seconds = str(math.ceil(job.seconds))
        command = [sys.executable, "-P", "-B", "-m", "qengine.forge.inside", str(reply), seconds]
        quiet: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        environment = {"OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "Agg"} | os.environ
        try:
            subprocess.run(command, input=job.text.encode(), timeout=job.seconds, env=environment, **quiet)
            stopped = "crash"  # Of no account if every line came.
        except subprocess.TimeoutExpired:
            stopped = "time"
        with reply.open("rb") as file:
            sent = file.read(MOST_BYTES)
    return Reply(sent.decode("latin-1").split("\n"), "output" if len(sent) == MOST_BYTES else stopped)
