"""One module for each drawer, with a `build(station)`. Some also take the board, to bring it into view."""
