"""What the latest press did, as sentences and as a chart."""

from qengine.td import Update
from qworkshop.components.markup.figures import idea, readout
from qworkshop.components.markup.marks import Flag, Mark, Series
from qworkshop.components.markup.update_steps import FROZEN, GAP, GUESS, LIVE, TARGET
from qworkshop.components.markup.words import number, percent
from qworkshop.stations.bench.model.history import SYNC
from qworkshop.stations.bench.model.reports import NOISE, Report
from qworkshop.stations.bench.state import BenchState

FINEST = 6
"""The most decimals that a sentence uses to tell two numbers apart."""
MOST_DOTS = 30


def story(bench: BenchState) -> str:
    report, settings = bench.report, bench.settings
    if settings.hiding:
        words = "The numbers are hidden. A nudge shows them all."
    elif bench.queue:
        words = "Still nudging. Change any setting to stop."
    elif report is None and bench.nudges:
        words = f"This brain has had {_count(bench.nudges).lower()}, and keeps them until you undo them."
    elif report is None:
        words = f"Press Nudge, and watch the {GUESS} close in on the {TARGET}. ×10 and ×100 repeat it."
    elif isinstance(report.what, int):
        words = _nudged(report, report.what) + readout("bench-gap-before", report.before.gap, "")
    else:
        words = _synced(report)
    if bench.link_to_presses() is None:
        words += " <small>That is more nudging than a link can carry.</small>"
    problem = " problem" if report and report.ran_away else ""
    return f'<p class="note bench-story{problem}" role="status">{words}</p>'


def curve(bench: BenchState) -> list[Mark]:
    if not bench.curve or bench.settings.hiding:
        return []
    nudges, guesses, targets = zip(*bench.curve, strict=True)
    return [
        Series("Guess", nudges, guesses, "guess", "line-dots" if len(nudges) <= MOST_DOTS else "line"),
        Series("Target", nudges, targets, "target", "dashed"),
        *(Flag("Sync", at) for at in dict.fromkeys(bench.syncs)),
    ]


def _nudged(report: Report, times: int) -> str:
    settings, before, after = report.settings, report.before, report.after
    if report.ran_away:
        return (
            f"The numbers ran away: the next nudge would have sent the {GUESS} or the {GAP} past a million, "
            "so the Bench stopped. Lower the learning rate, and press Undo all."
        )
    if max(abs(before.gap), abs(after.gap)) < 10**-FINEST and abs(after.guess - before.guess) < 10**-FINEST:
        return f"The {GUESS} already matches the {TARGET}, so there is nothing left to learn from this move."
    way = "raised" if after.guess > before.guess else "lowered"
    sentences = [f"{_count(times)} {way} the {GUESS} {_from_to('guess', before.guess, after.guess)}."]
    if report.overshoots:
        often = "" if times == 1 else f" {'once' if report.overshoots == 1 else f'{report.overshoots} times'}"
        sentences.append(f"It <b>overshot</b> the {TARGET}{often}: the learning rate is too high.")
    if abs(after.target - before.target) > NOISE:
        if not settings.frozen:
            why = "With no frozen copy,"
        elif settings.soft:
            why = f"As the {FROZEN} trailed behind,"
        else:
            why = f"The {LIVE} now picks another next move, so"
        sentences.append(f"{why} the {TARGET} moved too, {_from_to('target', before.target, after.target)}.")
    return " ".join([*sentences, _gap_change(before, after)])


def _synced(report: Report) -> str:
    settings, before, after = report.settings, report.before, report.after
    if report.what == SYNC:
        done = f"The {FROZEN} now matches the {LIVE}."
    else:
        done = f"The {FROZEN} moved {percent(settings.tau)} of the way to the {LIVE}."
    if not settings.frozen:
        return f"{done} It is switched off, so the {TARGET} stays where it was."
    if abs(after.target - before.target) <= NOISE:
        return f"{done} The {TARGET} stays where it was."
    moved = _from_to("target", before.target, after.target)
    return f"{done} That moved the {TARGET} {moved}. {_gap_change(before, after)}"


def _gap_change(before: Update, after: Update) -> str:
    was, now = abs(before.gap), abs(after.gap)
    if abs(now - was) < 10**-FINEST:
        return f"The {GAP} hardly changed."
    return f"The {GAP} {'shrank' if now < was else '<b>grew</b>'} {_from_to('gap', was, now)}."


def _from_to(colour: str, old: float, new: float) -> str:
    places = next((n for n in range(3, FINEST) if number(old, n) != number(new, n)), FINEST)
    return f"from {number(old, places)} to {idea(colour, number(new, places))}"


def _count(nudges: int) -> str:
    return "One nudge" if nudges == 1 else f"{nudges:,} nudges"
