"""What the Arcade shows of a brain and its run."""

import numpy as np
import pytest

from app.arcade.rig import arcade, trainer
from fake_page import awaited, markup_of
from qengine.training.record import ExamPoint
from qengine.worlds.maze.senses import ScreenSenses
from qworkshop.stations.arcade.maze import pictures
from qworkshop.stations.arcade.model.reports import (
    MOST_EXAMS,
    MOST_FLAGS,
    MOST_PRACTICE,
    Curves,
)
from qworkshop.stations.arcade.panes import first_screen
from qworkshop.stations.arcade.panes.inside import memory_cards, network
from qworkshop.stations.arcade.settings import ArcadePageSettings
from qworkshop.stations.arcade.shown import shown_task
from shown_sums import check_sums


def test_one_frame_cannot_tell_apart_two_games_that_need_different_moves():
    leaving, coming = (pictures.two_moves_right(start)[1] for start in pictures.OPENINGS.values())
    assert leaving.cleared
    assert coming.caught
    for frames, same in ((1, True), (4, False)):
        first, second = ScreenSenses(pictures.CORRIDOR, frames)([leaving.before, coming.before])
        assert np.array_equal(first, second) == same


def test_a_very_long_run_keeps_small_curves_that_span_it():
    curves = Curves().with_exams([ExamPoint(step, 0, 0, None, 0, 0) for step in range(0, 25_000_001, 2500)])
    for start in range(0, 25_000_000, 50_000):
        curves = curves.with_practice([(step, 0) for step in range(start, start + 50_000, 500)])
        curves = curves.with_flag(start, "knob")
    assert MOST_EXAMS / 2 < len(curves.exams) <= MOST_EXAMS + 1
    assert curves.latest("step") == 25_000_000
    assert MOST_PRACTICE / 2 <= len(curves.practice) <= MOST_PRACTICE + 1
    assert np.diff(curves.practice[:, 0]).max() < 200_000
    assert len(curves.flags) == MOST_FLAGS


def test_random_plays_line_is_near_its_known_mean():
    assert shown_task(ArcadePageSettings()).random_score == pytest.approx(-278.97, abs=4)


@awaited
async def test_memories_are_listed_by_surprise_and_each_is_counted_once():
    worker = trainer(await arcade(400))
    first = worker.rank_memories(True)
    listed = [each for start in range(0, first.listed, 8) for each in worker.memory_page(start).memories]
    gaps = [abs(memory.gap) for memory, _ in listed]
    assert gaps == sorted(gaps, reverse=True)
    assert sum(times for _, times in listed) == 400
    assert markup_of(memory_cards(first, None, print, print)).count("Open on the Bench") == 8


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"hidden": "64-64"}, "11,908 weights, counting biases. One pass"),  # 117 × 64 + 65 × 64 + 65 × 4
        (
            {"hidden": "10", "design": "state-move"},
            "1,221 weights, counting biases. Choosing a move takes 4",
        ),
        ({"senses": "compass", "dueling": True}, "advantages"),
        ({"senses": "screen", "frames": 1}, "filters"),
    ],
)
def test_the_diagram_shows_the_network_in_use(settings, words):
    task = shown_task(ArcadePageSettings.of(**settings))
    assert words in network(task.architecture(task.opening()), task.signs(task.opening()))
    assert task.senses(task.opening())


@pytest.mark.parametrize(
    "settings",
    [{"hidden": "none"}, {"senses": "screen"}, {"design": "state-move"}, {"dueling": "on", "noisy": "on"}],
)
@awaited
async def test_the_board_and_the_machine_show_any_kind_of_brain(settings):
    state = (await arcade(128, **settings)).keeper
    assert len(state.report.frame.squares) == state.settings.layout.size - 1
    assert "128 moves" in first_screen.machine(state)


@awaited
async def test_every_memorys_gap_checks_by_hand():
    worker = trainer(await arcade(600))
    for first in range(0, worker.rank_memories(False).listed, 8):
        check_sums(markup_of(memory_cards(worker.memory_page(first), None, print, print)), at_least=16)
