"""What the drawers hold. Some are given the board, to bring it into view."""
