"""One weight's chain rule, and how far each layer has moved."""

from collections.abc import Callable
from functools import partial

from qengine.learners.dqn import WILDEST_GAP
from qengine.settings import Number
from qworkshop.components.markup.controls import Field, Group, Menu, Piece, Press, number_field
from qworkshop.components.markup.figures import q_bars
from qworkshop.components.markup.html import EMPTY, Markup, html
from qworkshop.components.markup.sums import Figure, write_sum
from qworkshop.components.markup.words import number, places_for
from qworkshop.stations.bench.model.weights import Chain, Inside, Pick


def weight_card(inside: Inside, pick: Pick, choose: Callable[[Pick], object]) -> Piece:
    if inside.bench.settings.hiding:
        return None
    return Group(
        "stack",
        Group(
            "bench-stepper",
            Press("‹", lambda: choose(inside.beside(pick, -1)), name="Previous weight"),
            html('<p role="status"><b>{}</b></p>', inside.describe(pick)),
            Press("›", lambda: choose(inside.beside(pick, 1)), name="Next weight"),
        ),
        html(
            "<p>Tap a dot or a wire to pick another. The loss scores the gap, and a weight’s slope is how "
            "fast the loss grows with it. The chain rule multiplies three links: the weight changes its "
            "unit’s sum, the sum changes the guess, and the guess changes the loss.</p>{}",
            _sums(inside, inside.chain(pick)),
        ),
        _fields(inside, pick, choose),
        html('<p class="hint">“From” 0 is the unit’s bias. Rows and columns count the outer wall.</p>'),
    )


def layer_moves(inside: Inside) -> Markup:
    if inside.bench.settings.hiding:
        return EMPTY
    names = inside.layer_names()
    so_far, coming = (
        q_bars(
            distances, colour="live", labels=names, write=partial(number, places=places_for(max(distances)))
        )
        for distances in inside.distances()
    )
    return Markup(
        '<div class="stack"><h3>How far each layer moves</h3><div class="columns bench-knobs">'
        f"<div><small>In all the nudges so far</small>{so_far}</div>"
        f"<div><small>In the next nudge</small>{coming}</div></div>"
        "<small>A distance is the square root of the sum of its weights’ squared changes.</small></div>"
    )


def _fields(inside: Inside, pick: Pick, choose: Callable[[Pick], object]) -> Group:
    def box(label: str, low: int, high: int, end: str) -> Field:
        kind = Number.whole_between(low, high, label)
        return number_field(kind, getattr(pick, end) + 1, lambda new: choose(pick._replace(**{end: new - 1})))

    layers = {str(at): name for at, name in enumerate(inside.layer_names())}
    sources, units = inside.flows[pick.layer].layer.shapes["weights"]
    layer = Menu("Layer", layers, str(pick.layer), lambda at: choose(inside.busiest(int(at))))
    return Group("row bench-fields", layer, box("From", 0, sources, "source"), box("To", 1, units, "unit"))


def _sums(inside: Inside, chain: Chain) -> Markup:
    bench, places = inside.bench, places_for(chain.new - chain.old)
    if abs(bench.update.gap) >= WILDEST_GAP:
        return html("<p>The gap is past a million, so the Bench won’t nudge.</p>")
    if len(chain.given) > 1:
        links = [
            _fine(
                float(chain.through @ chain.given),
                f"guess per weight, over {len(chain.given)} patches",
                "guess",
            )
        ]
    else:
        links = [
            _fine(chain.through.item(), "guess per sum", "guess"),
            _fine(chain.given.item(), "sum per weight"),
        ]
    slope = _fine(chain.slope, "slope", "gap")
    rule = write_sum(
        "{}" + " × {}" * len(links) + " = {}", _fine(chain.pull, "loss per guess", "gap"), *links, slope
    )
    nudge = write_sum(
        "{} − {} × {} = {}",
        Figure(chain.old, "old weight", "live"),
        Figure(bench.settings.learning_rate, "learning rate", brief=True),
        slope,
        Figure(chain.new, "new weight", "live"),
        places=places,
    )
    so_far = f" Before any nudge it was {number(chain.first, places)}." if bench.nudges else ""
    return html("{}<p>{}{}</p>{}", rule, _what_next(chain), so_far, nudge)


def _what_next(chain: Chain) -> str:
    if chain.slope:
        return "The next nudge moves it against its slope."
    if not chain.given.any():
        return "Its input is 0 on this board, so it took no part in the guess and won’t move."
    if chain.pull:
        return "It has no effect on the graded guess here, so it won’t move."
    return "There is no gap to close, so it won’t move."


def _fine(value: float, caption: str, colour: str = "") -> Figure:
    return Figure(value, caption, colour, places_for(value))
