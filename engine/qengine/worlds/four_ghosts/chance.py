"""Random numbers that are the same in plain Python and under numba: Park and Miller's generator."""

MODULUS = 2**31 - 1


def next_random(number: int) -> int:
    return number * 48271 % MODULUS


def first_random(seed: int) -> int:
    """Stirs the seed, since the generator alone would give seeds 1, 2 and 3 related streams."""
    number = seed % MODULUS + seed // MODULUS * 7919
    for _ in range(4):
        number = next_random((number ^ number >> 15) + 12345)
    return max(number, 1)


def below(number: int, limit: int) -> int:
    """A random number, brought into range(limit)."""
    return number * limit // MODULUS
