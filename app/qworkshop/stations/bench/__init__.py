"""The Bench: one update, worked out. `state.py` holds the numbers, and `view.py` puts them on the page."""
