"""The front page is drawn before Python loads (static/start.html), so its view only joins the two."""

import asyncio
import json
from typing import Any

import param

from qworkshop.components.base import Component
from qworkshop.components.layout import Part, box
from qworkshop.stations.start.state import StartState
from qworkshop.stations.station import Station


class FrameSource(Component):
    """Answers each of the player's requests with a frame."""

    script = "source.js"
    seed = param.Integer(None)
    """None until the station shows, as the page can’t send anything sooner."""

    def __init__(self, state: StartState) -> None:
        super().__init__()
        self._state = state

    async def receive(self, message: Any) -> None:
        request, *arguments = message
        frame = None
        try:
            answer = getattr(self._state, request)(*arguments)
            frame = await answer if asyncio.iscoroutine(answer) else answer
        finally:
            self.send(json.dumps(frame))


class Start(Station[StartState]):
    keeper_class = StartState

    def layout(self) -> Part:
        state = self.state
        source = self.bind(FrameSource(state), seed=lambda: state.settings.seed if self.showing else None)
        return box("start-code", source, self.show_code(lambda: ["dqn_targets", "gradient", "train"]))
