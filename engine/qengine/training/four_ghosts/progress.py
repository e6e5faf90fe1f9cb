"""How a brain's practice has gone, by a measure that costs no exam: its points for each life lost."""

from dataclasses import asdict, dataclass, field

from qengine.errors import InputError
from qengine.network.brain import DAMAGED, Brain
from qengine.training.four_ghosts.recipe import Recipe

LIVES_MEASURED = 30
STEPS_A_POINT = 1000


@dataclass
class Progress:
    """A brain file's record holds this."""

    steps: int = 0
    seconds: float = 0.0
    boards: int = 0
    points_by_life: list[int] = field(default_factory=lambda: [0])
    """The points of all games together, from each lost life to the next. The last is still growing."""
    curve: list[tuple[int, float, bool]] = field(default_factory=list)
    """`steps`, `points_a_life` and `too_low`, now and then."""
    changes: list[tuple[int, str]] = field(default_factory=list)
    """The step at which each setting was changed, and its name."""

    @classmethod
    def of(cls, brain: Brain) -> "Progress":
        """A brain from the command line has only its steps and seconds."""
        record = asdict(cls()) | brain.record
        try:
            steps, seconds, boards = (record[name] for name in ("steps", "seconds", "boards"))
            points = record["points_by_life"]
            if not points or not all(0 <= count < 1e15 for count in (steps, seconds, boards, *points)):
                raise InputError(DAMAGED)
            return cls(
                int(steps),
                float(seconds),
                int(boards),
                [int(count) for count in points],
                [(int(step), float(figure), bool(low)) for step, figure, low in record["curve"]],
                [(int(step), name) for step, name in record["changes"] if name in Recipe.kinds()],
            )
        except (TypeError, ValueError, OverflowError):
            raise InputError(DAMAGED) from None

    @property
    def points_a_life(self) -> float:
        return sum(self.points_by_life) / LIVES_MEASURED

    @property
    def too_low(self) -> bool:
        """Fewer lives have been lost than the points are shared between."""
        return len(self.points_by_life) <= LIVES_MEASURED

    def count(self, steps: int, points: int, boards: int, lives_lost: int) -> None:
        self.steps, self.boards = self.steps + steps, self.boards + boards
        self.points_by_life[-1] += points
        self.points_by_life = (self.points_by_life + [0] * lives_lost)[-LIVES_MEASURED - 1 :]
        if self.steps % STEPS_A_POINT < steps:
            self.curve.append((self.steps, self.points_a_life, self.too_low))
