"""Games and their rules. They know nothing of learning."""
