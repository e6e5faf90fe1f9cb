"""Where a learner meets a world.

task          what a game must declare to get all of the following
run, record   a run that can be advanced, changed and watched, and what its brain file says of it
exam, best    scoring a brain, and keeping the best one
recipes       the Gymnasium tasks that come with a recipe, and gym_settings, the settings of any such run
arcade/       the small maze as a task, and races between settings
four_ghosts/  the 1980 game's long run, on two cores and with checkpoints
tank/         the tabular methods in a grid world
"""
