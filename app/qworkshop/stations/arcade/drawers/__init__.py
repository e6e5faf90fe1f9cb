"""One module for each of the Arcade’s drawers."""
