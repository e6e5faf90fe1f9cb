"""The methods of a first course, for worlds whose squares can be numbered. Start with `methods.py`.

A learner plays many independent runs at once, so every square, move and reward here is an array with one
entry a run. Runs start each game together. One that finishes early waits on its end square, where the
reward, the discount and the value are all 0, so it learns nothing until the next game.

Sections refer to Sutton and Barto, *Reinforcement Learning: An Introduction*, 2nd edition.
"""
