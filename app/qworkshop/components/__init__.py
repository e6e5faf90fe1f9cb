"""Parts that stations share. `markup/` makes plain HTML; the rest are Panel components."""
