"""What `qworkshop train` reaches with no options: `python tests/speed/gym_defaults.py [TASK [SEED…]]`.

With no task it tries each built-in one. Its seeds are 201 to 210 unless given, which nothing was tuned on.
"""

import contextlib
import io
import sys
import tempfile
import time

from qengine.training.recipes import BUILT_IN
from qworkshop.cli import main


def output_of(*words):
    with contextlib.redirect_stdout(text := io.StringIO()):
        assert main(words) == 0
    return text.getvalue().splitlines()[-1]


def report(task, seed):
    with tempfile.TemporaryDirectory() as folder:
        out, began = f"{folder}/brain.npz", time.process_time()
        saved = output_of("train", task, "--out", out, "--seed", seed).partition(" to ")[0]
        seconds, exam = time.process_time() - began, output_of("exam", task, "--brain", out)
        print(f"{task}, seed {seed}, {seconds:.1f} s. {saved}: {exam}", flush=True)


if __name__ == "__main__":
    for task in sys.argv[1:2] or BUILT_IN:
        for seed in sys.argv[2:] or map(str, range(201, 211)):
            report(task, seed)
