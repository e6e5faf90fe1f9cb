import os
import sqlite3
from contextlib import closing

import pytest

# One thread keeps float sums repeatable, and leaves the other cores to the other test processes.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def compiled_games(tmp_path_factory):
    """Fills numba's cache for Four ghosts. Test processes take turns, so that only the first compiles."""
    from qengine.training.four_ghosts.exam import play_games  # Only now, as numpy reads the setting above.

    # A transaction is the standard library's one lock between processes that works on every system.
    with closing(sqlite3.connect(tmp_path_factory.getbasetemp().parent / "numba.lock", timeout=600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        play_games(None, [0])


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "browser" or item.get_closest_marker("thorough"):
            item.add_marker(pytest.mark.slow)
    # The files with long tests go first, so that no process is left alone with one at the end.
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: (item.path.parent.name != "browser", item.path not in slow_files))
