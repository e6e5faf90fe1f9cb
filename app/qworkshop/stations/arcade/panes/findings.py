"""Races put into words. A recorded race and a live one are judged by the same rules."""

from collections.abc import Mapping, Sequence
from statistics import median
from typing import Any, NamedTuple, TypeAlias

from qengine.training.arcade.experiments import EXPERIMENTS, RACES
from qengine.training.arcade.race import CLOSING_LAPS, summary
from qengine.training.arcade.verdict import compare
from qworkshop.components.markup.html import Markup, html, join
from qworkshop.components.markup.words import counted, number
from qworkshop.stations.arcade.maze.task import POINTS_PER_UNIT
from qworkshop.stations.arcade.model.race import Race
from qworkshop.stations.arcade.panes.claims import CLAIMS
from qworkshop.stations.arcade.settings import describe

Result: TypeAlias = Mapping[str, Any]
"""One entrant's label with its `evidence.summary`."""

SMALL, LARGE = 30, 200
"""Differences in points. About 700 separate random play from perfect play."""
FEWEST_SEEDS_FOR_A_VERDICT = 4
"""With fewer, even a clean sweep could be luck."""
SCORES_DRAWN = (-340, 490)


class Finding(NamedTuple):
    direction: str
    """better, worse or unclear."""
    headline: str
    detail: str


def judge(usual: Result, other: Result) -> Finding:
    """How `other` did: first by where it ended up, and if that is level, by how soon it learned."""
    ending, pace = (compare(usual[figure], other[figure]) for figure in ("score", "overall"))
    gap, lead = (abs(median(other[figure]) - median(usual[figure])) for figure in ("score", "overall"))
    pace_word = {"better": "faster", "worse": "slower"}.get(pace, "")
    direction: str
    if ending != "unclear" and (gap >= SMALL or pace != ending or lead < SMALL):
        direction, headline = ending, _sized(ending, gap)
        if pace != "unclear" and lead >= SMALL and gap < LARGE:
            headline += f", {'and' if pace == ending else 'but'} {pace_word} to learn"
    elif pace != "unclear":
        direction, headline = pace, _sized(f"{pace_word} to learn", lead)
    else:
        direction, headline = "unclear", "no clear difference"
    detail = f"It ended on {_median(other)} points, against {_median(usual)} for {_name(usual)}."
    looks_different = direction == "unclear" and lead >= SMALL
    if headline.endswith("to learn") or looks_different:
        ours, theirs = (_median(each, "overall") for each in (other, usual))
        detail += f" Over the whole race it averaged {ours}, against {theirs}."
    if direction == "unclear" and max(gap, lead) >= SMALL:
        detail += f" With {len(other['score'])} seeds, that could be luck."
    if other["diverged"]:
        detail += f" Its values ran away on {other['diverged']} of {len(other['score'])} seeds."
    return Finding(direction, headline.capitalize(), detail)


def _sized(word: str, points: float) -> str:
    return f"only slightly {word}" if points < SMALL else f"much {word}" if points >= LARGE else word


def _median(result: Result, figure: str = "score") -> str:
    return number(median(result[figure]), 0)


def _name(result: Result) -> str:
    return "the defaults" if result["label"] == "Defaults" else f"“{result['label']}”"


def _carried_on(result: Result) -> Finding:
    """A head start always beats a new brain, so the trained brain is measured against itself."""
    start, lowest = result["band"]["median"][0], min(result["band"]["median"])
    change = median(result["score"]) - start
    headline = "It holds its level" if abs(change) < SMALL else "It slips" if change < 0 else "It improves"
    detail = f"It began on {number(start, 0)} points and ended on {_median(result)}"
    dip = f", after a dip to {number(lowest, 0)}" if lowest < min(start, start + change) - SMALL else ""
    return Finding("unclear", headline, f"{detail}{dip}.")


def verdicts(name: str, results: Sequence[Result]) -> Markup:
    """`name` is that of a recorded race, or empty for someone's own."""
    race, (usual, *others) = RACES.get(name), results
    if race and len(others) == 1 and usual["label"] == list(race.options)[-1]:
        usual, others = others[0], [usual]  # A refinement is the subject even when it is the default.
    expects = CLAIMS[name].expects if race and len(others) == 1 else ""
    lines = []
    for other in others:
        finding = _carried_on(other) if race and race.trained else judge(usual, other)
        subject = "" if race and len(race.options) == 1 else f"{other['label']}: "
        headline = subject + finding.headline.lower() if subject else finding.headline
        notes = [finding.detail, _against_folklore(expects, finding.direction)]
        notes += [_overestimates(usual, other)] if name == "double" else []
        lines.append(html("<p><b>{}.</b> {}</p>", headline, join(filter(None, notes), " ")))
    return join(lines)


def heading(race: Race) -> Markup:
    senses = " and ".join(dict.fromkeys(entrant.settings.senses for entrant in race.entrants))
    words = (
        f"{counted(len(race.seeds), 'seed')} each, {race.steps:,} steps, {senses} senses. A line is the "
        "median, and its band holds the middle half of the seeds. "
        f"A run ends on the mean of its last {CLOSING_LAPS} exams."
    )
    return html('<h2>Race: {}</h2><p class="hint">{}</p>', race.title, words)


def of_race(race: Race) -> Markup:
    if race.state == "stopped":
        words = f"The race was stopped {race.progress:.0%} of the way, so it has no verdict."
    elif all(race.curves(each) == race.curves(race.entrants[0]) for each in race.entrants):
        words = (
            "Both sides played the very same runs, so there is no verdict. Whatever sets them apart never "
            f"came into play in {race.steps:,} steps."
        )
    elif len(race.seeds) < FEWEST_SEEDS_FOR_A_VERDICT:
        words = f"It takes at least {FEWEST_SEEDS_FOR_A_VERDICT} seeds to tell a difference from luck."
    else:
        results = [{"label": each.label, **summary(race.curves(each))} for each in race.entrants]
        return verdicts(race.name, results)
    return html("<p>{}</p>", words)


def _against_folklore(expects: str, direction: str) -> str:
    if not expects or direction == expects:
        return ""
    if direction == "unclear":
        return html("<em>The usual story doesn’t show here.</em>")
    return html("<em>That is the opposite of the usual story.</em>")


def _overestimates(usual: Result, other: Result) -> str:
    ours, theirs = (
        number(
            median(said - got for said, got in zip(each["predicted"], each["real"], strict=True))
            * POINTS_PER_UNIT,
            0,
            signed=True,
        )
        for each in (other, usual)
    )
    return f"Its predictions were off by {ours} points, against {theirs}."


def recorded(evidence: Mapping[str, Any], name: str) -> Markup:
    """The picture and the verdict of one recorded race."""
    race = evidence["races"][name]
    results, experiment = race["entrants"], RACES[name]
    labels = [each["label"] for each in results]
    if labels[-1] == experiment.title and name in EXPERIMENTS and len(experiment.changes) == 1:
        labels[-1] = describe(dict(experiment.changes))
    key = '<span><i class="key {}" style="color:var(--{})"></i>{}</span>'
    keys = [html(key, "dashed" * (index == 0), colour(index), label) for index, label in enumerate(labels)]
    senses = {each["settings"].get("senses", "board") for each in results}
    method = [f"{len(evidence['seeds'])} seeds", f"{race['steps']:,} steps"]
    if len(senses) == 1:
        method.append(f"{senses.pop()} senses")
    times = learning_times(evidence) if name == "senses" else ""
    caption = html('<div class="legend">{}</div><small>{}</small>', keys, " · ".join(method))
    picture = '<figure class="arcade-sketch">{}<figcaption>{}</figcaption></figure>'
    words = html('<div class="arcade-verdict">{}{}</div>', verdicts(name, results), times)
    return html(picture, _sketch(results), caption) + words


def learning_times(evidence: Mapping[str, Any]) -> str:
    """How long each kind of senses took to learn, which for screen senses is worth knowing beforehand."""
    phrases = []
    for each in evidence["races"]["senses"]["entrants"]:
        steps, scores = each["band"]["steps"], each["band"]["median"]
        passed = next((step for step, score in zip(steps, scores, strict=True) if score > 0), None)
        when = f"by step {passed:,}" if passed else f"not within {steps[-1]:,} steps"
        phrases.append(f"{each['label'].lower()} {when}")
    return html("<p>The median exam score passed 0 points: {}.</p>", ", ".join(phrases))


def colour(index: int) -> str:
    return f"series-{index + 1}"


def _sketch(results: Sequence[Result]) -> str:
    low, high = SCORES_DRAWN

    def points(steps: Sequence[int], scores: Sequence[float]) -> list[str]:
        return [
            f"{100 * step / last:.1f},{100 * (high - min(max(score, low), high)) / (high - low):.1f}"
            for step, score in zip(steps, scores, strict=True)
        ]

    last, shapes = max(each["band"]["steps"][-1] for each in results), []
    for index, each in enumerate(results):
        lower, middle, upper = (
            points(each["band"]["steps"], each["band"][edge]) for edge in ("low", "median", "high")
        )
        shape = '<g style="color:var(--{})"><polygon points="{}"/><polyline points="{}"/></g>'
        shapes.append(html(shape, colour(index), " ".join(lower + upper[::-1]), " ".join(middle)))
    return html('<svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">{}</svg>', shapes)
