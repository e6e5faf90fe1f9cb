"""What the checker says about one exercise."""

from dataclasses import dataclass
from typing import Any, Literal, Self

from qengine.forge.faults import Error
from qengine.forge.slips import SLIPS


@dataclass(frozen=True)
class Verdict:
    """Every text is plain, and may quote the student's own words."""

    result: Literal["pass", "fail", "missing"]
    headline: str
    slip: str | None = None
    case: str = ""
    """The smallest case that fails."""
    yours: str = ""
    ours: str = ""
    working: str = ""
    """The arithmetic behind ours."""
    table: tuple[tuple[str, ...], ...] = ()
    """For a whole agent, how it did on each tiny task. The first row is the heading."""
    line: int | None = None
    printed: str = ""
    unsettled: bool = False
    """Time ran out on an agent that may only need more steps."""

    @classmethod
    def wrong(cls, slip: str | None, otherwise: str, **details: Any) -> Self:
        """Headed by the slip, if one is known."""
        return cls("fail", SLIPS[slip] if slip else otherwise, slip, **details)

    @classmethod
    def broken(cls, error: Error, slip: str | None = None, **details: Any) -> Self:
        headline = f"{SLIPS[slip]} {error.sentence}" if slip else error.advised
        return cls("fail", headline, slip, line=error.line, **details)

    @property
    def message(self) -> str:
        lines = [f"At line {self.line}: {self.headline}" if self.line else self.headline]
        for label, text in (("Case:  ", self.case), ("Yours: ", self.yours), ("Ours:  ", self.ours)):
            if text:
                lines.append(label + text.replace("\n", "\n" + " " * len(label)))
        lines += self.working.splitlines()
        if self.result != "pass":
            widths = [max(map(len, column)) for column in zip(*self.table, strict=True)]
            lines += ["  ".join(map(str.ljust, row, widths)).rstrip() for row in self.table]
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.message
