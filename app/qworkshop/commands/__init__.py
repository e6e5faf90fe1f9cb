"""One module for each thing that `qworkshop` can do. `cli.py` imports only the one it needs."""
