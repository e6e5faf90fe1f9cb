"""Browsing the replay memory."""

from functools import partial

from qengine.errors import InputError
from qworkshop.components.controls import Controls
from qworkshop.components.layout import Part, stack
from qworkshop.components.markup.controls import Group, Press, choices
from qworkshop.components.markup.html import html
from qworkshop.stations.arcade.model.reports import MemoryPage
from qworkshop.stations.arcade.panes.inside import memory_cards
from qworkshop.stations.arcade.parts import ArcadeParts

ORDERS = {True: "Biggest surprises", False: "Newest"}


class MemoryBrowser:
    def __init__(self, arcade: ArcadeParts) -> None:
        self.arcade, self.state = arcade, arcade.state
        self.by_surprise, self._cards = True, Controls()
        self._looked_at: tuple[object, ...] = ()
        self._looking = False

    def layout(self) -> Part:
        self._cards.put(html('<p class="note">Grading the memories…</p>'))
        self.arcade.on_redraw(self._keep_fresh)
        return stack(self.arcade.controls(self._orders), self._cards)

    def _orders(self) -> Group:
        again = Press("Look again", partial(setattr, self, "_looked_at", ()))
        return Group(
            "row level arcade-offer",
            choices("Order", ORDERS, self.by_surprise, partial(setattr, self, "by_surprise")),
            again if self.state.mode == "training" else None,
            html('<span class="hint">A surprise is a wide gap between its guess and the target.</span>'),
        )

    def _keep_fresh(self) -> None:
        """Grading costs the trainer time, so during training the list holds still."""
        state = self.state
        if state.awaits_press:
            self._looked_at = ()
            self._cards.put(html('<p class="note">There are no memories until your task runs.</p>'))
            return
        at_rest = None if state.mode == "training" else (state.report.steps, state.settings)
        subject = (state.lineage(state.session.number)[-1], self.by_surprise, at_rest)
        started_training = at_rest is None and self._looked_at and self._looked_at[:2] == subject[:2]
        if subject != self._looked_at and not (started_training or self._looking or state.stopped == "died"):
            self._looked_at, self._looking = subject, True
            state.host.start(self._ask("rank_memories", self.by_surprise))

    async def _ask(self, method: str, argument: object) -> None:
        task = self.state.settings.task
        try:
            found: MemoryPage = await self.state.worker.call(method, argument)
        except InputError:
            if self.state.stopped != "died":  # Or else the status line says why.
                raise
            return
        finally:
            self._looking = False
            self.state.touch()
        if task == self.state.settings.task:
            turn_to = partial(self._ask, "memory_page")
            self._cards.put(memory_cards(found, self.state.report.frame, turn_to, self.arcade.to_bench))
