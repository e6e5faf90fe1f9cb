"""Training and examining a Four ghosts brain.

recipe      the settings
pilot       a brain at the controls, and one decision's update; the page uses this
trainer     the learning loop
run         a whole run: checkpoints, validation, the best brain
exam        scoring a brain
evidence    the training record that the page shows
"""
