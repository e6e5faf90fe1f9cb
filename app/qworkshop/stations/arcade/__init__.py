"""The Arcade: a network learns a task, live.

A `Trainer` learns in a background worker and sends reports. `ArcadeState` directs it, and saves what it
learns. Races run on a pool of workers of their own.

Only `maze/` and `gym/` know what the game is. Each has a `ShownTask` for the page (see `shown.py`), and a
`Show` for the trainer (see `worker/show.py`).
"""
