"""The Arcade. A `Trainer` learns in a background worker, a `Coach` directs it, and `view.py` shows both."""
