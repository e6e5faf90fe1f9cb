"""Words and controls, made from the state."""
