"""What the drawers hold. The heavier ones have a `build(station)`, and are imported when first opened."""
