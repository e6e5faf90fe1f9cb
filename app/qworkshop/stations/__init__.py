"""The five stations. Each keeps its state (no widgets) beside its view (no arithmetic)."""
