"""The Ripple Tank: value spreading through a grid world, by any method of a first course."""
