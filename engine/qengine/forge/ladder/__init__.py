"""The exercises. Each file holds a few: their words, their cases, their arithmetic and their slips."""
