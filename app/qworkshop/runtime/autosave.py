"""Work that outlives a reload or a killed tab. What the bytes mean, and their version, is the station's."""

from dataclasses import dataclass

import workshop_host as host
from pyodide.ffi import JsException, to_js

from qworkshop.runtime import page


@dataclass(frozen=True)
class Saved:
    content: bytes
    time: float
    """Seconds since 1970."""
    from_this_tab: bool


class Autosave:
    def __init__(self, name: str) -> None:
        self.name = name
        self._warned = False

    async def save(self, content: bytes) -> None:
        try:
            await host.save(self.name, to_js(content))
            self._warned = False
        except JsException:
            if not self._warned:
                self._warned = True
                page.notify(
                    "This browser’s storage is full or blocked, so your work won’t survive a reload. "
                    "Everything else works; download whatever you want to keep.",
                    problem=True,
                )

    async def saved(self) -> list[Saved]:
        """One record for each recent tab: this tab's first, then the newest first."""
        try:
            records = await host.saved(self.name)
        except JsException:
            return []  # The first save says why.
        found = [Saved(content.to_bytes(), time, ours) for content, time, ours in records]
        return sorted(found, key=lambda saved: (saved.from_this_tab, saved.time), reverse=True)
