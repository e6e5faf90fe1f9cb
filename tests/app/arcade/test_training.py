"""Training under the page's controls, and when it goes wrong."""

import re

import numpy as np
import pytest

from app.arcade.rig import arcade, numbers, play, rest, train, trainer, weights
from fake_page import Browser, awaited
from qengine.network.brain import Brain
from qengine.settings import Number
from qengine.training.arcade.exams import MASTERY
from qengine.training.arcade.run import ArcadeRun
from qengine.worlds.maze.rules import Position
from qworkshop.stations.arcade.panes import first_screen
from qworkshop.stations.arcade.settings import ArcadePageSettings
from qworkshop.stations.arcade.state import ArcadeState
from shown_sums import as_read


@pytest.mark.slow
@pytest.mark.parametrize("speed", ["watch", "fast", "turbo"])
@awaited
async def test_every_speed_and_any_pauses_give_the_engines_own_run(speed):
    tab = await arcade(seed=3, speed=speed, stop_after=603)
    state = tab.keeper
    plain = ArcadeRun(state.settings.recipe)
    plain.advance(603)
    state.play("training")
    await tab.until(lambda: state.report.steps)
    await play(tab, "driving")
    trainer(tab).rank_memories(True)
    if state.report.steps < 603:
        await train(tab, 603)
    assert (state.report.steps, weights(state)) == (603, plain.network.parameters.tobytes())
    await train(tab, 603)
    assert (state.report.steps, state.stopped) == (1206, "limit")


@pytest.mark.parametrize("brain", ["new", "trained"])
@awaited
async def test_knobs_turned_before_training_give_the_run_that_their_link_gives(brain):
    tab = await arcade(brain=brain)
    tab.keeper.change(explore_steps=0, epsilon=0.5, games=3)
    link, caveats = await tab.keeper.copy_link()
    other = await Browser().open(ArcadeState, link)
    assert not caveats
    assert weights((await train(tab, 700)).keeper) == weights((await train(other, 700)).keeper)


@awaited
async def test_a_test_drive_plays_a_whole_game_and_learns_nothing():
    tab = await arcade(500)
    state, before = tab.keeper, weights(tab.keeper)
    await play(tab, "driving")
    assert (state.report.steps, weights(state)) == (500, before)
    assert state.report.frame.outcome
    assert f"after {state.report.frame.moves} moves" in as_read(first_screen.status(state))


@awaited
async def test_a_dragged_knob_leaves_one_flag_with_its_last_value():
    tab = await arcade(400)
    for gamma in (0.8, 0.7, 0.5):
        tab.keeper.change(gamma=gamma)
        await tab.settle()
    tab.keeper.change(replay=False)
    await tab.settle()
    assert tab.keeper.curves.flags == ((400, "Discount γ: 0.5"), (400, "Replay: off"))
    assert (trainer(tab).run.agent.settings.gamma, tab.keeper.undo_count) == (0.5, 2)


@awaited
async def test_an_experiment_that_changes_nothing_still_marks_the_chart():
    tab = await arcade(400, replay="off")
    await tab.keeper.experiment("no-replay")
    state = (await rest(tab)).keeper
    assert (state.curves.flags, state.report.steps) == (((400, "No replay"),), 800)


@awaited
async def test_restoring_defaults_keeps_the_brain():
    tab = await arcade(200, hidden="8", maze="loops", gamma=0.1, caught_reward=5)
    tab.keeper.carry_on(tab.keeper.settings.with_default_knobs(), "restoring the defaults")
    assert (await tab.settle()).keeper.report.steps == 200
    assert (
        trainer(tab).run.settings == ArcadePageSettings.of(senses="compass", hidden="8", maze="loops").recipe
    )


@awaited
async def test_changing_senses_keeps_the_visitors_discount_and_says_what_it_brought():
    tab = await Browser().open(ArcadeState, "#arcade?gamma=0.5")
    tab.keeper.change(senses="compass")
    assert tab.keeper.settings == ArcadePageSettings.of(senses="compass", gamma=0.5)
    assert tab.notices == ["“Senses” brought the settings that suit it, but your Discount γ stayed."]


@awaited
async def test_a_dead_worker_is_replaced_from_the_last_checkpoint():
    tab = await arcade(300)
    before = weights(tab.keeper)
    tab.workers[-1].die()
    assert "step 300" in first_screen.status(tab.keeper)
    await play(tab, "paused")
    assert trainer(tab).run.network.parameters.tobytes() == before
    assert (await train(tab, 300)).keeper.report.steps == 600


@awaited
async def test_a_worker_that_is_stuck_in_a_huge_update_is_not_waited_for():
    tab = await arcade(200)
    tab.workers[-1].send = lambda *command: None
    tab.keeper.play("training")
    tab.wait(10)
    tab.keeper.start_over()
    assert [worker.alive for worker in tab.workers] == [False, True]
    assert (await tab.settle()).keeper.curves.latest("step") == 0
    tab.keeper.undo()
    assert (await tab.settle()).keeper.report.steps == 200


@pytest.mark.slow
@awaited
async def test_divergence_pauses_and_explains_itself():
    tab = await arcade(
        20_000, gamma=1, learning_rate=1, frozen="off", loss="squared", hidden="256-256-256-256"
    )
    assert tab.keeper.stopped == "diverged"
    assert "run away" in first_screen.status(tab.keeper)
    assert np.isfinite(Brain.from_bytes(tab.keeper.session.checkpoint.file).network.parameters).all()


@pytest.mark.slow
@awaited
async def test_values_that_drift_beyond_any_score_pause_the_run_once():
    tab = await arcade(gamma=1, learning_rate=0.00001)
    trainer(tab).run.network.parameters[-4:] += 500  # The output biases: every guess is 50,000 points.
    assert "run away" in (await train(tab, 6000)).keeper.why
    assert tab.keeper.report.steps < 5000
    assert (await train(tab, 6000)).keeper.report.steps == 6000


@pytest.mark.slow
@awaited
async def test_every_knob_can_go_to_each_extreme_during_training():
    tab = await arcade(128)
    state, usual = tab.keeper, tab.keeper.settings
    for name, kind in usual.recipe.kinds().items():
        for value in (kind.low, kind.high) if isinstance(kind, Number) else ():
            state.carry_on(usual.changed(**{name: value}), name)
            await train(tab, 128)
            assert state.stopped in ("limit", "diverged"), name
            assert "nan" not in (first_screen.figures(state) + first_screen.board(state)).lower(), name


@pytest.mark.slow
@awaited
async def test_stopping_at_the_first_win_keeps_the_brain_that_won_and_happens_once():
    tab = await arcade(30_000, stop_at_win="on")
    *earlier, last = trainer(tab).run.exams
    assert (tab.keeper.stopped, tab.keeper.report.steps) == ("won", last.step)
    assert last.cleared >= MASTERY > max(exam.cleared for exam in earlier)
    assert "It wins!" in first_screen.status(tab.keeper)
    assert (await train(tab, last.step + 2600)).keeper.stopped == "limit"


@awaited
async def test_each_square_shows_the_value_and_the_best_move_that_the_brain_has_there():
    tab, boards = await arcade(), set()
    for steps in (300, 600):
        state, run = (await train(tab, steps)).keeper, trainer(tab).run
        frame, maze, board = state.report.frame, run.settings.layout, first_screen.board(state)
        here = frame.position
        assert frame.squares[here.player] == frame.values
        for square in set(range(maze.size)) - {here.player, here.ghost}:
            there = Position.of(square, here.ghost, set(here.pellet_squares) - {square}, here.came_from)
            values, (y, x) = run.values(there), maze.places[square]
            turn, shown = re.search(
                rf"translate\({x}.5 {y}.5\).*?rotate\((.+?)\).*?>([−\d.]+)<", board
            ).groups()
            assert int(turn) == (-90, 90, 180, 0)[np.argmax(values)]
            assert float(shown.replace("−", "-")) == pytest.approx(max(values), abs=0.0051)
            boards.add((square, shown))
    assert len(boards) > 1.5 * maze.size


@pytest.mark.parametrize(
    ("steps", "brain", "freed"), [(0, "new", True), (0, "trained", True), (4, "new", False)]
)
@awaited
async def test_leaving_frees_the_worker_only_if_it_holds_nothing_of_the_run(monkeypatch, steps, brain, freed):
    tab = await arcade(steps, brain=brain)
    state, before = tab.keeper, numbers(tab.keeper)
    monkeypatch.setattr(state.worker, "let_go", state.worker.stop)
    state.shown(False)
    assert state.worker.awake != freed
    state.shown(True)
    assert numbers((await tab.settle()).keeper) == before
    assert state.report.frame.squares
