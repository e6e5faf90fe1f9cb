"""What changes from level to level: the Dossier's Table A.1, and its table of waves."""

from dataclasses import dataclass

SECOND = 60
"""Frames."""
LAST_LEVEL = 255

ONE_PIXEL = 80
"""Speeds are percentages of 1.25 pixels a frame. So adding up the speed each frame, every 80 is a pixel."""
EYES_SPEED = 120
HOUSE_SPEED = 40


@dataclass(frozen=True, slots=True)
class Level:
    fruit_points: int
    player_speed: int
    player_fright_speed: int
    ghost_speed: int
    ghost_fright_speed: int
    tunnel_speed: int
    elroy1_dots: int
    elroy1_speed: int
    elroy2_dots: int
    elroy2_speed: int
    fright_seconds: int
    flashes: int


LEVELS = [
    Level(100, 80, 90, 75, 50, 40, 20, 80, 10, 85, 6, 5),  # 1
    Level(300, 90, 95, 85, 55, 45, 30, 90, 15, 95, 5, 5),  # 2
    Level(500, 90, 95, 85, 55, 45, 40, 90, 20, 95, 4, 5),  # 3
    Level(500, 90, 95, 85, 55, 45, 40, 90, 20, 95, 3, 5),  # 4
    Level(700, 100, 100, 95, 60, 50, 40, 100, 20, 105, 2, 5),  # 5
    Level(700, 100, 100, 95, 60, 50, 50, 100, 25, 105, 5, 5),  # 6
    Level(1000, 100, 100, 95, 60, 50, 50, 100, 25, 105, 2, 5),  # 7
    Level(1000, 100, 100, 95, 60, 50, 50, 100, 25, 105, 2, 5),  # 8
    Level(2000, 100, 100, 95, 60, 50, 60, 100, 30, 105, 1, 3),  # 9
    Level(2000, 100, 100, 95, 60, 50, 60, 100, 30, 105, 5, 5),  # 10
    Level(3000, 100, 100, 95, 60, 50, 60, 100, 30, 105, 2, 5),  # 11
    Level(3000, 100, 100, 95, 60, 50, 80, 100, 40, 105, 1, 3),  # 12
    Level(5000, 100, 100, 95, 60, 50, 80, 100, 40, 105, 1, 3),  # 13
    Level(5000, 100, 100, 95, 60, 50, 80, 100, 40, 105, 3, 5),  # 14
    Level(5000, 100, 100, 95, 60, 50, 100, 100, 50, 105, 1, 3),  # 15
    Level(5000, 100, 100, 95, 60, 50, 100, 100, 50, 105, 1, 3),  # 16
    Level(5000, 100, 0, 95, 0, 50, 100, 100, 50, 105, 0, 0),  # 17
    Level(5000, 100, 100, 95, 60, 50, 100, 100, 50, 105, 1, 3),  # 18
    Level(5000, 100, 0, 95, 0, 50, 120, 100, 60, 105, 0, 0),  # 19
    Level(5000, 100, 0, 95, 0, 50, 120, 100, 60, 105, 0, 0),  # 20
    Level(5000, 90, 0, 95, 0, 50, 120, 100, 60, 105, 0, 0),  # 21+
]
FRUIT_NAMES = {
    100: "cherries",
    300: "strawberry",
    500: "peach",
    700: "apple",
    1000: "grapes",
    2000: "galaxian",
    3000: "bell",
    5000: "key",
}

# "Scatter, Chase, Repeat...": the frames in each wave, scatter first. After the last, chase never ends.
WAVES = [
    [7 * SECOND, 20 * SECOND, 7 * SECOND, 20 * SECOND, 5 * SECOND, 20 * SECOND, 5 * SECOND],
    [7 * SECOND, 20 * SECOND, 7 * SECOND, 20 * SECOND, 5 * SECOND, 1033 * SECOND, 1],
    [5 * SECOND, 20 * SECOND, 5 * SECOND, 20 * SECOND, 5 * SECOND, 1037 * SECOND, 1],
]
ENDLESS_WAVE = len(WAVES[0])


def level_table(level: int) -> Level:
    return LEVELS[level - 1 if level < len(LEVELS) else -1]


def wave_lengths(level: int) -> list[int]:
    return WAVES[0 if level == 1 else 1 if level < 5 else 2]
