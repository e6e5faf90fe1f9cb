"""A brain at the controls. The page and the exams both decide here, so a seed gives them the same game."""

from typing import NamedTuple

import numpy as np

from qengine.errors import InputError
from qengine.learners.dqn import DQN
from qengine.learners.transitions import Transitions
from qengine.network.brain import Brain
from qengine.returns import as_one_move
from qengine.td import Array, Update, masked
from qengine.training.four_ghosts.recipe import Recipe
from qengine.worlds.four_ghosts.moves import Outcome, is_finished, play_move
from qengine.worlds.four_ghosts.routes import routes
from qengine.worlds.four_ghosts.senses import SENSES, sense
from qengine.worlds.four_ghosts.state import Game

GAME = "four-ghosts"
SENSES_NAME = "directions-1"
"""Brain files carry this. Senses that change in meaning need a new name."""
UNSEARCHED_NAME = "directions-1-unsearched"
"""The same senses without the route search."""


def senses_name(recipe: Recipe) -> str:
    return SENSES_NAME if recipe.search else UNSEARCHED_NAME


class Decision(NamedTuple):
    """Each array has a row for up, left, down and right."""

    senses: Array
    """In 64ths: multiply by `senses.SCALE`."""
    allowed: Array
    values: Array
    """0 where the move isn't allowed."""
    move: int


class WorkedUpdate(NamedTuple):
    update: Update
    outcomes: list[Outcome]
    """Each move that the update's reward and discount were built from."""
    later: Game
    """The position whose value is the next value."""


class Pilot:
    def __init__(self, brain: Brain) -> None:
        shape = brain.network.architecture
        known = brain.senses in (SENSES_NAME, UNSEARCHED_NAME)
        if not known or (shape.design, shape.inputs, shape.moves) != ("move", SENSES, 4):
            raise InputError("this brain was trained on other senses than Four ghosts gives")
        self.recipe = Recipe.read(brain.settings)[0].changed(search=brain.senses == SENSES_NAME)
        # Single precision rounds differently from machine to machine, enough to tip a close decision.
        self.network = brain.network.copy(np.float64)

    def decide(self, game: Game) -> Decision:
        senses, allowed = sense(game, routes(), self.recipe.search)
        values = self.network.values(senses[None], allowed[None])[0]
        return Decision(senses, allowed, values, int(masked(values, allowed).argmax()))

    def work_out(self, game: Game, move: int, *, steps: int = 1, sticky: bool = True) -> WorkedUpdate:
        """The update that this decision would bring, played out on a copy of the game.

        After `move` the brain plays on, up to `steps` moves in all. Training uses `recipe.n_step` of them.
        """
        game, outcomes = game.copy(), []
        senses = self.decide(game).senses[move]
        first_move = move
        for _ in range(steps):
            outcomes.append(outcome := play_move(game, move, sticky, self.recipe.rewards))
            after = self.decide(game)
            if outcome.discount == 0 or is_finished(game):
                break
            move = after.move
        worth = as_one_move([each.reward for each in outcomes], [each.discount for each in outcomes])
        transition = Transitions.one(senses, first_move, *worth, after.senses, after.allowed)
        batch = DQN(self.network, loss=self.recipe.loss).assess(transition)
        numbers = (batch.guess, batch.reward, batch.discount, batch.next_value, batch.target, batch.loss)
        return WorkedUpdate(Update(*(float(number[0]) for number in numbers)), outcomes, game)
