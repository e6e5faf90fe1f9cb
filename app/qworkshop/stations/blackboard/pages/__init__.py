"""The cards that aren’t worked examples. Each module has a `page(state)` that gives its HTML."""
