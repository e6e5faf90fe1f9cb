"""A browser for keepers, without the browser: tabs that share storage, and workers in this process.

async def scenario():
    tab = await Browser().open(BenchState, "#bench?gamma=0.5")
    tab.keeper.change(gamma=0.9)
    again = await tab.reload()
"""

import asyncio
import functools
import pickle
import random
import time
from concurrent.futures import ThreadPoolExecutor

from qengine.errors import InputError
from qworkshop.components.markup.controls import Group, controls_in
from qworkshop.components.markup.html import html, join
from qworkshop.keeping.store import Store
from qworkshop.links import read_link, write_link
from qworkshop.paths import static_dir


def finish(job):
    """Runs a coroutine. It gets a thread, as Playwright may be using this one's event loop."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, job).result()


def awaited(test):
    """Lets pytest run an async test."""
    return functools.wraps(test)(lambda *args, **kwargs: finish(test(*args, **kwargs)))


class Browser:
    """One profile. It is also the `Storage`: `old` maps (name, tab) to an `OldRecord` of format 1."""

    def __init__(self):
        self.records, self.old, self.reads, self.full = {}, {}, [], False

    async def open(self, keeper_class, fragment="", **options):
        return await Tab(self, keeper_class, **options).follow(fragment or f"#{keeper_class.name}")

    async def labels(self):
        return [(key, label) for key, (label, _) in self.records.items()]

    async def read(self, key):
        self.reads.append(key)
        return self.records.get(key, (None, None))[1]

    async def write(self, key, label, content):
        if self.full:
            raise OSError("full")
        self.records[key] = label, content

    async def delete(self, key):
        self.records.pop(key, None)

    async def old_tabs(self, name):
        return [
            tab for (kept, tab), _ in sorted(self.old.items(), key=lambda each: each[1].time) if kept == name
        ]

    async def read_old(self, name, tab):
        return self.old[name, tab]

    async def delete_old(self, name, tab):
        del self.old[name, tab]


class Tab:
    """The `Host` of one keeper. A fault that isn't an InputError fails the test at the next `settle`."""

    def __init__(self, browser, keeper_class):
        self.browser, self.store = browser, Store(self, browser)
        self.notices, self.downloads, self.workers, self.faults, self.tasks = [], [], [], [], set()
        self.skipped, self.others = 0.0, {}
        self.keeper = keeper_class(self)

    # What a person does.

    async def follow(self, fragment, revisit=False, autosave=""):
        await self.keeper.arrive(read_link(fragment, [self.keeper.name]), revisit, autosave)
        self.keeper.shown(True)
        return await self.settle()

    @property
    def address(self):
        return write_link(self.keeper.name, self.keeper.autosave()[0])

    async def reload(self):
        """Returns the tab as it is afterwards. This one is dead."""
        await self.settle()
        address, autosave = self.address, self.keeper.autosave()[1]
        await self.close()
        return await Tab(self.browser, type(self.keeper)).follow(address, True, autosave)

    async def close(self):
        await self.store.written()
        for task in self.tasks:
            task.cancel()
        for worker in self.workers:
            worker.stop()

    def wait(self, seconds=5):
        """Moves the clock on, so that the next turn of a knob is a step of its own."""
        self.skipped += seconds

    async def settle(self):
        """Waits for replays, workers' answers and saves."""
        await self.keeper.catch_up()
        await self.until(lambda: not self.keeper.replaying)
        await self.store.written()
        return self

    async def until(self, holds, patience=120):
        deadline = time.monotonic() + patience
        while True:
            await asyncio.sleep(0)
            if self.faults:
                raise self.faults.pop()
            if holds():
                return
            assert time.monotonic() < deadline, self.notices
            await asyncio.sleep(0.001)

    # What a keeper asks for.

    def cores(self):
        return 2

    def now(self):
        return time.monotonic() + self.skipped

    def notify(self, text, *, problem=False):
        self.notices.append(text)

    def report(self, error):
        self.notices.append(str(error)) if isinstance(error, InputError) else self.faults.append(error)

    def start(self, job):
        async def reported():
            try:
                await job
            except Exception as error:
                self.report(error)

        self.tasks.add(task := asyncio.ensure_future(reported()))
        task.add_done_callback(lambda _: (self.tasks.discard(task), getattr(job, "close", int)()))
        return task

    def download(self, name, content, mime=""):
        self.downloads.append((name, content))

    async def fetch(self, path):
        return (static_dir() / path).read_bytes()

    async def prefetch(self, *modules):
        """Everything is here already."""

    async def station(self, name):
        """A test puts other stations' keepers in `others`."""
        return self.others[name]

    def spawn(self, make, *args, on_message, on_death):
        self.workers.append(LocalWorker(self, make, args, on_message, on_death))
        return self.workers[-1]


class LocalWorker:
    """Like the real one, it copies what crosses, answers later, and calls `work` after every command."""

    def __init__(self, tab, make, args, on_message, on_death):
        self.tab, self.on_death, self.alive, self.timer = tab, on_death, True, None
        self.hosted = make(lambda message: self._later(on_message, _copy(message)), *_copy(args))

    def send(self, method, *args):
        self._later(self._do, method, _copy(args), None)

    async def call(self, method, *args):
        answer = asyncio.get_running_loop().create_future()
        self._later(self._do, method, _copy(args), answer)
        return await answer

    def connect(self, name):
        self._later(self.hosted.connect, lambda text: None)

    def stop(self):
        self.alive = False

    def die(self):
        self.stop()
        self.on_death(InputError("The background work stopped."))

    def _do(self, method, args, answer):
        try:
            result = getattr(self.hosted, method)(*args) if method else None
        except Exception as error:
            self._later(answer.set_exception if answer else self.tab.report, error)
        else:
            if answer:
                self._later(lambda: answer.done() or answer.set_result(_copy(result)))
        self._work()

    def _work(self):
        if self.timer:
            self.timer.cancel()
        if (rest := getattr(self.hosted, "work", lambda: None)()) is not None:
            self.timer = asyncio.get_running_loop().call_later(rest, self._later, self._work)

    def _later(self, action, *args):
        def run():
            try:
                if self.alive:
                    action(*args)
            except Exception as error:
                self.tab.report(error)

        asyncio.get_running_loop().call_soon(run)


def _copy(thing):
    return pickle.loads(pickle.dumps(thing))


def control(piece, label):
    """The one control of a description whose label or spoken name holds these words."""
    found = [each for each in controls_in(piece) if label in each.label or label in getattr(each, "name", "")]
    (one,) = [each for each in found if each.label == label] or found
    return one


def markup_of(piece):
    """All that a description shows, as HTML, with each control as its label."""
    if isinstance(piece, Group):
        return join(map(markup_of, piece.parts), " ")
    return html("{}", getattr(piece, "label", piece))


async def check_keeper(keeper_class, actions, numbers, seed, length=12, fragment=""):
    """The promises of every station, over a random run of actions.

    Each action takes (keeper, rng) and may be async. `numbers` gives what must stay the same, from a keeper.
    """
    rng, tab = random.Random(seed), await Browser().open(keeper_class, fragment)
    keeper, past, done = tab.keeper, [], []
    for _ in range(length):
        action, before, steps = rng.choice(actions), numbers(keeper), keeper.undo_count
        done.append(action.__name__)
        tab.wait()
        try:
            if asyncio.iscoroutine(result := action(keeper, rng)):
                await result
        except InputError:
            assert numbers(keeper) == before, f"a refusal changed something: {done}"
        await tab.settle()
        assert keeper.undo_count - steps in (0, 1), f"one action made several steps: {done}"
        if keeper.undo_count > steps:
            past.append(before)
        else:
            assert numbers(keeper) == before, f"a change that Undo can't take back: {done}"
    link, caveats = await keeper.copy_link()
    stranger = await Browser().open(keeper_class, link)
    assert caveats or numbers(stranger.keeper) == numbers(keeper), f"the link differs: {done} {link}"
    twin = await Tab(tab.browser, keeper_class).follow(tab.address, True, keeper.autosave()[1])
    assert numbers(twin.keeper) == numbers(keeper), f"a reload differs: {done}"
    for before in reversed(past):
        label = keeper.undo_label
        keeper.undo()
        await tab.settle()
        assert numbers(keeper) == before, f"undoing {label}: {done}"
    assert not keeper.undo_label
    for each in (tab, stranger, twin):
        await each.close()
