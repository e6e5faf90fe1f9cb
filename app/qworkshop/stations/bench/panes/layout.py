"""Where everything goes. The live Bench and its preview share this, so nothing jumps between them."""

from collections.abc import Mapping, Sequence
from string import Formatter
from typing import TypeVar

from qworkshop.components.markup.html import Markup
from qworkshop.stations.bench.panes.steps import DISCOUNT_NOTE, NUDGE_STEP, SWITCHES_NOTE

Part = TypeVar("Part")

PANES = ("guess", "look_ahead", "target", "gap")
"""The frame's names for the first four steps."""

FRAME = f"""
<div class="bench">
  <section class="card bench-side" aria-label="The board and the move">{{board}}</section>
  <div class="bench-main">
    <div class="bench-sheet">
      {{brain}}
      <div class="bench-step">{{guess}}</div>
      <div class="bench-step">{{look_ahead}}
        <div class="columns bench-knobs">
          <p class="hint">{SWITCHES_NOTE}</p><div class="bench-switches">{{frozen}}{{double}}</div>
        </div>
      </div>
      <div class="bench-step">{{target}}
        <div class="columns bench-knobs">
          <p class="hint">{DISCOUNT_NOTE}</p><div class="bench-slider">{{gamma}}</div>
        </div>
      </div>
      <div class="bench-step">{{gap}}</div>
      <div class="bench-step bench-last">{NUDGE_STEP}</div>
    </div>
    <div class="bench-bar">{{tally}}<div class="bench-nudges">{{nudges}}</div></div>
    <div class="bench-sheet bench-foot stack">
      {{story}}
      <div class="columns bench-knobs">
        <div class="bench-slider">{{learning_rate}}</div><div class="bench-undo">{{undo}}</div>
      </div>
      {{chart}}
    </div>
    <div class="bench-more stack">{{more}}</div>
  </div>
</div>"""


def framed(parts: Mapping[str, Sequence[Part]]) -> list[Part | str]:
    """The frame's HTML with the parts set into it, in order."""
    pieces: list[Part | str] = []
    for fixed, name, _, _ in Formatter().parse(FRAME):
        pieces += [Markup(fixed), *(parts[name] if name else ())]
    return pieces
