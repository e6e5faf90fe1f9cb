"""The page's side of training: it starts the workers, passes their messages on, and frees them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from qengine.errors import InputError
from qengine.training.four_ghosts.recipe import Recipe
from qworkshop.keeping.host import Host, Worker
from qworkshop.keeping.workers import MOST_WORKERS, NOTHING, Countdown
from qworkshop.stations.four_ghosts.model.own_brain import OwnBrain
from qworkshop.stations.four_ghosts.worker.learner import Errand, Helper, Learner, Saved


class Training:
    """The learner is no `KeptWorker`, whose every message would redraw the page. `on_news` does that."""

    def __init__(self, host: Host, own: OwnBrain, on_news: Callable[[], object]) -> None:
        self._host, self.own, self._on_news = host, own, on_news
        self.running = False
        self.waking = False
        self._learner: Worker | None = None
        self._helpers: dict[int, Worker] = {}
        self._idle = Countdown(host, self._free)

    def start(self, recipe: Recipe) -> None:
        self._idle.cancel()
        if self._learner is None:
            host, self.waking = self._host, True
            self._learner = host.spawn(
                Learner, recipe, self.own.saved, on_message=self._receive, on_death=self._died
            )
            for helper in range(1, min(host.cores(), MOST_WORKERS)):
                answered, died = partial(self._answered, helper), partial(self._helper_died, helper)
                self._helpers[helper] = host.spawn(Helper, on_message=answered, on_death=died)
        self.running = True
        self._tell("start")

    def pause(self) -> None:
        if self.running:
            self.running = self.waking = False
            self._tell("pause")
            self._idle.start()

    def tune(self, recipe: Recipe) -> None:
        self._tell("tune", recipe)

    def take_up(self, own: OwnBrain) -> None:
        self._stop()
        self.own = own
        if own.saved and not self._host.store.thing(own.key):
            own.save(self._host.store)

    async def catch_up(self) -> None:
        if self._learner and not self.running:
            with suppress(InputError):  # It died, which `_died` reports.
                await self._learner.call(NOTHING)

    async def _free(self) -> None:
        await self.catch_up()
        self._stop()

    def _stop(self) -> None:
        for worker in filter(None, [self._learner, *self._helpers.values()]):
            worker.stop()
        self._learner, self._helpers = None, {}
        self.running = self.waking = False

    def _tell(self, command: str, *args: object) -> None:
        if self._learner:
            self._learner.send(command, *args)

    def _receive(self, message: Errand | Saved) -> None:
        if isinstance(message, Errand):
            if message.helper in self._helpers:
                self._helpers[message.helper].send("play", message)
            return
        self.waking = False
        self.own.update(message.run)
        self.own.save(self._host.store)
        if message.ended:
            self._stop()
        if message.problem:
            self._host.notify(message.problem, problem=True)
        self._on_news()

    def _answered(self, helper: int, errand: Errand | None) -> None:
        if errand:
            self._tell("take", errand)
        else:
            self._tell("helper_came", helper, len(self._helpers) + 1)

    def _helper_died(self, helper: int, _: InputError) -> None:
        self._helpers.pop(helper, None)
        self._tell("helper_left", helper)

    def _died(self, error: InputError) -> None:
        self._stop()
        self._host.notify(f"{error} Press Start training to carry on.", problem=True)
        self._on_news()
