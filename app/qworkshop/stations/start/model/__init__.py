"""The run behind the picture."""
