"""Where everything goes. The live Bench and its preview share this, so nothing jumps between them."""

from collections.abc import Mapping, Sequence
from string import Formatter
from typing import TypeVar

from qworkshop.components.markup.html import Markup

Part = TypeVar("Part")

PANES = ("guess", "look_ahead", "target", "gap")
"""The frame's names for the four steps."""

FRAME = """
<div class="bench">
  <div class="bench-sheet bench-top projected">
    {tools}
    <section class="bench-step bench-now">{guess}<div class="bench-place">{board}</div></section>
    <section class="bench-step bench-next">{look_ahead}<div class="bench-place">{outcome}</div></section>
    <section class="bench-step bench-target">{target}<div class="bench-sliders">{sliders}</div></section>
  </div>
  <section class="bench-step bench-bar projected">{gap}<div class="bench-nudges">{nudges}</div></section>
  <div class="bench-sheet bench-foot stack">
    <div class="bench-after projected">{story}<div class="bench-links">{links}</div></div>
    <div class="columns bench-knobs">{brain}{learning_rate}</div>
    <div class="bench-deeper">{chart}{refinements}</div>
  </div>
  <div class="bench-more stack">{more}</div>
</div>"""


def framed(parts: Mapping[str, Sequence[Part]]) -> list[Part | str]:
    """The frame's HTML with the parts set into it, in order."""
    pieces: list[Part | str] = []
    for fixed, name, _, _ in Formatter().parse(FRAME):
        pieces += [Markup(fixed), *parts.get(name or "", ())]
    return pieces
