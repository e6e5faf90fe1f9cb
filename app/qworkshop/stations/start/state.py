"""The front page's state. The page's player asks for each frame, so nothing runs while nobody watches."""

import asyncio

from qengine.settings import next_seed
from qworkshop.keeping.keeper import Keeper
from qworkshop.machine.frames import Frame
from qworkshop.stations.start.model.show import Show
from qworkshop.stations.start.settings import StartSettings


class StartState(Keeper[StartSettings]):
    name, settings_class = "start", StartSettings
    _show: Show | None = None

    @property
    def show(self) -> Show:
        if self._show is None or self._show.recipe.seed != self.settings.seed:
            self._show = Show(self.settings.seed)
        return self._show

    def tick(self) -> Frame:
        self.show.tick()
        return self.show.frame()

    def stage(self) -> Frame:
        self.show.stage()
        return self.show.frame()

    def restart(self) -> Frame:
        """Each new run has new luck, and its seed goes in the address."""
        self.change(seed=next_seed(self.settings.seed))
        return self.tick()

    async def reach(self, seed: int, ticks: int, stages: int) -> Frame:
        """Trains afresh to where the recording has got, if that is the run which the address names."""
        if seed != self.settings.seed:
            self._show = None
            return self.tick()
        if self.show.ticks > ticks or self.show.stages:
            self._show = None
        show = self.show
        while show.ticks < ticks:
            show.tick()
            await asyncio.sleep(0)
        while show.stages < stages:
            show.stage()
        return show.frame()
