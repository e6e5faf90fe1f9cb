"""DQN's loop as a textbook prints it (Mnih and others, 2015, algorithm 1)."""

from qworkshop.components.markup.html import Markup, html

STAGES = {
    "act": html("a = best move, or random (ε)"),
    "remember": html("store (s, a, r, s′)"),
    "sample": html("draw a handful of memories"),
    "guess": html('<b class="idea guess">Q</b> = Q(s, a; <b class="idea live">θ</b>)'),
    "target": html(
        '<b class="idea target">y</b> = <b class="idea reward">r</b> + γ max Q(s′, ·; '
        '<b class="idea frozen">θ<sup>−</sup></b>)'
    ),
    "gap": html('<b class="idea guess">Q</b> − <b class="idea target">y</b>'),
    "nudge": html('move <b class="idea live">θ</b> to shrink <b class="idea gap">gap</b><sup>2</sup>'),
    "sync": html('now and then, <b class="idea frozen">θ<sup>−</sup></b> ← <b class="idea live">θ</b>'),
}


def loop() -> Markup:
    lines = (
        html('<li data-stages="{}"><b>{}</b> <span>{}</span></li>', stage, stage.title(), line)
        for stage, line in STAGES.items()
    )
    return html("<ol>{}</ol>", lines)
