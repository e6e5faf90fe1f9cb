"""The small maze: its `layout`, its `rules`, and the `senses` through which a brain sees it."""
