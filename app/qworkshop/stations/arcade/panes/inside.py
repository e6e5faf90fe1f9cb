"""Inside the brain: a diagram of its network, and a page of its memories."""

from collections.abc import Callable
from functools import partial

from qengine.settings import Number
from qengine.training.arcade.settings import ArcadeSettings
from qworkshop.components.markup.controls import Group, Piece, Press, number_field
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.sums import Figure, write_sum
from qworkshop.components.markup.words import ARROWS
from qworkshop.stations.arcade.maze.pictures import remembered
from qworkshop.stations.arcade.model.reports import PAGE, MemoryPage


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


def memory_cards(page: MemoryPage, turn_to: Callable[[int], object], bench: Callable[..., object]) -> Piece:
    if not page.memories:
        return html('<p class="note">The memory is empty. It fills as the brain trains.</p>')
    settings, cards = ArcadeSettings.of_brain(page.brain), []
    for place, (memory, times) in enumerate(page.memories, start=page.first):
        picture, words = remembered(settings, memory)
        repeats = html(" <small>× {:,}</small>", times) if times > 1 else None
        terms = (Figure(getattr(memory, name), name, name) for name in ("guess", "target", "gap"))
        facts = html("{}<p>{}{}</p>{}", picture, words, repeats, write_sum("{} − {} = {}", *terms, places=2))
        send = partial(bench, page.brain, page.frozen, memory.steps)
        cards.append(Group("", facts, Press("Open on the Bench", send, f"open {place}")))
    scope = "all" if page.looked_at == page.held else f"the newest {page.looked_at:,} of its"
    graded = f"From {scope} {page.held:,} memories, graded at step {page.brain.record['steps']:,}."
    places = Number(default=1, low=1, high=page.listed, step=1, log=False, whole=True, label="From", help="")
    onward = partial(turn_to, page.first + PAGE * (page.first + PAGE < page.listed))
    turns = Group(
        "row level arcade-offer",
        html('<span class="hint">{}</span>', graded),
        number_field(places, page.first + 1, lambda place: turn_to(place - 1), style="inline"),
        html("<span>of {:,}</span>", page.listed),
        Group("row", Press("Previous", partial(turn_to, page.first - PAGE)), Press("Next", onward)),
    )
    return Group("stack", Group("arcade-memories", *cards), turns)
