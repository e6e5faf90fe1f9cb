"""The training run behind the three brains. Every figure is read from `evidence/four-ghosts.json`."""

import json
from typing import Any

from qengine.training.four_ghosts.recipe import Recipe
from qworkshop.components.markup.figures import data_table
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.marks import Flag, Level, Mark, Series
from qworkshop.components.markup.words import brief, counted, number, percent
from qworkshop.stations.four_ghosts.settings import BRAINS

RECORD_PATH = "evidence/four-ghosts.json"
SEARCH = "Its network weighs what a hand-written route search finds."


class Record:
    def __init__(self, content: bytes) -> None:
        self.facts: dict[str, Any] = json.loads(content)
        self.recipe, _ = Recipe.read(self.facts["recipe"])

    def about(self, brain: str) -> Markup:
        stage = self.facts["brains"][brain]
        trained, score = duration(stage["seconds"]), number(stage["mean_score"], 0)
        return html("<small>Trained for {}, it averages {} points. {}</small>", trained, score, SEARCH)

    def marks(self) -> list[Mark]:
        curve = [point for point in self.facts["curve"] if point["steps"]]
        practised = [point for point in curve if point["practice"] is not None]
        stages = {label: self.facts["brains"][name]["steps"] for name, label in BRAINS.items()}

        def points(among: list[dict[str, Any]], name: str) -> tuple[list[float], list[float]]:
            return [point["steps"] for point in among], [point[name] for point in among]

        return [
            Series(f"Exam (the same {self.facts['exam_games']} games)", *points(curve, "exam")),
            Series("Practice (mean of the last 100)", *points(practised, "practice"), "muted", "dots"),
            Level("Random play", self.facts["random"]["mean_score"]),
            # A flag at the very end would have its label under the line.
            *(Flag(label, steps) for label, steps in stages.items() if steps < self.facts["steps"]),
        ]

    def introduction(self) -> Markup:
        facts = self.facts
        return Markup(
            f'<p class="prose">One real run: {facts["steps"]:,} decisions in {duration(facts["seconds"])}. '
            f"Copies of the brain were kept at {len(facts['curve'])} moments, closest together early on. "
            f"Afterwards each sat an exam: the same {facts['exam_games']} games from level 1, with no random "
            "moves and no learning. So few games make a jumpy line; the tables below use more. "
            "The exams are not counted in the time.</p>"
        )

    def brains(self) -> Markup:
        stages = {label: self.facts["brains"][name] for name, label in BRAINS.items()}
        rows = (
            [label, f"{stage['steps']:,}", _score(stage), number(stage["mean_cleared"], 1)]
            for label, stage in (stages | {"Random": {"steps": 0, **self.facts["random"]}}).items()
        )
        table = data_table(["Brain", "Decisions", "Mean score", "Boards"], rows, "The three brains")
        return Markup(
            f'<section class="stack"><h3>The three brains</h3>{table}<p class="hint">Boards are those '
            "cleared in a game. ± is the standard error: roughly how far luck alone moves a mean.</p>"
            f"{self.without_search()}</section>"
        )

    def without_search(self) -> Markup:
        unsearched = self.facts["without_search"]["trained"]
        return html(
            "<p>Much of the skill lies in the hand-written route search. With it, the final brain scores {}. "
            "A brain trained without it for {:,} decisions scores {}.</p>",
            _score(self.facts["brains"]["final"]),
            unsearched["steps"],
            _score(unsearched),
        )

    def practice(self) -> Markup:
        recipe = self.recipe
        rows = ([percent(row["epsilon"]), _score(row)] for row in self.facts["by_epsilon"])
        table = data_table(["Random moves ε", "Mean score"], rows, "Score by exploration rate")
        return Markup(
            '<section class="stack"><h3>Why practice lies below the exam</h3>'
            f"<p><b>It lags.</b> {recipe.games} long games run at once, and each counts only when it ends. "
            "So the dots show an earlier brain’s play, and at first only the short, bad games.</p>"
            "<p><b>It explores.</b> To discover anything, the brain makes between "
            f"{percent(recipe.epsilon_least)} and {percent(recipe.epsilon_most)} of its practice moves at "
            "random (the exploration rate, ε), and one wrong turn beside a ghost costs a life. The final "
            f"brain loses little at rates this low, and much more above them:</p>{table}</section>"
        )


def duration(seconds: float) -> str:
    amount, unit = (seconds, "second") if seconds < 90 else (seconds / 60, "minute")
    return counted(brief(amount, 1 if amount < 10 else 0), unit)


def _score(summary: dict[str, float]) -> Markup:
    mean, error, games = (number(summary[name], 0) for name in ("mean_score", "standard_error", "games"))
    return html("<b>{}</b> <small>±&nbsp;{} ({}&nbsp;games)</small>", mean, error, games)
