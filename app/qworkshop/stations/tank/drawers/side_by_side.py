"""A second board that differs in one setting."""

from qengine.learners.tabular.methods import METHODS
from qworkshop.components.layout import Part, grid, stack
from qworkshop.components.markup.html import Markup, html
from qworkshop.stations.station import Station
from qworkshop.stations.tank.settings import COMPARABLE
from qworkshop.stations.tank.state import TankState


def build(tank: Station[TankState]) -> Part:
    def knob_for_b(name: str) -> Part:
        return tank.bind(
            tank.knob(f"b_{name}", help=False), visible=lambda: name == tank.state.settings.compare
        )

    def hint() -> Markup:
        settings = tank.state.settings
        optional = {name for method in METHODS.values() for name in method.own_settings}
        method = METHODS[settings.method]
        unused = optional - set(method.own_settings) | (set() if tank.state.can_tune else {"tuned"})
        if settings.compare in unused:
            return html(
                '<p class="note">{} ignores this setting, so the boards will match.</p>', method.label
            )
        return Markup(
            '<p class="hint">Both boards share the world, the seed and every other setting, and each button '
            "acts on both. One run is mostly luck, so to see which is better, compare over many runs.</p>"
        )

    return stack(grid(tank.knob("compare"), *map(knob_for_b, COMPARABLE)), tank.live(hint))
