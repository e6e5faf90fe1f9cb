"""The visitor's own Gymnasium class as the Arcade's task. It runs only in the sandbox, after a press.

Only `inside/` ever runs that code. The page imports just `shown.py` until this task is chosen.
"""
