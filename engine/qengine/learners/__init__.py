"""Things that learn from transitions. They know nothing of any particular world."""
