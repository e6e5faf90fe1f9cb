"""Runs visitors' Python where it can reach nothing: no storage, no page and no network.

`pool.py` is the way in, `inside.py` is the far end, and `static/sandbox/` builds the walls between them.
"""
