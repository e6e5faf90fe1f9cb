"""Gymnasium’s tasks in the Arcade. Only `show.py` imports Gymnasium."""
