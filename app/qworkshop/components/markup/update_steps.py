"""One update, worked out in four steps of HTML: the guess, the look ahead, the target and the gap."""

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
from qworkshop.components.markup.words import MOVE_NAMES, number, places_for

Values: TypeAlias = Sequence[float | None]
"""A value for each move, None where the move isn't allowed."""

TITLES = ("The guess", "Look ahead", "The target", "The gap")
SHORTEST_LINE = 0.01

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
    """The next board's values. The live network's pick the move, and the frozen copy's value it.
    Either does both if it is given alone."""
    over: bool = False
    ending: str = ""
    """Why there is no next value, if `over` doesn't mean that the game is."""
    outcomes: Sequence[tuple[float, float]] = ()
    """Each move's reward and discount, if the target looks several moves ahead."""
    gamma: float | None = None
    """Give it if every move has this discount, and the sum shows it in place of the update's own."""
    span: tuple[float, float] | None = None
    """The least that the gap's number line covers. Holding it still lets a gap be seen to shrink."""
    earlier: Sequence[float] = ()
    """The guesses before the latest nudges."""
    moved: float = 0
    """How far the latest press moved the guess."""
    points: str = ""
    """How the reward came about, if that needs saying."""
    readouts: str = ""
    """A prefix, if scripts should be able to read the figures."""

    @property
    def next_value(self) -> float:
        return 0 if self.over else float(self.update.next_value)

    @property
    def picks_differ(self) -> bool:
        live, frozen = self.live_next, self.frozen_next
        return bool(live and frozen) and best_move(live) != best_move(frozen)

    def readout(self, name: str) -> str:
        return self.readouts and f"{self.readouts}-{name}"

    def figure(self, name: str, value: float) -> str:
        return readout(self.readout(name), value, number(value)) if self.readouts else number(value)


def worked_steps(worked: Worked) -> Markup:
    """Each step's words stand beside its figure, or above it where there is no room."""
    template = '<section class="step">{}<div class="step-figure">{}</div></section>'
    steps = (
        html(template, step_words(index + 1, TITLES[index], words), figure)
        for index, (words, figure) in enumerate(body(worked) for body in BODIES)
    )
    return html('<div class="steps">{}</div>', steps)


def step_words(count: int, title: str, words: str) -> Markup:
    return html('<div class="step-words"><h2>{}{}</h2><p>{}</p></div>', step_number(count), title, words)


def guess_step(worked: Worked) -> tuple[Markup, Markup]:
    guess = idea("guess", worked.figure("guess", worked.update.guess))
    words = Markup(
        f"The brain’s {GUESS} at all the reward to come after a move (its Q‑value). "
        f"For&nbsp;{MOVE_NAMES[worked.move]}:&nbsp;{guess}."
    )
    return words, q_bars(worked.values, chosen=worked.move)


def look_ahead_step(worked: Worked) -> tuple[Markup, Markup]:
    v = worked.figure("next-value", worked.next_value)
    if worked.over:
        words = worked.ending or "The game is over, so there is nothing more to earn."
        return html("{}", words), html('<p class="step-over">next value <b>{}</b></p>', v)
    live, frozen = worked.live_next, worked.frozen_next
    colour, moves = "frozen" if frozen else "live", len(worked.outcomes)
    board = "the next board" if moves < 2 else f"the board {moves} moves on"
    pick, v = best_move(live or frozen), idea(colour, v)
    if worked.picks_differ:
        words = f"On {board} the {LIVE} picks {MOVE_NAMES[pick]}, which the {FROZEN} values at&nbsp;{v}."
    else:
        whose = f"The {FROZEN}’s" if frozen else "Its"
        words = f"{whose} best move on {board} is {MOVE_NAMES[pick]}, worth&nbsp;{v}."
    return Markup(words), q_bars(frozen or live, chosen=pick, colour=colour)


def target_step(worked: Worked) -> tuple[Markup, Markup]:
    update, several = worked.update, len(worked.outcomes) > 1
    discount = update.discount if worked.gamma is None else worked.gamma
    power = len(worked.outcomes) if several and worked.gamma is not None else None
    name = "discount" if worked.gamma is None else "discount γ"
    next_name = "next value" if worked.over or worked.picks_differ else "best next value"
    sum_ = write_sum(
        f"{{}} + {{}}^{power} × {{}} = {{}}" if power else "{} + {} × {} = {}",
        Figure(update.reward, "reward" + "s" * several, "reward", readout=worked.readout("reward")),
        Figure(
            discount,
            html("{}<sup>{}</sup>", name, power) if power else name,
            places=2 if round(discount, 2) == discount else 3,
            readout=worked.readout("gamma"),
        ),
        Figure(worked.next_value, next_name, "frozen" if worked.frozen_next else "live"),
        Figure(update.target, "target", "target", readout=worked.readout("target")),
    )
    if not several:
        points = f" ({worked.points})" * bool(worked.points)
        words = html("A better guess, as its {} really happened{}.", idea("reward", "reward"), points)
        return words, sum_
    rewards, discounts = zip(*worked.outcomes, strict=True)
    weights = (Figure(weight, places=3, brief=True) for weight in accumulate(discounts[:-1], mul))
    added = write_sum(
        "{}" + " + {} × {}" * len(rewards[1:]) + " = {}",
        rewards[0],
        *chain(*zip(weights, rewards[1:], strict=True)),
        Figure(update.reward, colour="reward"),
    )
    words = html("A better guess, as its {} {} really happened.", len(rewards), idea("reward", "rewards"))
    return words, html('<p class="step-sum">rewards: {}</p>{}', added, sum_)


def gap_step(worked: Worked) -> tuple[Markup, Markup]:
    update = worked.update
    gap = Figure(update.gap, colour="gap", readout=worked.readout("gap"))
    figures = Figure(update.guess, colour="guess"), Figure(update.target, colour="target"), gap
    return write_sum("{} − {} = {}", *figures), gap_line(worked)


def loss_sum(name: str, gap: float) -> Markup:
    loss = float(LOSSES[name](gap)[0])
    shape = "{}^2" if name == "squared" else "½ × {}^2" if abs(gap) <= 1 else "{} − ½"
    result = Figure(loss, places=places_for(loss, 4 if loss < 100 else 1))
    return write_sum(shape + " = {}", abs(gap), result)


BODIES = (guess_step, look_ahead_step, target_step, gap_step)
"""Each gives a step's words and its figure."""


def gap_line(worked: Worked) -> Markup:
    """The guess above a number line, the target below it, the gap between them, and the guess's tracks."""
    update, earlier = worked.update, worked.earlier
    ends = (update.guess, update.target, *earlier, *(worked.span or ()))
    low, high = min(ends), max(ends)

    def left(value: float) -> str:
        return f"left:{0.5 + (value - (low + high) / 2) / max(high - low, SHORTEST_LINE):.1%}"

    share = abs(update.guess - update.target) / max(high - low, SHORTEST_LINE)
    tracks = "".join(f'<s style="{left(value)}"></s>' for value in earlier)
    if shown := worked.moved and number(worked.moved, places_for(worked.moved), signed=True):
        side = "before" if 2 * update.guess > low + high else "after"
        # A new id starts its animation again.
        tracks += f'<em id="moved{update.guess}" class="{side}" style="{left(update.guess)}">{shown}</em>'
    return Markup(
        f'<div class="gap-line" aria-hidden="true">'
        f'<i style="{left(min(update.guess, update.target))};width:{share:.1%}"></i>'
        f'<span class="guess" style="{left(update.guess)}">guess {number(update.guess)}</span>'
        f'<span class="target" style="{left(update.target)}">target {number(update.target)}</span>'
        f"{tracks}</div>"
    )


def best_move(values: Values) -> int:
    allowed = {move: value for move, value in enumerate(values) if value is not None}
    return max(allowed, key=allowed.__getitem__)
