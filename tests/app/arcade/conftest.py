import pytest


@pytest.fixture(autouse=True)
def quick_turns(monkeypatch):
    """Games for the eye are played without the waits."""
    for name in ("TURN", "WATCHED_TURN"):
        monkeypatch.setattr(f"qworkshop.stations.arcade.worker.trainer.{name}", 0.002)
