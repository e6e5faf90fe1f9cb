"""What the Arcade's drawers share of races: their options, a line for each, and the card that they run in."""

from collections.abc import Callable
from functools import partial

from qengine.training.arcade.experiments import RACES
from qworkshop.components.controls import Controls
from qworkshop.components.layout import Layout, Part, card
from qworkshop.components.markup.controls import Group, Press
from qworkshop.components.markup.html import html, join
from qworkshop.stations.arcade.model.race import Race
from qworkshop.stations.arcade.model.race_runner import RaceRunner
from qworkshop.stations.arcade.model.saved_work import Pin
from qworkshop.stations.arcade.panes import findings
from qworkshop.stations.arcade.panes.claims import CLAIMS
from qworkshop.stations.arcade.race_card import RaceCard
from qworkshop.stations.arcade.state import ArcadeState
from qworkshop.stations.station import Station
from qworkshop.tables import to_csv

NO_EXPERIMENT = "none"


class Races:
    def __init__(self, arcade: Station[ArcadeState], show_board: Callable[[], object]) -> None:
        self.arcade, self.state, self.host = arcade, arcade.state, arcade.state.host
        self.runner, self.show_board = RaceRunner(self.state), show_board
        self.sought = False
        """Whether a link or a button has asked for an experiment's card, which is yet to come into view."""
        self._chosen = NO_EXPERIMENT
        self._found: dict[str, list[findings.Finding]] = {}

    def parts(self) -> list[Part]:
        """The two drawers, and between them the card in which a race runs."""
        arcade = self.arcade
        self._drawer = arcade.drawer_from("experiments", "Experiments", "What each idea is for")
        self._heading = Controls(css_classes=["race-part"])
        self._card = RaceCard(self.runner, "race", self.show_board, self._buttons, self._other_pins)
        self._place = Layout(card("", self._heading, self._card.layout()))
        self._close()
        arcade.on_change(lambda: self.state.saved.pins, self._card.draw)
        arcade.on_change(lambda: self.state.settings.experiment, self._follow_link)
        family = arcade.drawer_from("family", "The DQN family", "The refinements’ knobs")
        return [self._drawer, self._place, family]

    def choose(self, name: str, seek: bool = False) -> None:
        """Puts an experiment's card on show."""
        self._chosen = name
        self.state.change(experiment=name)
        if seek:
            self.sought = self._drawer.open = True

    def turn(self, name: str, value: object) -> None:
        self.runner.options = self.runner.options.changed(**{name: value})

    def option(self, name: str) -> Part:
        kind = self.runner.options.kinds()[name]
        return self.arcade.dial(kind, lambda: getattr(self.runner.options, name), partial(self.turn, name))

    def found(self, name: str) -> list[findings.Finding]:
        """What the recorded race found. Empty until the evidence has come."""
        if name not in self._found and (race := self.runner.as_recorded(name)):
            self._found[name] = findings.of_race(race, under=race.title)
        return self._found.get(name, [])

    def line(self, name: str, words: str = "", apply: bool = False, after: Press | None = None) -> Group:
        """A claim, what the recorded race found, and a button that shows that race."""
        title = RACES[name].title
        verdict = join((html("<b>{}.</b>", each.headline) for each in self.found(name)), " ")
        template = '<h3>{}</h3><p><span class="muted">{}</span> {}</p>'
        about = html(template, title, words or CLAIMS[name].words, verdict)
        actions = {"Apply": self.state.experiment} if apply else {}
        buttons = (
            Press(label, partial(action, name), f"{label} {name}", name=f"{label}: {title}")
            for label, action in {**actions, "Race": self.repeat}.items()
        )
        return Group("race-line", Group("", about, after), Group("row", *buttons))

    def comparison(self, name: str) -> Part:
        return self.arcade.controls(lambda: self.line(name))

    def repeat(self, name: str) -> None:
        self.start(Race.of(name, self.runner.seeds(), self.runner.options.quick))

    def start(self, race: Race) -> None:
        self._place.visible = True
        close = Press("Close", self._close, style="quiet")
        self._heading.put(Group("race-heading", html("<h2>Race: {}</h2>", race.title), close))
        self._card.start(race)
        self._card.outcome.reveal()
        self._heading.reveal()

    def _close(self) -> None:
        self._card.stop()
        self._place.visible = False

    def _follow_link(self) -> None:
        if (name := self.state.settings.experiment) != self._chosen:
            self.choose(name, seek=name != NO_EXPERIMENT)

    def _other_pins(self, race: Race) -> list[Pin]:
        pins = self.state.saved.pins_of(race.task) if race.judged_by != "predicted" else []
        own = race.pins() if pins else []
        return [pin for pin in pins if pin not in own]

    def _buttons(self, race: Race) -> list[Press]:
        def pin() -> None:
            self.state.pin(*race.pins())
            self.host.notify("Their scores are pinned, for later races and the Arcade’s chart.")

        def download() -> None:
            self.host.download("race.csv", to_csv(race.rows()), "text/csv")

        pinning = [Press("Pin these lines", pin)] if race.state == "finished" else []
        return [*pinning, Press("Download every seed", download)]
