"""The Q Workshop page, its builder and its command line."""
