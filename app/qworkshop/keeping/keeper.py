"""The one keeper of a station's state: its settings, its Undo, its link, and what a reload brings back."""

import json
from collections import deque
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from qengine.errors import InputError
from qengine.settings import Settings
from qworkshop.keeping.host import Host
from qworkshop.links import LONGEST, Link, write_lasting_link

S = TypeVar("S", bound=Settings)

MOST_UNDOS = 100
ONE_GESTURE = 1.0
"""Seconds within which turns of one knob count as one change."""
MOST_PROBLEMS_NAMED = 6
MEMO_FORMAT = 1


@dataclass(frozen=True)
class Try:
    """A thing to try: a card that sets a station up, and says what to look for."""

    title: str
    look_for: str
    settings: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Arrival(Generic[S]):
    """How the visitor came to a station."""

    settings: S
    named: Collection[str] = ()
    """The settings that the address gave. The rest are defaults."""
    revisit: bool = False
    """By back, forward or a reload, rather than by following a link."""
    first: bool = False
    """The station holds nothing yet."""
    memo: Any = None
    """After a reload, what `Keeper.memo` last gave."""

    def asks_for(self, name: str) -> bool:
        return name in self.named and not self.revisit


class Moment(NamedTuple):
    settings: Any
    trying: str
    snapshot: Any


class UndoStep(NamedTuple):
    label: str
    before: Moment
    also: Callable[[], object] | None
    untouched: Collection[str] = ()
    """The quiet settings that the step left alone, as Undo will."""


class Keeper(Generic[S]):
    """A station's state subclasses this. Its view only shows it, and calls its methods."""

    name: ClassVar[str]
    settings_class: type[S]
    """Everything that a link to this station carries."""
    tries: ClassVar[Mapping[str, Try]] = {}
    quiet: ClassVar[Collection[str]] = ()
    """Settings that only change what is shown. Turning one is no step of Undo, and doesn't end a try."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.settings = self.settings_class()
        self.trying = ""
        """Which of `tries` is set up."""
        self.arrived = False
        self.jumps = 0
        """Counts links, cards and undoings, after which a refusal under a box is old news."""
        self._watchers: list[Callable[[], object]] = []
        self._undos: deque[UndoStep] = deque(maxlen=MOST_UNDOS)
        self._gesture: tuple[Hashable, float] = (None, 0)
        self._acting = False
        self.joining = False
        """Whether what is being done continues the last step's gesture."""

    # A station overrides these.

    async def open(self, arrival: Arrival[S]) -> None:
        """Takes up an address. The first one also makes the state, and fetches whatever that needs."""
        self.begin(arrival.settings)

    def begin(self, settings: S) -> None:
        """Starts afresh from these settings."""
        self.settings = settings

    def retune(self, settings: S) -> None:
        """Carries on with these settings in place of `self.settings`. Raise InputError to refuse them."""
        self.settings = settings

    def brings(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Settings that go with these as a matter of course, whatever the visitor had chosen."""
        return {}

    def set_up(self, name: str) -> None:
        """Sets up one of `tries`."""
        self.begin(self.settings_class.of(**self.tries[name].settings))

    def snapshot(self) -> Any:
        """What Undo needs besides the settings. It must not change later, and is compared with ==."""

    def restore(self, settings: S, snapshot: Any) -> None:
        self.retune(settings)

    def link_settings(self) -> S:
        """The settings that bring someone else to this very point."""
        return self.settings

    def caveats(self) -> list[str]:
        """Sentences for whoever copies the link: what won't travel, or will and may surprise."""
        return []

    def memo(self) -> Any:
        """What a reload needs besides the link, as JSON of at most a few hundred kB."""

    async def catch_up(self) -> None:
        """Returns once the state shows every press so far, although a worker had to answer."""

    @property
    def replaying(self) -> bool:
        """Whether it is still on its way to what a link describes. It shows its own progress meanwhile."""
        return False

    def shown(self, showing: bool) -> None:
        """The visitor came to this station, or went to another."""

    def leaving(self) -> object:
        """The tab was hidden and may never come back: the last chance to save. It may be async."""

    # Changes, and taking them back.

    def watch(self, watcher: Callable[[], object]) -> None:
        self._watchers.append(watcher)

    def touch(self) -> None:
        """Says that something changed, so that the page and its address follow."""
        for watcher in self._watchers:
            watcher()

    def change(self, **values: Any) -> None:
        """Turns knobs. Defaults that come with a value are announced, and yield to the visitor's own."""
        old, values = self.settings, values | self.brings(values)
        new = turned = old.changed(**values)
        if self.differences(old, new) - values.keys():  # A preset came too.
            turned = old.changed(**{name: getattr(old, name) for name in old.write_briefly()} | values)
        if turned == old:
            return
        first = next(name for name in values if getattr(turned, name) != getattr(old, name))
        if self.differences(old, turned) <= set(self.quiet):
            self.retune(turned)
            self.touch()
            return
        with self.undoable(f"the change to “{self.label_of(first)}”", gesture=first):
            self.trying = self.trying if self.stays_trying(values) else ""
            self.retune(turned)
        brought = self.differences(old, turned) - values.keys()
        self.announce(self.label_of(first), brought, kept=self.differences(new, turned))

    def announce(self, cause: str, brought: Collection[str], kept: Collection[str] = ()) -> None:
        """Says which settings a choice changed besides its own, and which of the visitor's it left alone."""
        kinds, sentences = self.settings.kinds(), []
        for opening, names in ((f"“{cause}” brought its own settings", brought), ("Your choice stays", kept)):
            if values := {name: getattr(self.settings, name) for name in kinds if name in names}:
                said = [f"{self.label_of(name)} {kinds[name].say(value)}" for name, value in values.items()]
                sentences.append(f"{opening}: {', '.join(said)}.")
        if sentences:
            self.host.notify(" ".join(sentences))

    def stays_trying(self, values: Mapping[str, Any]) -> bool:
        """Whether a card's reminder outlasts a change of these settings."""
        return False

    def try_out(self, name: str) -> None:
        with self.undoable(f"“{self.tries[name].title}”"):
            self.set_up(name)
            self.trying, self.jumps = name, self.jumps + 1

    @contextmanager
    def undoable(
        self, label: str, gesture: Hashable = None, also: Callable[[], object] | None = None
    ) -> Iterator[None]:
        """Makes whatever happens inside one step of Undo. `label` completes “Undo takes back …”.

        Steps with the same `gesture` join, if they come close together. `also` is called when the step is
        taken back, for what lies outside the snapshot. If nothing changes, no step is made.
        """
        if self._acting:
            yield
            return
        last, then = self._gesture
        joins = gesture is not None and gesture == last and self.host.now() - then < ONE_GESTURE
        step = self._undos.pop() if joins else UndoStep(label, self._moment(), also)
        self._acting, self.joining = True, joins
        try:
            yield
        finally:
            self._acting = self.joining = False
            before = step.before
            changed = step.also or self.settings != before.settings or self.snapshot() != before.snapshot
            self._gesture = (gesture if changed else None, self.host.now())
            if changed:
                touched = self.differences(before.settings, self.settings)
                self._undos.append(step._replace(untouched=set(self.quiet) - touched))
            self.touch()

    @property
    def undo_label(self) -> str:
        """What Undo would take back. Empty if there is nothing."""
        return self._undos[-1].label if self._undos else ""

    @property
    def undo_count(self) -> int:
        return len(self._undos)

    def undo(self) -> None:
        if self._undos:
            _, before, also, untouched = self._undos.pop()
            self._gesture = (None, 0)
            as_now = {name: getattr(self.settings, name) for name in untouched}
            self.restore(replace(before.settings, **as_now), before.snapshot)
            self.trying, self.jumps = before.trying, self.jumps + 1
            if also:
                also()
            self.touch()

    # Links and reloads.

    async def arrive(self, link: Link, revisit: bool = False, autosave: str = "") -> None:
        """Follows an address. `autosave` is the text that this tab kept before a reload."""
        settings, problems = self.settings_class.read(link.texts)
        report_link_problems(self.host, link.problems + problems)
        if not self.arrived:
            await self._open_first(Arrival(settings, link.texts, revisit, first=True), link, autosave)
            self.arrived = True
            self.touch()
        elif (link.texts and not revisit) or (revisit and settings != self.link_settings()):
            with self.undoable("going back or forward" if revisit else "following a link"):
                self.trying, self.jumps = "", self.jumps + 1
                await self.open(Arrival(settings, link.texts, revisit))

    def autosave(self) -> tuple[dict[str, str], str]:
        """The settings for the address bar, and the text that this tab should keep beside them."""
        address = self.link_settings().write_briefly()
        return address, json.dumps({"format": MEMO_FORMAT, "address": address, "memo": self.memo()})

    async def copy_link(self) -> tuple[str, list[str]]:
        """The part of the link after `#`, and what to tell whoever copies it."""
        await self.catch_up()
        fragment = write_lasting_link(self.name, self.link_settings().write())
        too_long = [f"It is over {LONGEST:,} characters long, so its end won’t be read."]
        return fragment, self.caveats() + too_long * (len(fragment) > LONGEST)

    def label_of(self, name: str) -> str:
        """A setting's label, without the textbook's term in brackets."""
        return self.settings.kinds()[name].label.partition(" (")[0]

    @staticmethod
    def differences(old: Settings, new: Settings) -> set[str]:
        return {name for name in old.kinds() if getattr(old, name) != getattr(new, name)}

    async def _open_first(self, arrival: Arrival[S], link: Link, autosave: str) -> None:
        """The autosave serves for the address that it was made at, and for the station's bare name."""
        if autosave:
            try:
                saved = json.loads(autosave)
                if saved["format"] != MEMO_FORMAT:
                    raise InputError("it comes from a newer workshop")
                if not link.texts or (arrival.revisit and link.texts == saved["address"]):
                    settings = self.settings_class.of(**saved["address"])
                    await self.open(Arrival(settings, saved["address"], True, True, saved["memo"]))
                    return
            except (ValueError, LookupError, TypeError, AttributeError) as error:
                why = error if isinstance(error, InputError) else "it is damaged"
                self.host.notify(f"What this tab was doing could not be brought back: {why}.", problem=True)
        await self.open(arrival)

    def _moment(self) -> Moment:
        return Moment(self.settings, self.trying, self.snapshot())


def report_link_problems(host: Host, problems: Sequence[str]) -> None:
    if problems:
        unnamed = len(problems) - MOST_PROBLEMS_NAMED
        named = "; ".join([*problems[:MOST_PROBLEMS_NAMED], *[f"and {unnamed} more"] * (unnamed > 0)])
        host.notify(f"Part of this link could not be used: {named}. The rest was applied.", problem=True)
