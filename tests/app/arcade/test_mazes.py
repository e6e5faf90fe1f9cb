"""Painting a maze, carrying a brain to it, and taking its exam."""

import itertools
import re
from pathlib import Path

import numpy as np
import pytest

from app.arcade.rig import OWN_MAZE, arcade, trainer
from fake_page import awaited
from qengine.training.exam import EXAM_SEEDS
from qworkshop.stations import arcade as package
from qworkshop.stations.arcade.maze import drawing


def saved_mazes(tab):
    return [thing.about["rows"] for thing in tab.store.things(drawing.DRAWING)]


def test_only_the_maze_package_knows_the_game():
    knows = re.compile(r"worlds\.maze|markup\.maze|settings\.(maze|layout|aggression)|\.position")
    folder = Path(package.__file__).parent
    assert {path.parent.name for path in folder.rglob("*.py") if knows.search(path.read_text("utf-8"))} == {
        "maze"
    }


@pytest.mark.parametrize(("senses", "steps"), [("compass", 200), ("board", 0)])
@awaited
async def test_a_compass_brain_moves_house_and_a_board_brain_does_not(senses, steps):
    tab = await arcade(200, senses=senses)
    tab.keeper.drawing.start_from(OWN_MAZE, "a maze")
    tab.keeper.drawing.use()
    state = (await tab.settle()).keeper
    assert (state.report.steps, state.report.frame.maze, state.curves.latest("step")) == (
        steps,
        OWN_MAZE,
        steps,
    )


@awaited
async def test_a_brain_linked_into_another_maze_never_shows_its_old_exam():
    tab, shown = await arcade(), set()
    tab.keeper.watch(lambda: shown.add(tab.keeper.curves.result("score")))
    await tab.follow("#arcade?senses=compass&brain=trained&maze=loops")
    assert shown - {None} == {np.mean(trainer(tab).exam_scores())}
    assert tab.keeper.curves.flags == ((25_000, "Maze: loops"),)


@awaited
async def test_a_drawn_maze_outlasts_back_a_preset_and_a_reload():
    tab = await arcade(senses="board")
    editor, before = tab.keeper.drawing, tab.address
    editor.start_from(OWN_MAZE, "a maze")
    editor.paint(1, 2, "empty")
    editor.paint(1, 3, "empty")
    drawn = editor.rows
    editor.use()
    await tab.follow(before, revisit=True)
    assert (tab.keeper.settings.maze, saved_mazes(tab)) == ("classic", [drawn])
    tab.keeper.undo()
    assert tab.keeper.settings.maze == drawn
    editor.paint(3, 1, "wall")
    second = editor.rows
    editor.start_from(drawing.READY_MADE["loops"], "a preset")
    editor.paint(0, 0, "pellet")
    tab = await tab.reload()
    assert saved_mazes(tab) == [editor.rows, second, drawn]
    assert tab.keeper.drawing.rows == editor.rows
    assert "maze that you are editing" in tab.keeper.caveats()[0]


@awaited
async def test_shrinking_and_growing_loses_nothing():
    editor = (await arcade()).keeper.drawing
    for width in (3, 9):
        editor.resize(width, 7)
    assert editor.rows == editor.in_play


@awaited
async def test_a_person_who_copies_the_brain_gets_its_exam_scores_and_keeps_them():
    tab = await arcade(1000)
    state, exam = tab.keeper, tab.keeper.own_exams.current
    while len(exam.scores) < len(EXAM_SEEDS):
        exam.next_game()
        exam.next_game()
        exam.move(int(np.argmax(trainer(tab).run.values(exam.games[-1].position))))
    assert exam.scores == trainer(tab).exam_scores()
    state.own_exams.take_again()
    assert not state.own_exams.current.scores
    state.undo()
    state.change(aggression=0)
    assert not state.own_exams.current.scores
    state.change(aggression=0.75)
    assert (await tab.reload()).keeper.own_exams.current.scores == exam.scores


def test_painting_moves_the_one_player_and_names_what_is_wrong():
    assert drawing.paint(OWN_MAZE, 1, 3, "player") == "#####/#..P#/#.#.#/#..G#/#####"
    assert drawing.paint(OWN_MAZE, 2, 2, "wall") == "#####/#P..#/#...#/#..G#/#####"
    assert "walled in" in drawing.problem(drawing.paint(drawing.paint(OWN_MAZE, 1, 2, "wall"), 2, 1, "wall"))
    assert "one start for the ghost" in drawing.problem(drawing.paint(OWN_MAZE, 3, 3, "empty"))
    assert drawing.problem(OWN_MAZE) == ""


def test_resizing_moves_the_outer_wall_and_gives_the_size_asked_for():
    assert drawing.resize(OWN_MAZE, 6, 6) == "######/#P...#/#.#..#/#..G.#/#....#/######"
    for draft, width, height in itertools.product((OWN_MAZE, "P.G", "#"), (1, 2, 21), (1, 2, 21)):
        assert [len(row) for row in drawing.resize(draft, width, height).split("/")] == [width] * height
