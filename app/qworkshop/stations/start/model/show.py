"""A run that is paced for watching. It goes on by ticks or by stages, and each gives a frame."""

from random import Random

import numpy as np

from qengine.learners.agent import Agent
from qengine.td import Array, Update
from qengine.training.arcade.exams import exam_game
from qengine.training.arcade.run import ArcadeRun
from qengine.training.arcade.settings import ArcadeSettings
from qengine.training.exam import EXAM_SEEDS
from qengine.worlds.maze.layout import MOVES
from qworkshop.machine.frames import (
    Frame,
    Lesson,
    Shelf,
    Thought,
    guess_frame,
    idle_frame,
    maze_pictures,
    sync_note,
)
from qworkshop.stations.start.panes import captions
from qworkshop.stations.start.panes.loop import STAGES
from qworkshop.stations.start.panes.pictures import board, exam
from qworkshop.stations.start.settings import EXAM_EVERY, RECIPE

MOST_STEPS_A_TICK = 16
TICKS_A_STAGE = 3
"""Training goes round the loop too fast to see, so the light goes round by itself."""
LINGER = 4
"""How many ticks an ending stays on the board."""
MOST_IDLE_MOVES = 12
AT_REST: Frame = {"stage": "act", "rings": [], "frozen": "", "gap-note": "", "target": "no more learning"}


class WatchedAgent(Agent):
    slots: Array
    """Where the last update's handful came from."""

    def _learn(self, slots: Array, importance: Array | None) -> Update:
        self.slots = slots
        return super()._learn(slots, importance)


class Show:
    def __init__(self, seed: int) -> None:
        self.recipe = ArcadeSettings.of(**RECIPE, seed=seed)
        self.run = ArcadeRun(self.recipe, exam_every=EXAM_EVERY)
        self.run.agent = self.agent = WatchedAgent(self.run.network, self.recipe)
        self.ticks = self.stages = self.games_shown = 0
        """`stages` counts those since the last tick."""
        self._luck = Random(seed)
        self._lesson: Frame = idle_frame(self.agent.learner) | {"rings": []}
        self._turn: list[Frame] = []
        self._next_game()

    @property
    def won(self) -> bool:
        return self.run.exams[-1].cleared == 1

    def tick(self) -> None:
        """Trains for a moment, unless it has won, and makes one move of the game on show."""
        run = self.run
        if not self.won:
            # It starts gently, so that the first memories can be seen to arrive.
            run.advance(min(1 + self.ticks // 2, MOST_STEPS_A_TICK, EXAM_EVERY - run.steps % EXAM_EVERY))
            if self.ticks % TICKS_A_STAGE == 0 or self.won:
                lesson = Lesson.of(self.agent.learner, self.agent.memory.stored.take(self.agent.slots))
                rings = Shelf.of(self.agent.memory, self.agent.slots).rings
                self._lesson = lesson.whole(maze_pictures(self.recipe.layout, lesson.one)) | {"rings": rings}
            if self.won:
                self._next_game()
        self.ticks, self.stages = self.ticks + 1, 0
        self._play_on()

    def stage(self) -> None:
        if self.stages % len(STAGES) == 0:
            self._turn = self._one_turn()
        self.stages += 1

    def frame(self) -> Frame:
        shown = self._turn[(self.stages - 1) % len(STAGES)] if self.stages else self._at_speed()
        return shown | {"at": [self.recipe.seed, self.ticks, self.stages]}

    def _at_speed(self) -> Frame:
        game, maze = self.game, self.recipe.layout
        frame = Shelf.of(self.agent.memory).frame() | self._lesson | self._standing()
        frame["game"] = board(maze, game.position, facing=game.steps[-1].move if game.steps else None)
        frame["game-note"] = captions.game_note(game, self.won)
        frame["caption"] = captions.progress(self.run, self.won)
        if not self.won:
            return frame | {
                "stage": list(STAGES)[self.ticks // TICKS_A_STAGE % len(STAGES)],
                "learning": True,
            }
        senses = self.recipe.eyes([game.position])[0]
        frame |= AT_REST | guess_frame(max(self.run.values(game.position)))
        return frame | Thought.of(self.run.network, senses, self._best_move()).frame("live")

    def _standing(self) -> Frame:
        return exam(self.run) | {"frozen-note": sync_note(self.agent)}

    def _one_turn(self) -> list[Frame]:
        """Makes one real move of training, and returns a frame for each of its stages."""
        run, agent, maze = self.run, self.agent, self.recipe.layout
        before, epsilon = agent.learner.copy(), self.recipe.epsilon_at(agent.steps)
        frame = idle_frame(before) | Shelf.of(agent.memory).frame() | self._standing()
        run.advance(1)
        step, newest = run.shown.steps[-1], agent.memory.newest(1)
        senses, batch = self.recipe.eyes([step.before])[0], agent.memory.stored.take(agent.slots)
        lesson = Lesson.of(before, batch)
        nudged = before.copy()
        nudged.live = run.network  # A sync may have followed, which is a later stage.
        after = Lesson.of(nudged, batch, lesson.row)
        acting = Thought.of(before.live, senses, step.move).frame("live")
        changes = (
            acting | {"game": board(maze, step.before, move=step.move), "game-note": "in practice"},
            Shelf.of(agent.memory, newest).frame() | {"game": board(maze, step.after, facing=step.move)},
            idle_frame(before)
            | Shelf.of(agent.memory, agent.slots).frame()
            | lesson.handful(maze_pictures(maze, lesson.one)),
            lesson.guess(),
            lesson.target(),
            lesson.gap(),
            after.guess() | after.gap(),
            self._standing()
            | (idle_frame(agent.learner) if agent.steps % self.recipe.sync_every == 0 else {}),
        )
        words = (
            captions.act(before.live.values(senses[None])[0], step.move, epsilon),
            captions.remember(step, self.recipe.reward(step)),
            captions.sample(len(agent.slots), len(agent.memory)),
            captions.guess(lesson),
            captions.target(lesson),
            captions.gap(lesson),
            captions.nudge(lesson, after),
            captions.sync(agent.steps, self.recipe.sync_every),
        )
        return [
            frame := frame | change | {"stage": stage, "caption": captions.titled(stage, caption)}
            for stage, change, caption in zip(STAGES, changes, words, strict=True)
        ]

    # Practice is too fast to watch, so the board plays games of its own with the network as it is now.

    def _next_game(self) -> None:
        self.game = exam_game(self.recipe, EXAM_SEEDS[self.games_shown % len(EXAM_SEEDS)])
        self.games_shown, self._lingered = self.games_shown + 1, 0

    def _play_on(self) -> None:
        recent = self.game.steps[-MOST_IDLE_MOVES:]
        stuck = len(recent) == MOST_IDLE_MOVES and not any(step.ate for step in recent) and not self.won
        if self.game.ended or stuck:
            self._lingered += 1
            if self._lingered > LINGER * (1 + self.won):
                self._next_game()
        elif not self.won and self._luck.random() < self.recipe.epsilon_at(self.run.steps):
            self.game.play(int(self._luck.random() * len(MOVES)))
        else:
            self.game.play(self._best_move())

    def _best_move(self) -> int:
        return int(np.argmax(self.run.values(self.game.position)))
