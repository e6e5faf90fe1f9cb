"""A diagram of the network in use."""

from qengine.training.arcade.settings import ArcadeSettings
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.words import ARROWS


def network(settings: ArcadeSettings) -> Markup:
    shape = settings.architecture
    per_move = shape.design == "state"
    seen = " × ".join(map(str, shape.picture)) or f"{shape.inputs:,}"
    stages = [[_block(seen, "senses"), *([] if per_move else [_block("1 of 4", "the move")])]]
    stages += [[_block(str(filters), "filters", "live")] for filters in shape.filters]
    stages += [
        [_block(str(units), "noisy units" if shape.noisy else "units", "live")] for units in shape.hidden
    ]
    if shape.dueling:
        stages.append([_block("1", "position’s value", "live"), _block("4", "advantages", "live")])
    stages.append(
        [_block(" ".join(ARROWS), "4 values", "guess") if per_move else _block("1", "value", "guess")]
    )
    passes = (
        "One pass values all four moves." if per_move else "Choosing a move takes four passes, one for each."
    )
    return html(
        '<figure class="arcade-network"><ol aria-label="The network, from input to output">{}</ol>'
        '<figcaption class="hint">{:,} weights, counting biases. {}</figcaption></figure>',
        (html("<li>{}</li>", stage) for stage in stages),
        shape.size(),
        passes,
    )


def _block(size: str, name: str, idea: str = "") -> Markup:
    return html('<span class="{}"><b>{}</b><small>{}</small></span>', idea, size, name)
