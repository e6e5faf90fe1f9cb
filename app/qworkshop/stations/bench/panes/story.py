"""What the latest press did, as sentences and as a chart."""

from collections.abc import Callable

from qengine.td import Update
from qworkshop.components.markup.controls import Group, Press, progress_line
from qworkshop.components.markup.figures import idea, readout
from qworkshop.components.markup.html import Markup
from qworkshop.components.markup.marks import Flag, Mark, Series
from qworkshop.components.markup.update_steps import FROZEN, GAP, GUESS, LIVE, TARGET
from qworkshop.components.markup.words import number, percent
from qworkshop.stations.bench.model.bench_model import NOISE, BenchModel, Effect
from qworkshop.stations.bench.model.presses import NUDGE, SYNC

FINEST = 6
"""The most decimals that a sentence uses to tell two numbers apart."""
MOST_DOTS = 30


def story(bench: BenchModel) -> Markup:
    effect, settings = bench.effect, bench.settings
    if settings.hiding:
        words = "The numbers are hidden. A nudge shows them all."
    elif effect is None and bench.nudges:
        them = "it" if bench.nudges == 1 else "them"
        words = f"This brain has had {_count(bench.nudges).lower()}, and keeps {them} until you undo {them}."
    elif effect is None:
        words = f"A nudge shifts the brain’s weights, so that its {GUESS} moves towards the {TARGET}."
    elif effect.action == NUDGE:
        words = f"{_nudged(effect)}{readout('bench-gap-before', effect.before.gap, '')}"
    else:
        words = _synced(effect)
    return Markup(f'<p class="bench-story" role="status">{words}</p>')


def progress(share: float, stop: Callable[[], object]) -> Group:
    return Group("bench-story", progress_line(share, "Still nudging", Press("Stop", stop)))


def curve(bench: BenchModel) -> list[Mark]:
    if not bench.curve or bench.settings.hiding:
        return []
    nudges, guesses, targets = zip(*bench.curve, strict=True)
    return [
        Series("Guess", nudges, guesses, "guess", "line-dots" if len(nudges) <= MOST_DOTS else "line"),
        Series("Target", nudges, targets, "target", "dashed"),
        *(Flag("Sync", at) for at in dict.fromkeys(bench.syncs)),
    ]


def _nudged(effect: Effect) -> str:
    _, times, settings, before, after, _ = effect
    if max(abs(before.gap), abs(after.gap)) < 10**-FINEST and abs(after.guess - before.guess) < 10**-FINEST:
        return f"The {GUESS} already matches the {TARGET}, so there is nothing left to learn from this move."
    way = "raised" if after.guess > before.guess else "lowered"
    sentences = [f"{_count(times)} {way} the {GUESS} {_from_to('guess', before.guess, after.guess)}."]
    if effect.overshoots:
        often = "" if times == 1 else f" {'once' if effect.overshoots == 1 else f'{effect.overshoots} times'}"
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


def _synced(effect: Effect) -> str:
    settings, before, after = effect.settings, effect.before, effect.after
    if effect.action == SYNC:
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
