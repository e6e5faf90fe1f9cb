"""Things to try: cards that each set a station up, and say what to look for."""

from collections.abc import Callable, Mapping
from functools import partial

from qworkshop.components.markup.controls import Group, Press
from qworkshop.components.markup.html import EMPTY, Markup, html
from qworkshop.keeping.keeper import Try


def try_cards(tries: Mapping[str, Try], active: str, try_out: Callable[[str], object]) -> Group:
    cards = (
        Press(
            html("<b>{}</b><span>{}</span>", each.title, each.look_for),
            partial(try_out, name),
            f"try {name}",
            "try" + " active" * (name == active),
        )
        for name, each in tries.items()
    )
    return Group("tries", *cards)


def things_to_try(tries: Mapping[str, Try], active: str, try_out: Callable[[str], object]) -> Group:
    heading = html("<h2>Things to try</h2>")
    return Group("stack things-to-try", heading, try_cards(tries, active, try_out), tag="section")


def reminder(trying: Try | None) -> Markup:
    """What to look for, to stand beside the picture once the card itself has scrolled away."""
    template = '<p class="reminder" tabindex="-1"><b>{}.</b> {}</p>'
    return html(template, trying.title, trying.look_for) if trying else EMPTY
