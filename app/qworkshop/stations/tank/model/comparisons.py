"""A comparison under way or finished. It shows only under the settings that it was made with."""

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
    basis: Hashable
    sought: bool
    """The visitor came for it, and has yet to be led to it."""
    progress: float = 0
    plots: list[Plot] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    results: list[Any] = field(default_factory=list)
    seconds: float | None = None
    """How long it took, once it is finished."""


class Comparisons:
    def __init__(self, keeper: Keeper[TankPageSettings]) -> None:
        self._keeper = keeper
        self._latest: Comparison | None = None
        self._task: asyncio.Task[None] | None = None
        keeper.watch(self._stop_if_stale)

    @property
    def current(self) -> Comparison | None:
        return self._latest if self._latest and self._latest.basis == self._basis() else None

    def start(self, sought: bool) -> None:
        """Starts whichever comparison the settings name, unless it is there already."""
        self._stop_if_stale()
        if self.current:
            self.current.sought = sought
        elif self._keeper.settings.study != "none":
            self._latest = Comparison(plan(self._keeper.settings), self._basis(), sought)
            self._task = self._keeper.host.start(self._perform(self._latest))

    def _basis(self) -> Hashable:
        """All that the comparison depends on."""
        settings = self._keeper.settings
        own = (*settings.boards, settings.runs, settings.games) if settings.study == "own" else ()
        return settings.study, settings.seed, *own

    def _stop_if_stale(self) -> None:
        if self._task and not self.current:
            self._task.cancel()
            self._latest = self._task = None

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
            comparison.results = results
            comparison.seconds, self._task = host.now() - began, None
        except Exception:
            self._latest = self._task = None
            raise
        finally:
            self._keeper.touch()
