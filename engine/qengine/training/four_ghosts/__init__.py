"""Training and examining a Four ghosts brain.

recipe      the settings
pilot       a brain at the controls, and one decision's update; the page uses this
trainer     the agent and its practice games, on two cores
shares      practice games that any number of workers can play
progress    a measure of practice that costs no exam
live_run    the same training in shares, with a curve and an exact save; the page uses this
run         a whole run: checkpoints, validation, the best brain
exam        the exam, on all cores
"""
