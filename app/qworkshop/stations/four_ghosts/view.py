"""Four ghosts on the page."""

from dataclasses import replace
from functools import partial

from qengine.training.four_ghosts.recipe import Recipe
from qworkshop.components.chart import Chart
from qworkshop.components.layout import Part, Swap, box, grid, row, stack
from qworkshop.components.markup.controls import Press
from qworkshop.stations.four_ghosts.own_card import own_card
from qworkshop.stations.four_ghosts.panes import first_screen, own_brain, rules, senses
from qworkshop.stations.four_ghosts.panes.ghost_cards import ghost_cards
from qworkshop.stations.four_ghosts.panes.update import worked_update
from qworkshop.stations.four_ghosts.screen.component import Screen
from qworkshop.stations.four_ghosts.state import FourGhostsState
from qworkshop.stations.station import Station


class FourGhosts(Station[FourGhostsState]):
    keeper_class = FourGhostsState

    def try_out(self, name: str) -> None:
        self.state.try_out(name)
        self._scoreboard.reveal()

    def layout(self) -> Part:
        self._update_drawer = self.drawer(
            "This decision’s update", self._update, "The Bench’s steps, at full scale"
        )
        self._update_drawer.open = True  # Builds it now, so that a button has something to scroll to.
        self._update_drawer.open = False
        return stack(
            box("four-top", self._game(), self._beside()),
            self._update_drawer,
            self.drawer("Games", self._games, "Pick one by its seed, and compare finished ones"),
            self.drawer("Training record", self._record, "How its skill grew"),
            self.drawer("Senses and recipe", self._senses, "What it knows, and how it was trained"),
            self.drawer("Rules", self._rules, "Their sources, and our choices"),
        )

    def _own(self) -> Part:
        """The card for training is built when first wanted, and stays while the training runs."""
        state, place = self.state, Swap()

        def wanted() -> bool:
            return state.settings.own or state.training.running

        def paint() -> None:
            if wanted() and place.content is None:
                place.put(own_card(self))
            if wanted() and "four-unwanted" in place.css_classes:
                self._scoreboard.reveal()  # On a phone, the card appears out of sight of the knob.
            place.css_classes = ["projected" if wanted() else "four-unwanted"]

        self.on_change(wanted, paint)
        return place

    def _game(self) -> Part:
        state, tell = self.state, self.state.runner.send
        screen = self.bind(
            Screen(),
            steering=lambda: state.settings.person,
            css_classes=lambda: ["four-player", *["steered"] * state.settings.person],
        )
        waiting = self.controls(lambda: first_screen.over_the_maze(state.report, state.waking, tell))
        play = self.controls(
            lambda: Press(
                "Pause" if state.report.running else "Play", state.play_or_pause, "play", "primary"
            ),
            "changing-button",
        )
        step = self.bind(self.button("One move", partial(tell, "step")), disabled=lambda: state.report.over)
        self._scoreboard = self.live(lambda: first_screen.scoreboard(state.report))
        return box(
            "card stack four-game projected",
            self._scoreboard,
            box("four-stage", screen, waiting),
            box(
                "row four-buttons",
                row(play, step, self.button("New game", state.new_game)),
                box("unprojected", self.knob("player", help=False)),
            ),
            self.live(lambda: first_screen.under_the_maze(state.report)),
            self.live(self.reminder),
            tag="section",
        )

    def _beside(self) -> Part:
        state, tell = self.state, self.state.runner.send
        brain, speed = (
            self.knob("brain", help=False, css_classes=["four-brains"]),
            self.knob("speed", help=False),
        )
        level = self.knob("level", help=False, css_classes=["unprojected"])
        overlays = box("four-overlays", *map(self._overlay, ("targets", "senses")))
        about = self.live(self._about, style="four-about")
        thoughts = self.controls(lambda: first_screen.thinking(state.report, tell, self._see_update))
        return stack(
            self._own(),
            box("card projected", thoughts, tag="section"),
            box("card projected columns four-knobs", brain, speed, about, level, overlays),
            self.drawer(
                "The ghosts", lambda: self.live(lambda: ghost_cards(state.report.game)), "How each one hunts"
            ),
            self.things_to_try(),
        )

    def _about(self) -> str:
        settings = self.state.settings
        return own_brain.about(settings.search) if settings.own else self.state.record.about(settings.brain)

    def _overlay(self, name: str) -> Part:
        def turn(on: bool) -> None:
            self.state.change(**{name: on})
            if on:
                self._scoreboard.reveal()  # On a phone, the maze is out of sight of these switches.

        kind = replace(self.state.settings.kinds()[name], help="")
        return self.dial(kind, lambda: getattr(self.state.settings, name), turn)

    def _update(self) -> Part:
        self._update_pane = self.controls(lambda: worked_update(self.state.report, self.state.runner.send))
        code = self.show_code(
            lambda: ["dqn_targets" if self.state.settings.ahead == "one" else "n_step_target", "gradient"]
        )
        return box("four-ahead stack", self.knob("ahead", help=False), self._update_pane, code)

    def _see_update(self) -> None:
        self._update_drawer.open = True
        self._update_pane.reveal(".four-choose button")

    def _games(self) -> Part:
        finished = self.live(lambda: first_screen.finished_games(self.state.finished))
        return stack(grid(self.knob("seed"), self.knob("again")), finished)

    def _record(self) -> Part:
        run = self.state.record
        axes = "Decisions (log scale)", "Points"
        chart = Chart("Score during training", *axes, height=320, log_x=True, run=run.recipe.write)
        chart.draw(run.marks())
        return stack(run.introduction(), chart, box("columns four-pair", run.practice(), run.brains()))

    def _senses(self) -> Part:
        def recipe() -> Recipe:
            return self.state.own_recipe if self.state.settings.own else self.state.record.recipe

        self._group = senses.FIRST_GROUP
        choose = partial(setattr, self, "_group")
        table = self.controls(lambda: senses.sense_table(self.state.report, self._group, choose))
        settings = self.live(lambda: senses.recipe_table(recipe()))
        return stack(
            self.live(lambda: senses.introduction(recipe())), box("columns four-pair", table, settings)
        )

    def _rules(self) -> Part:
        return stack(self.live(lambda: rules.this_level(self.state.report.game.level)), rules.rules())
