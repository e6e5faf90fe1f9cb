"""Finding one's way: the contents list, a topic's tabs, and the map of the target cases."""

from qworkshop.components.markup import action
from qworkshop.stations.blackboard.contents import CONTENTS, TOPICS, card, is_worked

MAP_COLUMNS = ("Reward above 0", "Reward of 0", "Reward below 0")
MAP = {
    "The future counts": (["ordinary"], ["all-negative"], ["negative", "robot"]),
    "The future is dropped": (["game-over"], ["no-future"], []),
    "Two networks share the job": (["double"], [], []),
}
ON_THE_MAP = [name for cells in MAP.values() for cell in cells for name in cell]


def link(label: str, name: str, current: bool = False, style: str = "") -> str:
    """A button rather than an address, so that it leaves everything but the card as it is."""
    button = action(label, "open", name, style=style)
    return button.replace("<button", '<button aria-current="true"', 1) if current else button


def contents(current: str) -> str:
    entries = (
        f"<li>{link(topic, current if current in names else names[0], current in names)}</li>"
        for topic, names in TOPICS.items()
    )
    return f'<nav aria-label="Contents"><p class="eyebrow">Contents</p><ul>{"".join(entries)}</ul></nav>'


def heading(current: str) -> str:
    topic, title, _ = CONTENTS[current]
    tabs = "".join(link(CONTENTS[name].title, name, name == current) for name in TOPICS[topic])
    intro = f'<p class="prose muted">{card(current).intro}</p>' if is_worked(current) else ""
    return (
        f'<div class="blackboard-heading{" no-print" * (current == "practice")}">'
        f'<div class="blackboard-tabs no-print" role="group" aria-label="{topic}"'
        f"{' hidden' * (len(TOPICS[topic]) == 1)}>{tabs}</div>"
        f'<h2 tabindex="-1">{title}</h2>{intro}</div>'
    )


def case_map(current: str) -> str:
    if current not in ON_THE_MAP:
        return ""
    head = "".join(f'<th scope="col">{column}</th>' for column in MAP_COLUMNS)
    rows = "".join(
        f'<tbody><tr><th scope="rowgroup" colspan="3">{kind}</th></tr><tr>'
        + "".join(
            f"<td>{''.join(link(CONTENTS[name].title, name, name == current) for name in cell)}</td>"
            for cell in cells
        )
        + "</tr></tbody>"
        for kind, cells in MAP.items()
    )
    return (
        '<section class="stack"><h2>A map of the cases</h2>'
        f'<div class="card"><table class="blackboard-map"><thead><tr>{head}</tr></thead>{rows}</table></div></section>'
    )


def onward(current: str) -> str:
    following = list(CONTENTS)[list(CONTENTS).index(current) + 1 :]
    if not following:
        return ""
    return f"<div>{link(f'Next: {CONTENTS[following[0]].title} →', following[0])}</div>"
