"""Learning in grid worlds: the settings, one run, and comparisons over many."""
