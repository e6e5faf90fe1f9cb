"""Turns pinned packages and this project into a static site, and serves it."""
