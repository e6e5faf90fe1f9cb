"""The cards with no sums. Each module has a `page(state)` that gives its parts."""
