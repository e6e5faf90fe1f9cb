"""`python -m qengine.forge.inside REPLY SECONDS`: does the job on stdin, and writes its lines to a file."""

import contextlib
import os
import sys
from pathlib import Path

from qengine.forge.inside.runner import run

MOST_MEMORY = 4 * 2**30

if sys.platform != "win32":
    import resource

    # The limit on CPU time ends this process even if its parent is killed first.
    cpu_seconds = (int(sys.argv[2]) + 1) * (os.cpu_count() or 1)
    for limit, most in ((resource.RLIMIT_DATA, MOST_MEMORY), (resource.RLIMIT_CPU, cpu_seconds)):
        with contextlib.suppress(ValueError):  # A lower limit is already in force.
            resource.setrlimit(limit, (most, most))

with Path(sys.argv[1]).open("w", encoding="ascii") as reply:
    run(sys.stdin.read(), lambda line: print(line, file=reply, flush=True))
os._exit(0)  # Without waiting for any thread that the student's code started.
