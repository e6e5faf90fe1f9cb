"""Four ghosts: a trained brain plays the full 1980 game.

A `GameRunner` plays in a background worker. It sends 60 pictures a second straight to the canvas in
`screen/`, and a few reports a second to `FourGhostsState`, the keeper, which starts and stops it.
A visitor's own brain is trained in other workers: see `model/training.py`.
"""
