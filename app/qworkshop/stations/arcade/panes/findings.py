"""Races put into words. A recorded race and a live one are judged by the same rules."""

import math
from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple, TypeAlias

from qengine.training.arcade.experiments import RACES, Truth
from qengine.training.arcade.race import band, summary
from qengine.training.arcade.verdict import compare
from qengine.training.recipes import BUILT_IN
from qworkshop.components.markup.words import counted, number
from qworkshop.stations.arcade.model.race import Race
from qworkshop.stations.arcade.panes.claims import CLAIMS
from qworkshop.stations.arcade.settings import MAZE, TASK_TITLES, describe

Result: TypeAlias = Mapping[str, Sequence[float]]
"""One entrant's `summary`."""

MAZE_SPAN = 700
"""About this many points separate random play from perfect play."""
SMALL, LARGE = 30 / MAZE_SPAN, 200 / MAZE_SPAN
"""Differences in score, as shares of a task's span."""
NEGLIGIBLE = 0.02
"""A difference in predicted value that is too small to count, however steady."""
FEWEST_SEEDS_FOR_A_VERDICT = 4
"""With fewer, even a clean sweep could be luck."""
FIGURES = {"score": "Score at the end", "overall": "Mean score", "predicted": "Predicted value at the end"}


class Finding(NamedTuple):
    direction: str
    """better, worse or unclear."""
    headline: str
    notes: Sequence[str] = ()


def of_race(race: Race, under: str = "") -> list[Finding]:
    """How each side after the first did, or why there is no telling. `under` needs no naming again."""
    if why := _no_verdict(race):
        return [Finding("unclear", "No verdict", [why])]
    first, *others = race.entrants
    usual, span, found = summary(race.curves(first)), span_of(race), []
    for entrant in others:
        other = summary(race.curves(entrant))
        if entrant.trained:
            direction, headline, notes = _carried_on(band(race.curves(entrant)).median, other, span)
        elif race.judged_by == "predicted":
            direction, headline, notes = judge_values(usual, other, race.truth)
        else:
            direction, headline, notes = judge(usual, other, span, pace_first=race.judged_by == "overall")
        if race.name and len(others) == 1:
            notes = [*notes, *_against_folklore(CLAIMS[race.name].expects, direction)]
        named = entrant.label != under and not entrant.trained
        found.append(
            Finding(direction, f"{entrant.label}: {headline}" if named else headline.capitalize(), notes)
        )
    return found


def judge(usual: Result, other: Result, span: float = MAZE_SPAN, pace_first: bool = False) -> Finding:
    """How `other` scored: first by where it ended up, and if that is level, by how soon it learned."""
    figures = ("score", "overall")
    ending, pace = (compare(usual[figure], other[figure]) for figure in figures)
    gap, lead = (abs(median(other[figure]) - median(usual[figure])) / span for figure in figures)
    pace_words = {"better": "faster to learn", "worse": "slower to learn"}.get(pace, "")
    direction: str
    if pace_words and (pace_first or ending == "unclear" or (pace == ending and gap < SMALL <= lead)):
        direction, headline = pace, _sized(pace_words, lead)
    elif ending != "unclear":
        direction, headline = ending, _sized(ending, gap)
        if pace_words and lead >= SMALL and gap < LARGE:
            headline += f", {'and' if pace == ending else 'but'} {pace_words}"
    else:
        direction, headline = "unclear", "no clear difference"
    notes = []
    if not pace_first and (headline.endswith("to learn") or (direction == "unclear" and lead >= SMALL)):
        ours, theirs = (figure_words(median(each["overall"])) for each in (other, usual))
        notes.append(f"Over the whole race it averaged {ours}, against {theirs}.")
    if direction == "unclear" and max(gap, lead) >= SMALL:
        notes.append(f"With {len(other['score'])} seeds, the gap could be luck.")
    return Finding(direction, headline, notes)


def judge_values(usual: Result, other: Result, truth: Truth | None) -> Finding:
    """How near its predictions came to the truth or, where that is unknown, to what it really got."""
    theirs, ours = (_errors(each, truth) for each in (usual, other))
    direction = compare([-error for error in theirs], [-error for error in ours])
    small, large = sorted([median(ours), median(theirs)])
    if large - small < NEGLIGIBLE:
        direction = "unclear"
    aim = "the real return" if not truth else "what is possible" if truth.at_most else "the truth"
    much = "much " * (large > 2 * small)
    headline = {"better": f"{much}nearer {aim}", "worse": f"{much}further from {aim}"}.get(direction)
    if direction == "better" and truth and truth.at_most and not median(ours):
        headline = "its values stay possible"
    scores = "{}, against {}".format(*(figure_words(median(each["score"])) for each in (other, usual)))
    alike = compare(usual["score"], other["score"]) == "unclear"
    note = f"Their scores don’t clearly differ: {scores}." if alike else f"It scored {scores}."
    return Finding(direction, headline or "no clear difference", [note])


def span_of(race: Race) -> float:
    """From random play to good play, or where those are unknown, from the race's worst exam to its best."""
    if race.task == MAZE:
        return MAZE_SPAN
    if task := BUILT_IN.get(race.task):
        return task.pass_mark - task.random_score
    scores = [lap.score for laps in race.laps.values() for lap in laps]
    return max(scores) - min(scores) or 1


def medians(race: Race) -> list[float]:
    """Each side's figure that the race is judged by."""
    return [median(summary(race.curves(entrant))[race.judged_by]) for entrant in race.entrants]


def figure_words(value: float) -> str:
    return number(value, 0 if abs(value) >= 5 else 2) if math.isfinite(value) else "ran away"


def runaways(race: Race) -> list[str]:
    return [
        f"With “{entrant.label}” the values ran away on {count} of {len(race.seeds)} seeds."
        for entrant in race.entrants
        if (count := sum(lap.diverged for curve in race.curves(entrant) for lap in curve))
    ]


def method(race: Race) -> str:
    common = dict(RACES[race.name].common) if race.name else {}
    common = {name: value for name, value in common.items() if name not in ("task", "senses")}
    senses = {getattr(entrant.settings, "senses", "") for entrant in race.entrants}
    task = TASK_TITLES[race.task] + (f", {senses.pop()} senses" if len(senses - {""}) == 1 else "")
    task += f" ({describe(common, most=3)})" if common else ""
    return (
        f"{task}: {counted(len(race.seeds), 'seed')} a side, {race.steps:,} steps each. "
        "A line is the median, and its band holds the middle half of the seeds."
    )


def sources(race: Race) -> str:
    """Which of its runs weren't trained just now."""
    runs, sentences = len(race.laps), []
    if race.recorded:
        share = "These runs" if race.recorded == runs else f"{race.recorded} of these {runs} runs"
        sentences.append(f"{share} were recorded beforehand. Training them here gives the very same numbers.")
    if race.repeated:
        sentences.append(f"{counted(race.repeated, 'run')} came from an earlier race.")
    return " ".join(sentences) or f"Trained here, on the seeds from {race.seeds[0]}."


def _no_verdict(race: Race) -> str:
    if race.state == "stopped":
        return f"The race was stopped {race.progress:.0%} of the way."
    if len(race.seeds) < FEWEST_SEEDS_FOR_A_VERDICT:
        return f"It takes at least {FEWEST_SEEDS_FOR_A_VERDICT} seeds to tell a difference from luck."
    if all(race.curves(each) == race.curves(race.entrants[0]) for each in race.entrants):
        return (
            "Both sides played the very same runs. Whatever sets them apart never came into play in "
            f"{race.steps:,} steps."
        )
    return ""


def _against_folklore(expects: str, direction: str) -> list[str]:
    if expects in ("", direction):
        return []
    if direction == "unclear":
        return ["The usual story doesn’t show here."]
    return ["That is the opposite of the usual story."]


def _sized(words: str, share: float) -> str:
    return f"only slightly {words}" if share < SMALL else f"much {words}" if share >= LARGE else words


def _errors(result: Result, truth: Truth | None) -> list[float]:
    if not truth:
        return [abs(said - got) for said, got in zip(result["predicted"], result["real"], strict=True)]
    excesses = (said - truth.value for said in result["predicted"])
    return [max(excess, 0) if truth.at_most else abs(excess) for excess in excesses]


def _carried_on(scores: Sequence[float], result: Result, span: float) -> Finding:
    """A head start always beats a new brain, so the trained brain is measured against itself."""
    start, end, small = scores[0], median(result["score"]), SMALL * span
    dip = f", and dipped to {figure_words(min(scores))}" * (min(scores) < min(start, end) - small)
    notes = [f"It began on {figure_words(start)} points{dip}."]
    if abs(end - start) < small:
        return Finding("unclear", "it holds its level", notes)
    return Finding("worse", "it slips", notes) if end < start else Finding("better", "it improves", notes)
