"""Grid worlds: what is on the squares, the rules of play, the text format, and ready-made worlds."""
