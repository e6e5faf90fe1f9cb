import os

# One thread keeps float sums repeatable, and leaves the other cores to the other test processes.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
