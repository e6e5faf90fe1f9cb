"""Training and examining a Four ghosts brain.

recipe      the settings
pilot       a brain at the controls, and one decision's update; the page uses this
trainer     the agent and its practice games, on two cores
run         a whole run: checkpoints, validation, the best brain
exam        the exam, on all cores
"""
