"""The front page: the whole of DQN as one living picture."""
