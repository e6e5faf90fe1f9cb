"""What a lesson is, where a visitor is in it, and what they have done so far."""
