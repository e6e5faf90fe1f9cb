"""What the Arcade shows of a brain and its run."""

import numpy as np
import pytest

from app.arcade.rig import Rig
from qengine.training.record import ExamPoint
from qengine.worlds.maze.layout import read_maze
from qengine.worlds.maze.rules import opening
from qengine.worlds.maze.senses import ScreenSenses
from qworkshop.stations.arcade.model.reports import (
    MOST_EXAMS,
    MOST_FLAGS,
    MOST_PRACTICE,
    Curves,
    exam_table,
)
from qworkshop.stations.arcade.panes import charts, frame_stacking, network_picture
from qworkshop.stations.arcade.panes.memories import memories_html
from qworkshop.stations.arcade.settings import ArcadePageSettings
from shown_sums import check_sums


def test_one_frame_cannot_tell_apart_two_games_that_need_different_moves():
    leaving, coming = (frame_stacking.two_moves_right(start)[1] for start in frame_stacking.OPENINGS.values())
    assert leaving.cleared
    assert coming.caught
    for frames, same in ((1, True), (4, False)):
        first, second = ScreenSenses(frame_stacking.CORRIDOR, frames)([leaving.before, coming.before])
        assert np.array_equal(first, second) == same


def test_a_very_long_run_keeps_small_curves_that_span_it():
    curves = Curves(exam_table([ExamPoint(step, 0, 0, None, 0, 0) for step in range(0, 25_000_001, 2500)]))
    for start in range(0, 25_000_000, 50_000):
        curves = curves.with_practice([(step, 0) for step in range(start, start + 50_000, 500)])
        curves = curves.with_flag(start, "knob")
    assert MOST_EXAMS / 2 < len(curves.exams) <= MOST_EXAMS + 1
    assert curves.latest("step") == 25_000_000
    assert MOST_PRACTICE / 2 <= len(curves.practice) <= MOST_PRACTICE + 1
    assert np.diff(curves.practice[:, 0]).max() < 200_000
    assert len(curves.flags) == MOST_FLAGS


def test_random_plays_line_is_near_its_known_mean():
    assert charts.random_play("classic", 0.75).y == pytest.approx(-278.97, abs=4)


def test_memories_are_listed_by_surprise_and_each_is_counted_once():
    rig = Rig().train(400)
    first = rig.trainer.rank_memories(True)
    listed = [each for start in range(0, first.listed, 8) for each in rig.trainer.memory_page(start).memories]
    gaps = [abs(memory.gap) for memory, _ in listed]
    assert gaps == sorted(gaps, reverse=True)
    assert sum(times for _, times in listed) == 400
    assert memories_html(first).count("Open on the Bench") == 8


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"hidden": "64-64"}, "11,908 weights, counting biases. One pass"),  # 117 × 64 + 65 × 64 + 65 × 4
        (
            {"hidden": "10", "design": "state-move"},
            "1,221 weights, counting biases. Choosing a move takes four",
        ),
        ({"senses": "compass", "dueling": True}, "advantages"),
        ({"senses": "screen", "frames": 1}, "filters"),
    ],
)
def test_the_diagram_shows_the_network_in_use(settings, words):
    settings = ArcadePageSettings.of(**settings)
    assert words in network_picture.network(settings)
    assert network_picture.seen(settings, opening(read_maze()))


def test_every_memorys_gap_checks_by_hand():
    trainer = Rig().train(600).trainer
    for first in range(0, trainer.rank_memories(False).listed, 8):
        check_sums(memories_html(trainer.memory_page(first)), at_least=8)
