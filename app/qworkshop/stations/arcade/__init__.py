"""The Arcade: a network learns the maze, live.

A `Trainer` learns in a background worker and sends reports. `ArcadeState` directs it, and saves what it
learns. Races run on a pool of workers of their own. Only the modules in `maze/` know what the game is.
"""
