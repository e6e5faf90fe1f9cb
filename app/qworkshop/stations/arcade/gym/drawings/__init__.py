"""Our pictures of Gymnasium tasks: plain numbers in, HTML out. None of this imports Gymnasium.

`senses` is always the row of numbers that the network is given, in the task's own units.
"""
