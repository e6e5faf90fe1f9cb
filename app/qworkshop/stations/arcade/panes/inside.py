"""Inside the brain: a diagram of its network, and a page of its memories."""

from collections.abc import Callable, Sequence
from functools import partial

from qengine.network.architecture import Architecture
from qengine.settings import Number
from qengine.training.arcade.memories import Memory
from qworkshop.components.markup.controls import Group, Piece, Press, number_field
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.sums import Figure, write_sum
from qworkshop.components.markup.words import counted
from qworkshop.stations.arcade.model.reports import PAGE, MemoryPage
from qworkshop.stations.arcade.shown import Frame, recipe_in, shown_task

MOST_SIGNS = 4


def network(shape: Architecture, signs: Sequence[str]) -> Markup:
    moves = shape.moves
    per_move = shape.design == "state"
    seen = " × ".join(map(str, shape.picture)) or f"{shape.inputs:,}"
    stages = [[_block(seen, "senses"), *([] if per_move else [_block(f"1 of {moves}", "the move")])]]
    stages += [[_block(str(filters), "filters", "live")] for filters in shape.filters]
    stages += [
        [_block(str(units), "noisy units" if shape.noisy else "units", "live")] for units in shape.hidden
    ]
    if shape.dueling:
        stages.append([_block("1", "position’s value", "live"), _block(str(moves), "advantages", "live")])
    outputs = (" ".join(signs), counted(moves, "value")) if moves <= MOST_SIGNS else (str(moves), "values")
    stages.append([_block(*(outputs if per_move else ("1", "value")), "guess")])
    passes = (
        "One pass values every move." if per_move else f"Choosing a move takes {moves} passes, one for each."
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


def worked_out(memory: Memory) -> Markup:
    guess, target, gap = (Figure(getattr(memory, name), name, name) for name in ("guess", "target", "gap"))
    parts = (
        Figure(memory.reward, "reward", "reward"),
        Figure(memory.discount, "discount", brief=True),
        Figure(memory.next_value, "next value", "frozen"),
    )
    return write_sum("{} + {} × {} = {}", *parts, target, places=2) + write_sum(
        "{} − {} = {}", guess, target, gap, places=2
    )


def memory_cards(
    page: MemoryPage, frame: Frame, turn_to: Callable[[int], object], bench: Callable[..., object]
) -> Piece:
    if not page.memories:
        return html('<p class="note">The memory is empty. It fills as the brain trains.</p>')
    task, cards = shown_task(recipe_in(page.brain)), []
    for place, (memory, times) in enumerate(page.memories, start=page.first):
        *pictures, words = task.remembered(frame, memory)
        repeats = html(" <small>× {:,}</small>", times) if times > 1 else None
        facts = html(
            '<div class="arcade-pair">{}</div><p>{}{}</p>{}', pictures, words, repeats, worked_out(memory)
        )
        send = Press(
            "Open on the Bench", partial(bench, page.brain, page.frozen, memory.steps), f"open {place}"
        )
        cards.append(Group("", facts, send if memory.steps else None))
    scope = "all" if page.looked_at == page.held else f"the newest {page.looked_at:,} of its"
    graded = f"From {scope} {page.held:,} memories, graded at step {page.brain.record['steps']:,}."
    places = Number.whole_between(1, page.listed, "From")
    onward = partial(turn_to, page.first + PAGE * (page.first + PAGE < page.listed))
    turns = Group(
        "row level arcade-offer",
        html('<span class="hint">{}</span>', graded),
        number_field(places, page.first + 1, lambda place: turn_to(place - 1), style="inline"),
        html("<span>of {:,}</span>", page.listed),
        Group("row", Press("Previous", partial(turn_to, page.first - PAGE)), Press("Next", onward)),
    )
    return Group("stack", Group("arcade-memories", *cards), turns)
