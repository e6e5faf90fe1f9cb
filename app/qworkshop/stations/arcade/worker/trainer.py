"""The object in the training worker: it advances a run by the clock, and reports now and then."""

from collections import deque
from collections.abc import Callable
from pkgutil import resolve_name
from time import monotonic
from typing import Any

import numpy as np

from qengine.learners.dqn import Diverged
from qengine.network.brain import Brain
from qengine.td import Array
from qengine.training.exam import greedy_player, take_exam
from qengine.training.record import Record
from qengine.training.run import TaskRun
from qengine.training.task import Task
from qworkshop.machine.frames import Glimpse
from qworkshop.stations.arcade.maze.show import MazeShow
from qworkshop.stations.arcade.model.reports import Checkpoint, Curves, MemoryPage, Merit, Mode, TrainerReport
from qworkshop.stations.arcade.settings import MAZE, ArcadePageSettings, describe, recipe_changes
from qworkshop.stations.arcade.shown import recipe_in, shown_task
from qworkshop.stations.arcade.worker.memories import RankedMemories
from qworkshop.stations.arcade.worker.runaway import RunawayWatch
from qworkshop.stations.arcade.worker.show import Show

FAST_STEPS_A_SECOND = 1000
MOST_FRAMES_A_TURN = 3

# In seconds.
TURN = 0.15
WATCHED_TURN = 0.25
SLICE = 0.03
CURVES_EVERY = 0.5
CHECKPOINT_EVERY = 2.0


class Trainer:
    """Commands only note what is wanted, and `work` catches up, so a dragged slider can't cause a queue."""

    _sat: object = None
    """The exam that was last taken because the rules changed."""
    _show: Show
    _settings: ArcadePageSettings
    _curves: Curves
    _won: bool

    def __init__(self, post: Callable[[TrainerReport], object]) -> None:
        self._post = post
        self._session: int | None = None
        self._next: tuple[int, ArcadePageSettings, bytes] | None = None
        self._change: tuple[ArcadePageSettings, str] | None = None
        self._left: deque[tuple[int, bytes]] = deque(maxlen=4)
        """How the latest sessions ended. An Undo may ask for one before the page has heard."""
        self._ranked: RankedMemories | None = None
        self._mode: Mode = "paused"
        self._report_wanted = self._new_drive = self._marked = False
        self._turn_due = self._curves_due = self._checkpoint_due = self._steps_due = 0.0
        self._first_step = self._saved_step = 0

    @property
    def run(self) -> TaskRun[Any]:
        return self._show.run

    def show_for(self, settings: ArcadePageSettings) -> Show:
        if settings.task == MAZE:
            return MazeShow()
        show: Show = resolve_name("qworkshop.stations.arcade.gym.show:built_in")(settings.task)
        return show  # It is imported late, as it brings Gymnasium.

    def begin(self, session: int, settings: ArcadePageSettings, file: bytes) -> None:
        self.leave()
        self._next = (session, settings, dict(self._left).get(session, file))

    def leave(self) -> None:
        """Ends the session, with a last report."""
        if self._change:
            self._catch_up()
        self._report(whole=True, stopped="left")
        self._session, self._next, self._mode = None, None, "paused"

    def fork(self, session: int) -> None:
        """Goes on with the same run under a new number, leaving the old number with the brain as it is."""
        self._catch_up()
        self._report(whole=True, stopped="left")
        self._session, self._report_wanted, self._marked = session, True, False

    def change(self, settings: ArcadePageSettings, flag: str = "") -> None:
        self._change = (settings, flag)
        if flag:
            self._catch_up()

    def play(self, mode: Mode) -> None:
        self._mode, self._report_wanted, self._new_drive = mode, True, mode == "driving"
        self._steps_due = monotonic()

    def report(self) -> None:
        self._catch_up()
        self._report(whole=True)

    def snapshot(self) -> tuple[Brain, Array]:
        """The brain, and its frozen copy's parameters."""
        self._catch_up()
        return self.run.brain(), self.run.agent.learner.frozen.parameters.copy()

    def rank_memories(self, by_surprise: bool) -> MemoryPage:
        self._catch_up()
        self._ranked = RankedMemories(self.run, by_surprise)
        return self.memory_page(0)

    def memory_page(self, first: int) -> MemoryPage:
        return self._ranked.page(first) if self._ranked else self.rank_memories(True)

    def exam_scores(self) -> list[float]:
        self._catch_up()
        return list(map(float, take_exam(greedy_player(self.run.network), self.run.settings).scores))

    def work(self) -> float | None:
        """Does a slice of whatever is due, and returns the seconds until there is more."""
        self._catch_up()
        if self._session is None:
            return None
        if self._new_drive:
            self._show.next_game()
            self._new_drive, self._turn_due = False, monotonic() + 2 * WATCHED_TURN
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
        return max(self._turn_due - monotonic(), 0.001)

    def _drive(self) -> None:
        frames = min(self._show.stride, MOST_FRAMES_A_TURN)
        if self._turn_is_due(TURN / frames):
            self._show.play_best_moves(self._show.stride // frames)
            self._stop("drive") if self._show.ended else self._report()

    def _train(self) -> None:
        run, speed, limit = self.run, self._settings.speed, self._settings.stop_after
        last_step = _next_multiple(limit, run.steps) if limit else 1 << 62
        awaits_win = self._settings.stop_at_win and not self._won
        stop = min(last_step, _next_multiple(run.exam_every, run.steps)) if awaits_win else last_step
        turn = self._turn_is_due(WATCHED_TURN if speed == "watch" else TURN)
        now = monotonic()
        if speed == "turbo":
            self._advance(stop, now + SLICE)
        elif turn and speed == "fast":
            owed = int(min(now - self._steps_due, 2 * TURN) * FAST_STEPS_A_SECOND)
            self._steps_due = now
            self._advance(min(stop, run.steps + owed), now + TURN)
        elif turn and stop - run.steps < run.settings.games:
            run.advance(stop - run.steps)
        elif turn:
            self._show.watch_practice()
        self._won |= self._wins()
        if awaits_win and self._won:
            self._stop("won")
        elif run.steps >= last_step:
            self._stop("limit")
        elif turn:
            if warning := self._watch.warning():
                raise Diverged(warning)
            if speed != "watch":
                self._show.play_on()
            self._report()

    def _wins(self) -> bool:
        exam = self.run.exams[-1]
        return bool(exam.step) and shown_task(self._settings).has_won(exam.score, exam.cleared)

    def _advance(self, last_step: int, deadline: float) -> None:
        run = self.run
        while run.steps < last_step and monotonic() < deadline:
            run.advance(min(run.settings.games, last_step - run.steps))

    def _turn_is_due(self, interval: float) -> bool:
        now = monotonic()
        if now < self._turn_due:
            return False
        self._turn_due = now + interval
        return True

    def _stop(self, stopped: str, why: str = "") -> None:
        self._mode = "paused"
        self._report(whole=True, stopped=stopped, why=why)

    def _catch_up(self) -> None:
        if self._next:
            (session, settings, file), self._next = self._next, None
            self._take_up(settings, file)
            self._session = session
        if self._change and self._session is not None:
            (settings, flag), self._change = self._change, None
            changes = recipe_changes(self._settings, settings)
            if changes and self.run.steps == self._first_step:
                return self._take_up(
                    settings, self._file, flag
                )  # So that it runs just as it would from a link.
            self._settings = settings
            if changes or flag:
                self._show.change(settings)
                self._mark(changes, flag)
        return None

    def _take_up(self, settings: ArcadePageSettings, file: bytes, flag: str = "") -> None:
        recipe, brain = settings.recipe, Brain.from_bytes(file) if file else None
        if brain and self._holds(brain, settings):
            self._show.change(settings)
            self._show.next_game()
            self.run.exams[:] = Record.read(brain.record).exams
        else:
            show = self.show_for(settings)
            show.start(settings, brain)
            self._show, self._file, self._first_step = show, file, show.run.steps
        run, self._settings = self.run, settings
        self._curves, self._saved_step = Curves.of(brain) if brain else Curves(), run.steps
        self._watch, self._marked = RunawayWatch(self._show), False
        changes = recipe_changes(recipe_in(brain), recipe) if brain else {}
        # A file that comes with its chart keeps the figures that it had.
        if not (self._alters_exam(changes) or (brain and run.exams and "practice" in brain.record)):
            run.sit_exam()
        self._mark({name: changes[name] for name in changes if name not in recipe.NEW_BRAIN}, flag)
        self._won = self._wins()

    def _holds(self, brain: Brain, settings: ArcadePageSettings) -> bool:
        """Whether the run is still at this very brain. If so, an Undo needn't cost it its memories."""
        return (
            self._first_step < self._saved_step == brain.record.get("steps")
            and not self._settings.needs_new_brain(settings)
            and np.array_equal(self.run.network.parameters, brain.network.parameters)
        )

    def _alters_exam(self, changes: dict[str, Any]) -> bool:
        return not changes.keys().isdisjoint(shown_task(self._settings).rules)

    def _mark(self, changes: dict[str, Any], flag: str) -> None:
        """Puts a change on the chart. The later changes of a session are one dragged knob, and replace it."""
        run, self._report_wanted = self.run, self._report_wanted or self._mode == "paused"
        if self._alters_exam(changes):
            # No figure of the old game may stand for the new one, but what it earned there stays charted.
            earlier = [exam for exam in run.exams if not (self._marked and exam is self._sat)]
            self._sat = run.sit_exam()
            run.exams[:] = [*earlier, run.exams[-1]]
            self._won, self._report_wanted = self._wins(), True
        if (
            "gamma" in changes or changes.keys() - Task.kinds().keys()
        ):  # What a move can be worth has changed.
            self._watch = RunawayWatch(self._show)
        if flag or changes:
            self._curves = self._curves.with_flag(run.steps, flag or describe(changes), self._marked)
            self._marked = True

    def _report(self, whole: bool = False, stopped: str = "", why: str = "") -> None:
        if self._session is None:
            return
        run, now = self.run, monotonic()
        self._report_wanted = False
        curves = checkpoint = learned_under = None
        if whole or (self._mode == "training" and now >= self._curves_due):
            games = [(game.step, game.score) for game in run.practice]
            run.practice.clear()
            curves = self._curves = self._curves.with_exams(run.exams).with_practice(games)
            # The longer the run, the less each new exam changes the picture.
            self._curves_due = now + CURVES_EVERY * min(1 + len(run.exams) / 100, 4)
        if curves and (whole or now >= self._checkpoint_due):
            file = curves.file_with(run.brain()) if run.steps or self._file else b""
            checkpoint = Checkpoint(run.steps, curves, file)
            learned_under = self._settings if run.steps > self._saved_step else None
            self._saved_step = run.steps
            # A big network is saved less often, so that saving never takes more than a fiftieth of the time.
            self._checkpoint_due = now + max(CHECKPOINT_EVERY, 50 * (monotonic() - now))
        watched = self._mode == "training" and self._settings.speed == "watch"
        in_full = bool(curves or watched) and stopped != "left"
        machine = Glimpse.of(run.agent) if in_full else None
        progress = (self._session, self._show.frame(in_full), run.steps, len(run.agent.memory), machine)
        merit = self._merit() if stopped == "left" and run.steps else Merit()
        self._post(TrainerReport(*progress, curves, checkpoint, learned_under, stopped, why, merit))
        if checkpoint and stopped == "left":
            self._left.append((self._session, checkpoint.file))

    def _merit(self) -> Merit:
        """Its last exam may be from before it was ruined, so it sits another, off the record."""
        exam = take_exam(greedy_player(self.run.network), self.run.settings)
        rules = str([getattr(self._settings, name) for name in shown_task(self._settings).rules])
        return Merit(rules, exam.mean_cleared, exam.mean_score)


def _next_multiple(every: int, after: int) -> int:
    return (after // every + 1) * every
