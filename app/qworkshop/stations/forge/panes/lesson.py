"""What an exercise asks for, and the help that comes with it."""

from qengine.forge.bugs import BUGS
from qengine.forge.exercises import EVERYTHING, EXERCISES
from qworkshop.components.markup.controls import Group, Piece, Press
from qworkshop.components.markup.html import html, join
from qworkshop.stations.forge.panes.ladder import place_of
from qworkshop.stations.forge.panes.typesetting import equation, with_calls, with_code
from qworkshop.stations.forge.state import ForgeState


def lesson(state: ForgeState) -> Group:
    name = state.settings.name
    exercise = EVERYTHING[name]
    of = len(EXERCISES if name in EXERCISES else BUGS)
    heading = html(
        '<header><p class="eyebrow">{} of {}</p><h2 tabindex="-1">{}</h2></header>',
        place_of(name),
        of,
        exercise.title,
    )
    brief = join(html("<p>{}</p>", with_code(paragraph)) for paragraph in exercise.brief.split("\n\n"))
    example = html('<h3>Worked example</h3><p class="forge-worked">{}</p>', with_calls(exercise.example))
    return Group(
        "forge-lesson",
        heading,
        brief,
        exercise.formula and equation(exercise.formula),
        exercise.example and Group("forge-example", example),
        exercise.link and html('<p><a href="{}">{}&nbsp;→</a></p>', exercise.link, exercise.link_text),
        _hints(state) if state.settings.hints else None,
    )


def _hints(state: ForgeState) -> Piece:
    name = state.settings.name
    hints, seen = EVERYTHING[name].hints, state.hints_seen.get(name, 0)
    shown = html(
        '<ol aria-live="polite">{}</ol>', [html("<li>{}</li>", with_code(hint)) for hint in hints[:seen]]
    )
    left = len(hints) - seen
    # It stays when the hints run out, so that the keyboard's focus has somewhere to be.
    label = "That was the last hint" if not left else "Show another hint" if seen else "Show a hint"
    press = Press(label, state.next_hint, key=f"hint {name}", style="spent" * (not left))
    return Group(
        "forge-hints",
        shown,
        Group("row level", press, html("<small>{} left</small>", left) if left else None),
    )
