"""Finding one's way: the contents list, a topic's tabs, the open card, and the map of the target cases."""

import pkgutil
from collections.abc import Callable
from functools import partial

from qworkshop.components.markup.controls import Group, Piece, Press
from qworkshop.components.markup.html import html
from qworkshop.stations.blackboard.model.contents import CONTENTS, TOPICS, card, is_worked
from qworkshop.stations.blackboard.panes import practice, worked
from qworkshop.stations.blackboard.state import BlackboardState

MAP_COLUMNS = ("Reward above 0", "Reward of 0", "Reward below 0")
MAP = {
    "The future counts": (["ordinary"], ["all-negative"], ["negative", "robot"]),
    "The future is dropped": (["game-over"], ["no-future"], []),
    "One picks, another values": (["double"], [], []),
}
ON_THE_MAP = [name for cells in MAP.values() for cell in cells for name in cell]


def link(state: BlackboardState, name: str, label: str = "") -> Press:
    """A button rather than an address, so that it leaves everything but the card as it is."""
    return Press(
        label or CONTENTS[name].title, partial(state.turn_to, name), current=name == state.settings.card
    )


def contents(state: BlackboardState) -> Group:
    current = state.settings.card
    entries = (
        Group("", link(state, current if current in names else names[0], topic), tag="li")
        for topic, names in TOPICS.items()
    )
    title = html('<p class="eyebrow">Contents</p>')
    return Group("blackboard-nav", title, Group("", *entries, tag="ul"), tag="nav", label="Contents")


def heading(state: BlackboardState) -> Group:
    current = state.settings.card
    topic, title, *_ = CONTENTS[current]
    tabs = Group("segments compact", *(link(state, name) for name in TOPICS[topic]), label=topic)
    return Group(
        "blackboard-heading" + " no-print" * (current == "practice"),
        Group("blackboard-tabs no-print", tabs if len(TOPICS[topic]) > 1 else None),
        html('<h2 tabindex="-1">{}</h2>', title),
        html('<p class="prose muted">{}</p>', card(current).intro) if is_worked(current) else None,
    )


def body(state: BlackboardState, lead_to: Callable[[str], object], to_top: Callable[[], object]) -> Group:
    name = state.settings.card
    if is_worked(name):
        return worked.solution(state, lead_to)
    if name == "practice":
        return practice.sheet(state, to_top)
    return Group("stack", *pkgutil.resolve_name(f"qworkshop.stations.blackboard.pages.{name}:page")(state))


def case_map(state: BlackboardState) -> Piece:
    if state.settings.card not in ON_THE_MAP:
        return None
    parts: list[Piece] = [html("<span></span>")]
    parts += [html('<small aria-hidden="true">{}</small>', column) for column in MAP_COLUMNS]
    for kind, cells in MAP.items():
        parts.append(html('<b aria-hidden="true">{}</b>', kind))
        for column, names in zip(MAP_COLUMNS, cells, strict=True):
            parts.append(
                Group("", *(link(state, name) for name in names), label=f"{kind}. {column}" * bool(names))
            )
    return Group(
        "stack unprojected",
        html("<h2>A map of the cases</h2>"),
        Group("card blackboard-map", *parts),
        tag="section",
    )


def onward(state: BlackboardState) -> Piece:
    following = list(CONTENTS)[list(CONTENTS).index(state.settings.card) + 1 :]
    return (
        Group("", link(state, following[0], f"Next: {CONTENTS[following[0]].title} →")) if following else None
    )
