"""Q-learning and DQN in plain numpy, written to be read. Start with `td.py`."""
