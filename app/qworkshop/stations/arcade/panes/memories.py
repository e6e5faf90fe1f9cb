"""A page of the replay memory, as cards."""

from collections.abc import Callable
from functools import partial

from qengine.settings import Number
from qengine.training.arcade.memories import Memory
from qengine.training.arcade.settings import ArcadeSettings
from qworkshop.components.markup.controls import Group, Piece, Press, number_field
from qworkshop.components.markup.html import html
from qworkshop.components.markup.sums import Figure, write_sum
from qworkshop.stations.arcade.maze.pictures import remembered
from qworkshop.stations.arcade.model.reports import PAGE, MemoryPage


def memory_cards(
    page: MemoryPage, turn_to: Callable[[int], object], to_bench: Callable[[Memory], object]
) -> Piece:
    if not page.memories:
        return html('<p class="note">The memory is empty. It fills as the brain trains.</p>')
    settings, cards = ArcadeSettings.of_brain(page.brain), []
    for place, (memory, times) in enumerate(page.memories, start=page.first):
        picture, words = remembered(settings, memory)
        repeats = html(" <small>× {:,}</small>", times) if times > 1 else None
        terms = (Figure(getattr(memory, name), name, name) for name in ("guess", "target", "gap"))
        facts = html("{}<p>{}{}</p>{}", picture, words, repeats, write_sum("{} − {} = {}", *terms, places=2))
        cards.append(Group("", facts, Press("Open on the Bench", partial(to_bench, memory), f"open {place}")))
    scope = "all" if page.looked_at == page.held else f"the newest {page.looked_at:,} of its"
    graded = f"From {scope} {page.held:,} memories, graded at step {page.brain.record['steps']:,}."
    places = Number(default=1, low=1, high=page.listed, step=1, log=False, whole=True, label="From", help="")
    turns = Group(
        "row level arcade-offer",
        html('<span class="hint">{}</span>', graded),
        number_field(places, page.first + 1, lambda place: turn_to(place - 1), style="inline"),
        html("<span>of {:,}</span>", page.listed),
        Press("Previous", partial(turn_to, page.first - PAGE)),
        Press("Next", partial(turn_to, page.first + PAGE * (page.first + PAGE < page.listed))),
    )
    return Group("stack", Group("arcade-memories", *cards), turns)
