"""A world as a Markov decision process: its rules as tables (`model.py`) and its true values (`exact.py`).

`listed.py` converts to and from Gymnasium's tables. Worlds make a model and learners plan with one, so
it sits below both.
"""
