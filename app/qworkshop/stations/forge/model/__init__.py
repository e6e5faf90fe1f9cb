"""The Forge’s work that needs no browser."""
