"""Fills the table of races in docs/experiments.md from the evidence: `python tests/evidence_table.py`."""

import json
import re
from pathlib import Path
from statistics import median

from qengine.training.arcade.experiments import RACES
from qengine.training.arcade.verdict import compare
from qworkshop.paths import static_dir

PAGE = Path(__file__).parents[1] / "docs/experiments.md"
TABLE = re.compile(r"(<!-- races -->\n).*?(<!-- end of races -->)", re.DOTALL)


def row(race, steps, usual, entrant):
    changes = ", ".join(f"`{name}={value}`" for name, value in entrant["settings"].items())
    figures = [
        f"{median(entrant[figure]):.0f}".replace("-", "−")
        + ("" if entrant is usual else f" ({compare(usual[figure], entrant[figure])})")
        for figure in ("score", "overall")
    ]
    return [
        f"{race.title}, {steps:,} steps" if entrant is usual else "",
        entrant["label"] + (f": {changes}" if changes else ""),
        *figures,
        f"{min(entrant['score'])} to {max(entrant['score'])}".replace("-", "−"),
        f"{median(entrant['cleared']):.0%}",
        str(entrant["diverged"]),
    ]


def filled(text):
    races = json.loads((static_dir() / "evidence/arcade.json").read_text("utf-8"))["races"]
    rows = [
        ["Race", "Entrant", "Closing", "Overall", "Closing, all seeds", "Cleared", "Diverged"],
        ["---"] * 7,
    ]
    for name, race in races.items():
        rows += [row(RACES[name], race["steps"], race["entrants"][0], each) for each in race["entrants"]]
    table = "".join(f"| {' | '.join(cells)} |\n" for cells in rows)
    return TABLE.sub(lambda match: match[1] + table + match[2], text)


if __name__ == "__main__":
    PAGE.write_text(filled(PAGE.read_text("utf-8")), "utf-8")
