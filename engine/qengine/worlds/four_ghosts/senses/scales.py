"""Ways to bring a fact into the range that a network likes, about −1 to 1."""

Numbers = tuple[float, ...]


def near(distance: float, half: float) -> float:
    """1 at no distance, and ½ at `half`."""
    return half / (half + distance)


def within(distance: float, reach: float) -> float:
    """1 at no distance, falling evenly to 0 at `reach`."""
    return max(1 - distance / reach, 0.0)


def flag(fact: bool) -> float:
    return 1.0 if fact else 0.0


def squashed(tiles: float) -> float:
    return tiles / (abs(tiles) + 6)
