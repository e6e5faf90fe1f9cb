"""All that is particular to the maze. The rest of the Arcade knows it through `task` and `pictures`."""
