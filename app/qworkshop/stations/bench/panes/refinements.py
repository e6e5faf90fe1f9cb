"""What DQN adds to the plain update. Each part is shown once it makes a difference."""

from collections.abc import Callable, Collection
from functools import partial

from qworkshop.components.markup.controls import Group, Piece, Press, Tick, choices
from qworkshop.components.markup.figures import q_bars
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.update_steps import FROZEN, GAP, LIVE, TARGET, best_move
from qworkshop.components.markup.words import MOVE_NAMES
from qworkshop.stations.bench.model.bench_model import BenchModel
from qworkshop.stations.bench.model.presses import SYNC
from qworkshop.stations.bench.settings import BenchSettings
from qworkshop.stations.bench.state import BenchState
from qworkshop.stations.declarations import options_of

NAMES = {"rate", "frozen", "double", "loss"}
"""The learning rate has a slider of its own, and the others a card."""


def that_matter(bench: BenchModel) -> set[str]:
    """Those that change a number now, or aren't at their usual setting."""
    settings, (live, frozen) = bench.settings, bench.next_values
    telling = not (settings.hiding or bench.steps[-1].over)
    double = not settings.double or (telling and settings.frozen and best_move(live) != best_move(frozen))
    matters = {
        "rate": bench.nudges or settings.learning_rate != BenchSettings.learning_rate,
        "frozen": double or bench.nudges or bench.networks_differ or not settings.frozen,
        "double": double,
        "loss": settings.loss != "huber" or (abs(bench.update.gap) > 1 and not settings.hiding),
    }
    return {name for name in NAMES if matters[name]}


def refinements(state: BenchState, shown: Collection[str], show_all: Callable[[], object] | None) -> Group:
    cards = (Group("note", *card(state)) for name, card in CARDS.items() if name in shown)
    more = Press("Show all of DQN’s refinements", show_all, style="bench-link") if show_all else None
    return Group("bench-refinements", *cards, more)


def _frozen(state: BenchState) -> list[Piece]:
    words = Markup(
        f"<p>A nudge changes all the guesses of the {LIVE}, so the {TARGET} would move too. Next values "
        f"come from a {FROZEN} instead (the target network), which changes only at a sync.</p>"
    )
    return [_switch(state, "frozen"), words, Press("Sync the frozen copy", partial(state.press, SYNC))]


def _double(state: BenchState) -> list[Piece]:
    bench, settings = state.model, state.settings
    words = Markup(
        f"<p>The highest of several rough guesses tends to be too high. So the {LIVE} picks the next move, "
        f"and the {FROZEN} values it.</p>"
    )
    pair = None
    if bench.networks_differ and settings.frozen and not (settings.hiding or bench.steps[-1].over):
        live, frozen = bench.next_values
        span, pick = (min(live + frozen), max(live + frozen)), best_move(live if settings.double else frozen)
        pair = html(
            '<div class="bench-pair">{}{}</div>',
            q_bars(live, chosen=best_move(live), colour="live", span=span, labels=MOVE_NAMES),
            q_bars(frozen, chosen=pick, colour="frozen", span=span, labels=MOVE_NAMES),
        )
    return [_switch(state, "double", disabled=not settings.frozen), words, pair]


def _loss(state: BenchState) -> list[Piece]:
    settings = state.settings
    words = Markup(
        f"<p>The loss sets how hard a {GAP} pulls. Under the squared loss, a bigger gap always pulls harder. "
        "Huber’s pulls no harder past a gap of 1.</p>"
    )
    kinds = options_of(settings, "loss")
    choice = choices("Loss", kinds, settings.loss, lambda new: state.change(loss=new), "compact")
    return [html('<span class="label">Loss</span>'), words, choice]


def _switch(state: BenchState, name: str, disabled: bool = False) -> Tick:
    on = getattr(state.settings, name)
    return Tick(state.label_of(name), on, lambda new: state.change(**{name: new}), disabled=disabled)


CARDS = {"frozen": _frozen, "double": _double, "loss": _loss}
