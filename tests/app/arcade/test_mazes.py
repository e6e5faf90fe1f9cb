"""Painting a maze, carrying a brain to it, and taking its exam."""

import itertools

import numpy as np

from app.arcade.rig import OWN_MAZE, Rig
from qengine.training.exam import EXAM_SEEDS
from qworkshop.stations.arcade.model import maze_editor
from qworkshop.stations.arcade.model.own_exam import OwnExam


def test_a_compass_brain_moves_house_and_a_board_brain_does_not():
    for senses, steps in (("compass", 200), ("board", 0)):
        rig = Rig(senses=senses).train(200)
        rig.state.move_to(OWN_MAZE)
        report = rig.settle().state.report
        assert (report.steps, report.frame.maze) == (steps, OWN_MAZE)
        assert rig.state.curves.latest("step") == steps


def test_a_brain_linked_into_another_maze_never_shows_its_old_exam():
    rig = Rig().train(2500)
    elsewhere = rig.tuner.settings.changed(maze="loops", brain="trained")
    rig.state.load(rig.work.current.checkpoint.brain, "a link", under=elsewhere)
    assert rig.state.curves.result("score") is None
    assert rig.settle().state.curves.result("score") == np.mean(rig.trainer.exam_scores())
    assert rig.state.curves.flags == ((2500, "Maze: loops"),)


def test_a_person_who_copies_the_brain_gets_its_exam_scores():
    rig = Rig().train(1000)
    exam = OwnExam(rig.tuner.settings)
    while not exam.finished:
        exam.next_game()
        exam.move(int(np.argmax(rig.trainer.run.values(exam.game.position))))
    assert exam.scores == rig.trainer.exam_scores()
    assert len(exam.scores) == len(EXAM_SEEDS)


def test_painting_moves_the_one_player_and_names_what_is_wrong():
    assert maze_editor.paint(OWN_MAZE, 1, 3, "player") == "#####/#..P#/#.#.#/#..G#/#####"
    assert maze_editor.paint(OWN_MAZE, 2, 2, "wall") == "#####/#P..#/#...#/#..G#/#####"
    assert "walled in" in maze_editor.problem(
        maze_editor.paint(maze_editor.paint(OWN_MAZE, 1, 2, "wall"), 2, 1, "wall")
    )
    assert "one start for the ghost" in maze_editor.problem(maze_editor.paint(OWN_MAZE, 3, 3, "empty"))
    assert maze_editor.problem(OWN_MAZE) == ""


def test_resizing_moves_the_outer_wall_and_gives_the_size_asked_for():
    assert maze_editor.resize(OWN_MAZE, 6, 6) == "######/#P...#/#.#..#/#..G.#/#....#/######"
    for draft, width, height in itertools.product((OWN_MAZE, "P.G", "#"), (1, 2, 21), (1, 2, 21)):
        assert [len(row) for row in maze_editor.resize(draft, width, height).split("/")] == [width] * height
