"""The maze drawing and the worked steps, which several stations show."""

from xml.etree import ElementTree

from qengine.td import Update
from qengine.worlds.maze.layout import read_maze
from qengine.worlds.maze.rules import opening
from qworkshop.components.markup.maze import Overlay, Scene, maze_html, read_place
from qworkshop.components.markup.update_steps import Worked, worked_steps
from shown_sums import as_read


def test_a_maze_has_a_text_equivalent_and_a_named_button_for_each_open_square():
    maze = read_maze()
    overlay = Overlay("Value", {(1, 1): -0.5}, moves={(1, 1): 3})
    figure = ElementTree.fromstring(maze_html(Scene.of(maze, opening(maze), overlay=overlay), taps="open"))
    said = {read_place(button.get("data-pick")): button.get("aria-label") for button in figure.iter("button")}
    assert list(said) == maze.places
    assert said[1, 1] == "row 2, column 2: pellet, −0.50, best move right"
    assert "The player is at row 6, column 5" in figure.find(".//svg").get("aria-label")


def test_an_unfinished_maze_can_be_drawn_and_its_walls_tapped():
    assert maze_html(Scene.of_text(["##", "#."]), taps="all").count("<button") == 4


def test_a_masked_move_is_never_picked():
    update = Update(guess=1.0, reward=0.0, discount=0.9, next_value=2.0, target=1.8, loss=0.32)
    shown = as_read(worked_steps(Worked(update, 1, [None, 1, 0, 0], frozen_next=[None, -3, 2, 1])))
    assert "best move on the next board is left, worth 2.000" in shown
    assert "1.000 − 1.800 = −0.800" in shown


def test_several_moves_are_added_up_and_game_over_is_worth_nothing():
    update = Update(guess=5.0, reward=2.0, discount=0.0, next_value=8.0, target=2.0, loss=2.5)
    shown = as_read(worked_steps(Worked(update, 0, [5, 0, 0, 0], over=True, outcomes=[(1.0, 0.5), (2.0, 0)])))
    assert "1.000 + 0.5 × 2.000 = 2.000" in shown
    assert "next value 0.000" in shown


def test_a_sum_that_rounding_would_spoil_gains_a_digit():
    update = Update(guess=0.7414, reward=0.7666, discount=0.0, next_value=0.0, target=0.7666, loss=0.0)
    assert "0.7414 − 0.7666 = −0.025" in as_read(worked_steps(Worked(update, 0, [0.7414] * 4, over=True)))
