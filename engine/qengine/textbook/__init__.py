"""The methods as a textbook writes them: one run at a time, plain loops, no speed tricks. Start here.

    tables.py       ε-greedy, Q-learning, SARSA and Double Q-learning, and the loops that play
    network.py      a network's forward pass, and backpropagation
    dqn.py          the whole DQN loop

    returns.py      discounted, n-step and λ-returns
    planning.py     value iteration and policy iteration
    replay.py       DQN's memory
    targets.py      DQN's and Double DQN's targets, and the frozen copy's soft update
    adam.py         the optimiser
    whole_games.py  n-step methods, eligibility traces and policy gradients

Nothing here uses the rest of the engine, which the tests check against it. These are also the Forge's model
answers. Sections refer to Sutton and Barto, *Reinforcement Learning: An Introduction*, 2nd edition.
"""
