"""One weight's chain rule, and how far each layer has moved."""

from qengine.learners.dqn import WILDEST_GAP
from qworkshop.components.markup.controls import select_options
from qworkshop.components.markup.figures import q_bars
from qworkshop.components.markup.sums import Figure, write_sum
from qworkshop.components.markup.words import number, places_for
from qworkshop.stations.bench.model.weights import Chain, Inside, Pick


def weight_card(inside: Inside, pick: Pick) -> str:
    if inside.bench.settings.hiding:
        return ""
    chain = inside.chain(pick)
    return (
        f'<div class="stack"><h3>Pick a weight</h3>'
        f'<div class="row bench-fields">{_fields(inside, pick)}</div>'
        '<p class="hint">Type 0 under “From” for the unit’s bias. '
        "Rows and columns count the outer wall.</p>"
        f"<p>{inside.describe(pick)} Its slope is how fast the loss grows as it grows. The chain rule finds "
        f"that by multiplying three links: the weight changes its unit’s sum, the sum changes the guess, "
        f"and the guess changes the loss.</p>{_sums(inside, chain)}</div>"
    )


def layer_moves(inside: Inside) -> str:
    if inside.bench.settings.hiding:
        return ""
    names = inside.layer_names()
    so_far, coming = (
        q_bars(distances, colour="live", labels=names, places=places_for(max(distances)))
        for distances in inside.distances()
    )
    return (
        '<div class="stack"><h3>How far each layer moves</h3><div class="columns bench-networks">'
        f"<div><small>In all the nudges so far</small>{so_far}</div>"
        f"<div><small>In the next nudge</small>{coming}</div></div>"
        "<small>A distance is the square root of the sum of its weights’ squared changes.</small></div>"
    )


def _fields(inside: Inside, pick: Pick) -> str:
    layers = select_options(dict(enumerate(inside.layer_names())), pick.layer)
    sources, units = inside.flows[pick.layer].layer.shapes["weights"]
    return (
        f'<label class="control label">Layer<select data-action="layer">{layers}</select></label>'
        '<label class="control label">From<input type="number" data-action="source" '
        f'min="0" max="{sources}" value="{pick.source + 1}"></label>'
        '<label class="control label">To<input type="number" data-action="unit" '
        f'min="1" max="{units}" value="{pick.unit + 1}"></label>'
    )


def _sums(inside: Inside, chain: Chain) -> str:
    bench, places = inside.bench, places_for(chain.new - chain.old)
    if abs(bench.update.gap) >= WILDEST_GAP:
        return "<p>The gap is past a million, so the Bench won’t nudge.</p>"
    if len(chain.given) > 1:
        links = [
            _fine(chain.through @ chain.given, f"guess per weight, over {len(chain.given)} patches", "guess")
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
    return f"{rule}<p>{_what_next(chain)}{so_far}</p>{nudge}"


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
