"""The machine's boxes and wires. A frame fills each `data-slot`, and drawing.js lays the wires."""

from qworkshop.components.markup.html import EMPTY, Markup, html
from qworkshop.stations.catalogue import STATIONS

WIRES = (  # Its stage, where from, where to, and its label.
    ("act", "live", "game", "picks a move"),
    ("remember", "game", "memory", ""),
    ("sample", "memory", "handful", ""),
    ("guess", "handful", "live", ""),
    ("guess", "live", "guess", ""),
    ("target", "handful", "frozen", ""),
    ("target", "frozen", "target", ""),
    ("gap", "guess", "gap", ""),
    ("gap", "target", "gap", ""),
    ("nudge", "gap", "live", "nudge"),
    ("sync", "live", "frozen", "sync"),
)
PARTS = {  # Its title, the stages that light it, and the link that explains it.
    "game": ("Game", "act remember", "arcade"),
    "exam": ("Exam", "", "arcade"),
    "memory": ("Memory", "remember sample", "blackboard?card=replay"),
    "handful": ("A handful", "sample", "blackboard?card=replay"),
    "live": ("Live network", "act guess nudge", "bench"),
    "frozen": ("Frozen copy", "target sync", "blackboard?card=divergence"),
    "guess": ("Guess", "guess", "tank"),
    "gap": ("Gap", "gap nudge", "bench"),
    "target": ("Target", "target", "blackboard?card=ordinary"),
}
NETWORK = html('<svg class="machine-net" viewBox="0 0 100 100" preserveAspectRatio="none"></svg>')
DRAWN_BY_SCRIPT = {
    "memory": html('<svg class="machine-cells" viewBox="0 0 40 25" preserveAspectRatio="none"></svg>'),
    "live": NETWORK,
    "frozen": NETWORK,
}


def machine(board: Markup = EMPTY) -> Markup:
    """Without a board it has no game and no exam, for a station that shows its own."""
    columns: list[tuple[str, ...]] = [("game", "exam")] * bool(board)
    columns += [("memory", "handful"), ("live", "frozen"), ("guess", "gap", "target")]
    present = {name for column in columns for name in column}
    return html(
        '<div class="machine{}" role="group" aria-label="The parts of DQN"><div>{}'
        '<svg class="machine-wires" aria-hidden="true">{}</svg></div></div>',
        " whole" * bool(board),
        (
            html('<div class="machine-column">{}</div>', (_part(name, board) for name in column))
            for column in columns
        ),
        (
            html('<g data-stages="{}" data-from="{}" data-to="{}"><path/><path/><text>{}</text></g>', *wire)
            for wire in WIRES
            if set(wire[1:3]) <= present
        ),
    )


def _part(name: str, board: Markup) -> Markup:
    title, stages, link = PARTS[name]
    return html(
        '<div class="machine-part {name}" data-part="{name}" data-stages="{stages}">'
        '<p><a href="#{link}" title="Explained at the {station}">{title}</a> '
        '<small data-slot="{name}-note"></small></p>'
        '<div class="machine-picture">{drawn}<div data-slot="{name}">{first}</div></div></div>',
        name=name,
        stages=stages,
        link=link,
        station=STATIONS[link.partition("?")[0]].title,
        title=title,
        drawn=DRAWN_BY_SCRIPT.get(name),
        first=board if name == "game" else None,
    )
