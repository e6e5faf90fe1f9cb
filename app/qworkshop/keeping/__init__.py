"""What lies under every station, and needs no browser. Start with `keeper.py`."""
