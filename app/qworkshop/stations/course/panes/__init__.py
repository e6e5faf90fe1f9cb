"""The course’s pages, and the card in the dock."""
