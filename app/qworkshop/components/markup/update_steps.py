"""One update, worked out in four steps of HTML: the guess, the look ahead, the target, the gap and loss."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from operator import mul
from typing import TypeAlias

from qengine.network.losses import LOSSES
from qengine.td import Update
from qworkshop.components.markup.figures import idea, q_bars, readout, step_number
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.sums import Figure, write_sum
from qworkshop.components.markup.words import MOVE_NAMES, arrow, number, places_for

Values: TypeAlias = Sequence[float | None]
"""A value for each move, None where the move isn't allowed."""

TITLES = ("The guess", "Look ahead", "The target", "The gap and the loss")
AGREED = 0.0005
"""A smaller gap shows as 0.000."""

LIVE, FROZEN = idea("live", "live network"), idea("frozen", "frozen copy")
GUESS, TARGET, GAP = idea("guess", "guess"), idea("target", "target"), idea("gap", "gap")


@dataclass(frozen=True)
class Worked:
    """An update of plain numbers, and the values that it came from."""

    update: Update
    move: int
    values: Values
    live_next: Values = ()
    frozen_next: Values = ()
    """The next board's values. Give those that the update used: both for Double DQN, otherwise one."""
    over: bool = False
    ending: str = ""
    """Why there is no next value, if `over` doesn't mean that the game is."""
    outcomes: Sequence[tuple[float, float]] = ()
    """Each move's reward and discount, if the target looks several moves ahead."""
    gamma: float | None = None
    """Give it if every move has this discount, and the sum shows it in place of the update's own."""
    loss: str = "huber"
    span: tuple[float, float] | None = None
    """The least that the gap's number line covers. Holding it still lets a gap be seen to shrink."""
    readouts: str = ""
    """A prefix, if scripts should be able to read the figures."""

    @property
    def next_value(self) -> float:
        return 0 if self.over else float(self.update.next_value)

    def readout(self, name: str) -> str:
        return self.readouts and f"{self.readouts}-{name}"

    def figure(self, name: str, value: float) -> str:
        return readout(self.readout(name), value, number(value)) if self.readouts else number(value)


def worked_steps(worked: Worked) -> Markup:
    steps = (step(index + 1, TITLES[index], *body(worked)) for index, body in enumerate(BODIES))
    return html('<div class="steps">{}</div>', steps)


def step(count: int, title: str, words: str, figure: str = "") -> Markup:
    """The words stand beside the figure, or above it where there is no room."""
    template = '<section class="step">{}<div class="step-figure">{}</div></section>'
    return html(template, step_words(count, title, words), figure)


def step_words(count: int, title: str, words: str) -> Markup:
    return html('<div class="step-words"><h2>{}{}</h2><p>{}</p></div>', step_number(count), title, words)


def guess_step(worked: Worked) -> tuple[Markup, Markup]:
    guess = idea("guess", worked.figure("guess", worked.update.guess))
    words = Markup(
        f"The brain is a big formula (a network) that makes a {GUESS} for each move: the total reward to "
        "come if it starts that way (the Q‑value). Only the move made is graded: "
        f"{MOVE_NAMES[worked.move]},&nbsp;at&nbsp;{guess}."
    )
    return words, q_bars(worked.values, chosen=worked.move, tag="graded")


def look_ahead_step(worked: Worked) -> tuple[Markup, Markup]:
    v = html("v&nbsp;=&nbsp;{}", worked.figure("next-value", worked.next_value))
    if worked.over:
        words = "The game is over, so there is no next board to value and nothing more to earn."
        why = "" if worked.ending else " at game over"
        return html("{}", worked.ending or words), html('<p class="step-over"><b>{}</b>{}</p>', v, why)
    live, frozen = worked.live_next, worked.frozen_next
    board = "the next board" if len(worked.outcomes) < 2 else f"the board {len(worked.outcomes)} moves on"
    pick = _best(live or frozen) if live or frozen else None
    picks = "picks the best move there" + ("" if pick is None else f" ({MOVE_NAMES[pick]})")
    learner, copy = f"The {LIVE}, the one that learns,", f"A {FROZEN} of the network (the target network)"
    if live and frozen:
        how = f"{learner} {picks}. A {FROZEN} of it (the target network) values that move:"
    else:
        how = f"{copy if frozen else learner} {picks} and values it too:"
    panels = [
        (name, values, job)
        for name, values, job in (("live", live, "picks"), ("frozen", frozen, "values"))
        if values
    ]
    known = [value for value in (*live, *frozen) if value is not None]
    span = (min(known, default=0), max(known, default=0))
    bars = "".join(
        f"<div><small>{LIVE if name == 'live' else FROZEN} {job if live and frozen else 'picks and values'}"
        f"</small>{q_bars(values, chosen=pick, colour=name, span=span, labels=_labels(len(panels)))}</div>"
        for name, values, job in panels
    )
    words = f"How good is {board}? {how} {idea('frozen' if frozen else 'live', v)}."
    return Markup(words), Markup(f'<div class="step-pair">{bars}</div>')


def target_step(worked: Worked) -> tuple[Markup, Markup]:
    update, several = worked.update, len(worked.outcomes) > 1
    discount = update.discount if worked.gamma is None else worked.gamma
    power = len(worked.outcomes) if several and worked.gamma is not None else None
    name = "discount" if worked.gamma is None else "discount γ"
    sum_ = write_sum(
        f"{{}} + {{}}^{power} × {{}} = {{}}" if power else "{} + {} × {} = {}",
        Figure(
            update.reward, "rewards" if several else "reward r", "reward", readout=worked.readout("reward")
        ),
        Figure(
            discount,
            html("{}<sup>{}</sup>", name, power) if power else name,
            places=2 if round(discount, 2) == discount else 3,
            readout=worked.readout("gamma"),
        ),
        Figure(worked.next_value, "next value v", "frozen" if worked.frozen_next else "live"),
        Figure(update.target, "target", "target", readout=worked.readout("target")),
    )
    if not several:
        words = Markup(
            f"A better guess, as part of it really happened: the {idea('reward', 'reward')} just earned, "
            "plus the next board’s value, discounted because it comes later."
        )
        return words, sum_
    rewards, discounts = zip(*worked.outcomes, strict=True)
    weights = (Figure(weight, places=3, brief=True) for weight in accumulate(discounts[:-1], mul))
    added = write_sum(
        "{}" + " + {} × {}" * len(rewards[1:]) + " = {}",
        rewards[0],
        *chain(*zip(weights, rewards[1:], strict=True)),
        Figure(update.reward, colour="reward"),
    )
    words = Markup(
        f"A better guess, as part of it really happened: the {idea('reward', 'rewards')} of {len(rewards)} "
        "moves, plus the value of the board after them. Each move of waiting discounts once more."
    )
    return words, html('<p class="step-sum">rewards: {}</p>{}', added, sum_)


def gap_step(worked: Worked) -> tuple[Markup, Markup]:
    update = worked.update
    size, way = number(abs(update.gap)), "high" if update.gap > 0 else "low"
    verdict = (
        f"The {GUESS} and the {TARGET} agree, so there is next to nothing to learn."
        if abs(update.gap) < AGREED
        else f"The {GUESS} is {idea('gap', size)} too {way}: that is the {GAP}."
    )
    kind = "Huber" if worked.loss == "huber" else worked.loss
    words = Markup(
        f"{verdict} The loss scores a gap, whichever way it points (here, the {kind} loss). "
        "Learning shrinks it."
    )
    gap = Figure(update.gap, colour="gap", readout=worked.readout("gap"))
    return words, html(
        '{}<p class="step-sum"><span>gap = {}</span> <span>loss = {}</span></p>',
        gap_line(update, worked.span),
        write_sum("{} − {} = {}", update.guess, update.target, gap),
        loss_sum(worked.loss, update.gap),
    )


def loss_sum(name: str, gap: float) -> Markup:
    loss = float(LOSSES[name](gap)[0])
    shape = "{}^2" if name == "squared" else "½ × {}^2" if abs(gap) <= 1 else "{} − ½"
    result = Figure(loss, colour="step-loss", places=places_for(loss, 4 if loss < 100 else 1))
    return write_sum(shape + " = {}", abs(gap), result)


BODIES = (guess_step, look_ahead_step, target_step, gap_step)
"""Each gives a step's words and its figure."""


def gap_line(update: Update, span: tuple[float, float] | None = None) -> Markup:
    """The guess above a number line, the target below it, and the gap between them."""
    ends = (update.guess, update.target, *(span or ()))
    middle, width = (min(ends) + max(ends)) / 2, max(max(ends) - min(ends), 20 * AGREED)
    guess, target = (0.5 + 0.64 * (value - middle) / width for value in (update.guess, update.target))
    return Markup(
        f'<div class="gap-line" aria-hidden="true">'
        f'<i style="left:{min(guess, target):.1%};width:{abs(guess - target):.1%}"></i>'
        f'<span class="guess" style="left:{guess:.1%}">guess {number(update.guess)}</span>'
        f'<span class="target" style="left:{target:.1%}">target {number(update.target)}</span></div>'
    )


def _best(values: Values) -> int:
    allowed = {move: value for move, value in enumerate(values) if value is not None}
    return max(allowed, key=allowed.__getitem__)


def _labels(panels: int) -> list[str] | None:
    """Side by side, there is room for the arrows alone."""
    return [arrow(move) for move in range(len(MOVE_NAMES))] if panels > 1 else None
