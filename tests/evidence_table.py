"""Fills the table of races in docs/experiments.md from the evidence: `python tests/evidence_table.py`."""

import json
import math
import re
from pathlib import Path
from statistics import median

from qengine.training.arcade.experiments import LESSONS, RACES
from qengine.training.arcade.race import summary
from qworkshop.paths import static_dir
from qworkshop.stations.arcade.model.race import Race
from qworkshop.stations.arcade.model.race_evidence import PATH, recorded_runs
from qworkshop.stations.arcade.panes import findings

PAGE = Path(__file__).parents[1] / "docs/experiments.md"
TABLE = re.compile(r"(<!-- races -->\n).*?(<!-- end of races -->)", re.DOTALL)
MEASURES = {"score": "Scores", "overall": "Averages", "predicted": "Predicts"}


def row(race):
    verdicts = "; ".join(each.headline for each in findings.of_race(race))
    by_pace = verdicts.endswith("to learn") and not re.search("better|worse", verdicts)
    figure = "overall" if by_pace else race.judged_by
    medians = (median(summary(race.curves(entrant))[figure]) for entrant in race.entrants)
    usual, *others = ("∞" if each == math.inf else findings.figure_words(each) for each in medians)
    figures = f"{MEASURES[figure]} {' and '.join(others)} against {usual}"
    return [f"`{race.name}`", str(len(race.seeds)), verdicts, figures]


def filled(text):
    """The lessons' races come first, in their order."""
    recorded = recorded_runs(json.loads((static_dir() / PATH).read_text("utf-8")))
    taught = [name for lesson in LESSONS.values() for name in (lesson.shows, *lesson.elsewhere)]
    rows = [["Name", "Seeds", "Verdict", "Medians"], ["---"] * 4]
    rows += [row(Race.as_recorded(name, recorded)) for name in dict.fromkeys([*taught, *RACES])]
    table = "".join(f"| {' | '.join(cells)} |\n" for cells in rows)
    return TABLE.sub(lambda match: match[1] + table + match[2], text)


if __name__ == "__main__":
    PAGE.write_text(filled(PAGE.read_text("utf-8")), "utf-8")
