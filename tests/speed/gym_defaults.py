"""What `qworkshop train` reaches with no options: `python tests/speed/gym_defaults.py TASK [SEED…]`.

Its seeds are 201 to 210 unless given, which nothing was tuned on.
"""

import contextlib
import io
import sys
import tempfile
import time

from qworkshop.cli import main


def output_of(*words):
    with contextlib.redirect_stdout(text := io.StringIO()):
        assert main(words) == 0
    return text.getvalue().splitlines()[-1]


if __name__ == "__main__":
    task, *seeds = sys.argv[1:]
    for seed in seeds or map(str, range(201, 211)):
        with tempfile.TemporaryDirectory() as folder:
            out, began = f"{folder}/brain.npz", time.process_time()
            saved = output_of("train", task, "--out", out, "--seed", seed).partition(" to ")[0]
            seconds, exam = time.process_time() - began, output_of("exam", task, "--brain", out)
            print(f"seed {seed}, {seconds:.1f} s. {saved}: {exam}", flush=True)
