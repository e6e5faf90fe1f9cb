"""The Forge’s words and controls, made from its state."""
