"""The object in the training worker: it advances a run by the clock, and reports now and then."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from qengine.learners.dqn import Diverged
from qengine.network.brain import Brain
from qengine.td import Array
from qengine.training.arcade.brains import GAME, settings_of
from qengine.training.arcade.exams import MASTERY
from qengine.training.arcade.run import ArcadeRun
from qengine.training.exam import greedy_player, take_exam
from qengine.training.record import ExamPoint
from qengine.training.run import EXAM_EVERY
from qworkshop.stations.arcade.model.reports import Checkpoint, Curves, MemoryPage, Mode, Report, exam_table
from qworkshop.stations.arcade.settings import (
    PRICES,
    RULES_OF_PLAY,
    ArcadePageSettings,
    describe,
    differences,
)
from qworkshop.stations.arcade.worker.memories import RankedMemories
from qworkshop.stations.arcade.worker.runaway import RunawayWatch
from qworkshop.stations.arcade.worker.shown_games import ShownGames

FAST_STEPS_A_SECOND = 1000

# In seconds.
TURN = 0.15
WATCHED_TURN = 0.25
SLICE = 0.03
CURVES_EVERY = 0.5
CHECKPOINT_EVERY = 2.0
ONE_GESTURE = 1.0
"""Changes to one knob that come closer together than this share a flag."""


class Trainer:
    """Commands only note what is wanted, and `work` catches up, so a dragged slider can't cause a queue."""

    run: ArcadeRun
    _settings: ArcadePageSettings
    _curves: Curves
    _shown: ShownGames
    _watch: RunawayWatch
    _won: bool

    def __init__(self, post: Callable[[Report], object], clock: Callable[[], float] = time.monotonic) -> None:
        self._post, self._clock = post, clock
        self._session: int | None = None
        self._next: tuple[int, ArcadePageSettings, Checkpoint] | None = None
        self._change: tuple[ArcadePageSettings, str] | None = None
        self._ranked: RankedMemories | None = None
        self._mode: Mode = "paused"
        self._report_wanted = self._new_drive = False
        self._turn_due = self._curves_due = self._checkpoint_due = self._steps_due = 0.0
        self._sat: ExamPoint | None = None
        self._gesture: tuple[set[str], float] = (set(), 0)

    def begin(self, session: int, settings: ArcadePageSettings, start: Checkpoint) -> None:
        self._sign_off()
        self._session, self._next, self._change, self._mode = None, (session, settings, start), None, "paused"

    def fork(self, session: int) -> None:
        """Goes on with the same run under a new number, leaving the old number with the brain as it is."""
        self._catch_up()
        self._sign_off()
        self._session, self._report_wanted = session, True

    def change(self, settings: ArcadePageSettings, flag: str = "") -> None:
        self._change = (settings, flag)
        if flag:
            self._catch_up()

    def play(self, mode: Mode) -> None:
        self._mode, self._report_wanted, self._new_drive = mode, True, mode == "driving"
        self._steps_due = self._clock()

    def brain(self) -> Brain:
        self._catch_up()
        return self.run.brain()

    def snapshot(self) -> tuple[Brain, Array]:
        """The brain, and its frozen copy's parameters."""
        return self.brain(), self.run.agent.learner.frozen.parameters.copy()

    def rank_memories(self, by_surprise: bool) -> MemoryPage:
        self._catch_up()
        self._ranked = RankedMemories(self.run, by_surprise)
        return self.memory_page(0)

    def memory_page(self, first: int) -> MemoryPage:
        return self._ranked.page(first) if self._ranked else self.rank_memories(True)

    def exam_scores(self) -> list[float]:
        self._catch_up()
        scores: list[float] = take_exam(greedy_player(self.run.network), self.run.settings).scores.tolist()
        return scores

    def work(self) -> float | None:
        """Does a slice of whatever is due, and returns the seconds until there is more."""
        self._catch_up()
        if self._session is None:
            return None
        if self._new_drive:
            self._shown.next_game()
            self._new_drive, self._turn_due = False, self._clock() + 2 * WATCHED_TURN
        if self._report_wanted:
            self._report(whole=True)
        try:
            if self._mode == "driving":
                self._drive()
            elif self._mode == "training":
                self._train()
        except Diverged as error:
            self._curves = self._curves.with_flag(self.run.steps, "Values ran away")
            self._stop("diverged", str(error))
        if self._mode == "paused":
            return None
        if self._mode == "training" and self._settings.speed == "turbo":
            return 0
        return max(self._turn_due - self._clock(), 0.001)

    def _drive(self) -> None:
        if self._turn_is_due(TURN):
            self._shown.play_best_move()
            self._stop("drive") if self._shown.game.ended else self._report()

    def _train(self) -> None:
        run, speed, limit = self.run, self._settings.speed, self._settings.stop_after
        last_step = _next_multiple(limit, run.steps) if limit else 1 << 62
        awaits_win = self._settings.stop_at_win and not self._won
        stop = min(last_step, _next_multiple(EXAM_EVERY, run.steps)) if awaits_win else last_step
        turn = self._turn_is_due(WATCHED_TURN if speed == "watch" else TURN)
        now = self._clock()
        if speed == "turbo":
            self._advance(stop, now + SLICE)
        elif turn and speed == "fast":
            owed = int(min(now - self._steps_due, 2 * TURN) * FAST_STEPS_A_SECOND)
            self._steps_due = now
            self._advance(min(stop, run.steps + owed), now + TURN)
        elif turn and stop - run.steps < len(run.games):
            run.advance(stop - run.steps)
        elif turn:
            self._shown.watch_practice()
        self._won |= self._wins()
        if awaits_win and self._won:
            self._stop("won")
        elif run.steps >= last_step:
            self._stop("limit")
        elif turn:
            if warning := self._watch.warning():
                raise Diverged(warning)
            if speed != "watch":
                self._shown.play_on()
            self._report()

    def _wins(self) -> bool:
        return self.run.exams[-1].cleared >= MASTERY

    def _examine_in_new_game(self, instead_of_last: bool = False) -> None:
        """No figure of the old game may stand for the new one, but what it earned there stays charted."""
        run = self.run
        earlier = run.exams[: len(run.exams) - instead_of_last] if run.steps else []
        self._sat = run.examine()
        run.exams[:] = [*earlier, self._sat]
        self._won = self._wins()

    def _advance(self, last_step: int, deadline: float) -> None:
        run = self.run
        while run.steps < last_step and self._clock() < deadline:
            run.advance(min(len(run.games), last_step - run.steps))

    def _turn_is_due(self, interval: float) -> bool:
        now = self._clock()
        if now < self._turn_due:
            return False
        self._turn_due = now + interval
        return True

    def _stop(self, stopped: str, why: str = "") -> None:
        self._mode = "paused"
        self._report(whole=True, stopped=stopped, why=why)

    def _catch_up(self) -> None:
        if self._next:
            (session, settings, start), self._next = self._next, None
            brain = Brain.from_bytes(start.brain, GAME) if start.brain else None
            run = self.run = ArcadeRun(settings.recipe, brain, exam_every=0)
            run.exam_every = EXAM_EVERY
            if brain and differences(settings_of(brain), settings).keys() & RULES_OF_PLAY:
                self._examine_in_new_game()
            elif not (run.exams and len(start.curves.practice)):  # A reload or an Undo keeps its figures.
                run.examine()
            self._session, self._settings = session, settings
            self._watch, self._won = RunawayWatch(run), self._wins()
            self._curves, self._from_file = start.curves, bool(start.brain)
            self._shown, self._report_wanted, self._gesture = ShownGames(self.run), True, (set(), 0)
        if self._change and self._session is not None:
            (self._settings, flag), self._change = self._change, None
            self._apply(flag)

    def _apply(self, flag: str) -> None:
        run, now = self.run, self._clock()
        changes = differences(run.settings, self._settings)
        run.change(self._settings.recipe)
        if "maze" in changes:
            self._shown.next_game()
        knobs, when = self._gesture
        same_gesture = not flag and knobs == changes.keys() and now - when < ONE_GESTURE
        if changes.keys() & RULES_OF_PLAY:
            self._examine_in_new_game(instead_of_last=same_gesture and run.exams[-1] is self._sat)
            self._report_wanted = True
        if changes.keys() & PRICES:
            self._watch = RunawayWatch(run)
        if flag or (changes and run.steps):
            self._curves = self._curves.with_flag(run.steps, flag or describe(changes), same_gesture)
            self._gesture = (set() if flag else set(changes), now)
        self._report_wanted |= self._mode == "paused"

    def _sign_off(self) -> None:
        if self._session is not None:
            self._report(whole=True)

    def _report(self, whole: bool = False, **ending: Any) -> None:
        assert self._session is not None
        run, now = self.run, self._clock()
        self._report_wanted = False
        training = self._mode == "training"
        curves = checkpoint = None
        if whole or (training and now >= self._curves_due):
            games = [(game.step, game.score) for game in run.practice]
            run.practice.clear()
            curves = self._curves = replace(self._curves, exams=exam_table(run.exams)).with_practice(games)
            # The longer the run, the less each new exam changes the picture.
            self._curves_due = now + CURVES_EVERY * min(1 + len(run.exams) / 100, 4)
        if curves and (whole or now >= self._checkpoint_due):
            brain = run.brain().to_bytes() if run.steps or self._from_file else b""
            checkpoint = Checkpoint(run.steps, curves, brain)
            # A big network is saved less often, so that saving never takes more than a fiftieth of the time.
            self._checkpoint_due = now + max(CHECKPOINT_EVERY, 50 * (self._clock() - now))
        counts = (run.steps, run.games_played, len(run.agent.memory))
        self._post(Report(self._session, self._shown.frame(), *counts, curves, checkpoint, **ending))


def _next_multiple(every: int, after: int) -> int:
    return (after // every + 1) * every
