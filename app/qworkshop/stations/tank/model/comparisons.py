"""Comparisons under way and finished. Each shows only under the settings that it was made with."""

import asyncio
import operator
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from qworkshop.keeping.keeper import Keeper
from qworkshop.keeping.workers import run_jobs
from qworkshop.stations.tank.model.studies import Plot, Study, plan
from qworkshop.stations.tank.settings import TankPageSettings


@dataclass(eq=False)
class Comparison:
    study: Study
    sought: bool
    """The visitor came for it, and has yet to be led to it."""
    progress: float = 0
    plots: list[Plot] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    seconds: float | None = None
    """How long it took, once it is finished."""


class Comparisons:
    def __init__(self, keeper: Keeper[TankPageSettings]) -> None:
        self._keeper = keeper
        self._made: dict[Hashable, Comparison] = {}
        self._running: tuple[Hashable, asyncio.Task[None]] | None = None
        keeper.watch(self._drop_stale)

    @property
    def current(self) -> Comparison | None:
        return self._made.get(self._basis())

    def start(self, sought: bool) -> None:
        """Starts whichever comparison the settings name, unless it is there already."""
        self._drop_stale()
        if self.current:
            self.current.sought = sought
        elif self._keeper.settings.study != "none":
            comparison = self._made[self._basis()] = Comparison(plan(self._keeper.settings), sought)
            self._running = self._basis(), self._keeper.host.start(self._perform(comparison))

    def _basis(self) -> Hashable:
        """All that the comparison depends on."""
        settings = self._keeper.settings
        own = (*settings.boards, settings.runs, settings.games) if settings.study == "own" else ()
        return settings.study, settings.seed, *own

    def _drop_stale(self) -> None:
        if self._running and self._running[0] != self._basis():
            self._abandon()

    def _abandon(self) -> None:
        if self._running:
            (basis, task), self._running = self._running, None
            del self._made[basis]
            task.cancel()

    async def _perform(self, comparison: Comparison) -> None:
        host, jobs = self._keeper.host, comparison.study.jobs
        began, shares, results = host.now(), [0.0] * len(jobs), [None] * len(jobs)

        def take(job: int, item: Any) -> None:
            shares[job], results[job] = item if isinstance(item, float) else 1.0, item
            comparison.progress = sum(shares) / len(jobs)
            self._keeper.touch()

        try:
            await run_jobs(host, operator.call, jobs, take)
            comparison.plots, comparison.words = comparison.study.report(results)
            comparison.seconds, self._running = host.now() - began, None
        except Exception:
            self._abandon()
            raise
        finally:
            self._keeper.touch()
