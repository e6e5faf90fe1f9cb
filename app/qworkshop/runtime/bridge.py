"""Keeps one station's Bokeh document in step with its twin on the page (static/page/bridge.js)."""

from typing import Any

from bokeh.core.serialization import Serializer
from bokeh.document import Document
from bokeh.document.events import DocumentChangedEvent, DocumentPatchedEvent
from panel.viewable import Viewable

from qworkshop.components.base import Component
from qworkshop.runtime import page

THE_PAGE: Any = object()


class Bridge:
    def __init__(self, station: str, root: Viewable) -> None:
        self.station = station
        self.document = Document()
        self._changes: list[DocumentPatchedEvent] = []
        model = root.get_root(self.document)
        self.document.add_root(model)
        item = {"doc": self.document.to_json(deferred=False), "root_id": model.id}
        page.post("document", station=station, item=item, scripts=sorted(Component.scripts))
        self.document.on_change(self._changed)

    def receive(self, patch: Any) -> None:
        with page.reporting():
            self.document.apply_json_patch(patch, setter=THE_PAGE)
        # The page holds back its next patch until the answer to this one is on its way.
        page.settle()
        page.post("applied", station=self.station)

    def _changed(self, event: DocumentChangedEvent) -> None:
        if isinstance(event, DocumentPatchedEvent) and event.setter is not THE_PAGE:
            self._changes.append(event)
            page.soon(self._send)

    def _send(self) -> None:
        changes, self._changes = self._changes, []
        models = self.document.models
        events = Serializer(references=models.synced_references, deferred=False).encode(changes)
        models.flush_synced()
        page.post("patch", station=self.station, patch={"events": events})
