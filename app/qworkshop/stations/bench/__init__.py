"""The Bench: one update, worked out.

`BenchModel` holds a brain and one transition, and applies the engine's own update to them. `BenchState` keeps
it, with the log of nudges that goes into a link. The view and the preview set the same panes into one frame.
"""
