"""A world as a Markov decision process: its rules as tables (`model.py`) and its true values (`exact.py`).

Worlds make a model and learners plan with one, so it sits below both.
"""
