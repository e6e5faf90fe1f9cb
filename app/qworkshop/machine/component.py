"""The machine as a Panel component, for a station that shows its own game and exam."""

import param

from qworkshop.components.base import Component
from qworkshop.machine.parts import machine


class Machine(Component):
    script = "component.js"
    parts = param.String(str(machine()))
    frame = param.String()
    """A frame, as JSON."""
    running = param.Boolean()
