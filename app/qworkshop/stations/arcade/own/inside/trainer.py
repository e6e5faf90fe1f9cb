"""The Arcade's trainer, on whatever code it was last given."""

import hashlib
from collections.abc import Callable
from typing import Any

from qengine.network.brain import Brain
from qworkshop.stations.arcade.model.reports import TrainerReport
from qworkshop.stations.arcade.own.inside.loading import load
from qworkshop.stations.arcade.own.inside.show import OwnRun, OwnShow, source_of
from qworkshop.stations.arcade.settings import ArcadePageSettings
from qworkshop.stations.arcade.worker.trainer import Trainer


class OwnTrainer(Trainer):
    run: OwnRun

    def __init__(self, post: Callable[[TrainerReport], object], still_alive: Callable[[], object]) -> None:
        super().__init__(post)
        self._still_alive = still_alive
        self.code = self._fingerprint = self._wanted = ""

    def use(self, code: str) -> None:
        """It is run when the next session begins."""
        self.code, self._fingerprint = code, hashlib.sha256(code.encode(errors="replace")).hexdigest()[:16]

    def save(self) -> None:
        """Reports the brain as it stands, without playing a move."""
        self._report(whole=True)

    def show_for(self, settings: ArcadePageSettings) -> OwnShow:
        return OwnShow(source_of(load(self.code, self._still_alive, self._wanted)))

    def _take_up(self, settings: ArcadePageSettings, file: bytes, flag: str = "") -> None:
        brain = Brain.from_bytes(file) if file else None
        self._wanted = brain.senses if brain else ""
        super()._take_up(settings, file, flag)
        self.run.fingerprint = self._fingerprint
        if brain and brain.record.get("code", self._fingerprint) != self._fingerprint:
            self._mark({"code": self.code}, "New code")

    def _holds(self, brain: Brain, settings: ArcadePageSettings) -> bool:
        return super()._holds(brain, settings) and self.run.fingerprint == self._fingerprint

    def _alters_exam(self, changes: dict[str, Any]) -> bool:
        return "code" in changes or super()._alters_exam(changes)
