"""The Ripple Tank: value spreading through a grid world, by any method of a first course.

`TankState` steps one or two boards together in the page's worker. Only the comparisons over many runs go to
background workers. `grid_pane.py` turns the pointer's place on a board into squares.
"""
