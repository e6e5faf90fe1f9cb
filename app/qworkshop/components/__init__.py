"""Parts that stations share. `markup` and `sprites` make plain HTML; the rest are Panel components."""
