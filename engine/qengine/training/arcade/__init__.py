"""The Arcade: a DQN agent learning the small maze. Start with `run.py`."""
