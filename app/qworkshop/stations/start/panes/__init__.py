"""The front page’s words and pictures."""
