"""Fills the table of races in docs/experiments.md from the evidence: `python tests/evidence_table.py`."""

import json
import re
from pathlib import Path

from qengine.training.arcade.experiments import LESSONS, RACES
from qworkshop.paths import static_dir
from qworkshop.stations.arcade.model.race import Race
from qworkshop.stations.arcade.model.race_evidence import PATH, recorded_runs
from qworkshop.stations.arcade.panes import findings
from qworkshop.stations.arcade.settings import TASK_TITLES

PAGE = Path(__file__).parents[1] / "docs/experiments.md"
TABLE = re.compile(r"(<!-- races -->\n).*?(<!-- end of races -->)", re.DOTALL)
MEASURES = {"score": "Scores", "overall": "Averages", "predicted": "Predicts"}


def row(race):
    usual, *others = map(findings.figure_words, findings.medians(race))
    verdicts = "; ".join(each.headline for each in findings.of_race(race))
    figures = f"{MEASURES[race.judged_by]} {' and '.join(others)} against {usual}"
    return [
        f"`{race.name}`",
        TASK_TITLES[race.task].removeprefix("The "),
        str(len(race.seeds)),
        verdicts,
        figures,
    ]


def filled(text):
    """The lessons' races come first, in their order."""
    recorded = recorded_runs(json.loads((static_dir() / PATH).read_text("utf-8")))
    taught = [name for lesson in LESSONS.values() for name in (lesson.shows, *lesson.elsewhere)]
    rows = [["Name", "Task", "Seeds", "Verdict", "Medians"], ["---"] * 5]
    rows += [row(Race.as_recorded(name, recorded)) for name in dict.fromkeys([*taught, *RACES])]
    table = "".join(f"| {' | '.join(cells)} |\n" for cells in rows)
    return TABLE.sub(lambda match: match[1] + table + match[2], text)


if __name__ == "__main__":
    PAGE.write_text(filled(PAGE.read_text("utf-8")), "utf-8")
