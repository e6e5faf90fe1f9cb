"""Links, reloads and Undo, after any run of actions."""

import asyncio

import pytest

from app.tank.rig import opened, stroke, values
from fake_page import Browser, Tab, awaited, check_keeper, markup_of
from qengine.learners.tabular.methods import METHODS
from qengine.worlds.grid.presets import PRESETS
from qworkshop.components.markup.words import MOVE_NAMES
from qworkshop.links import read_link
from qworkshop.stations.tank.model.own_worlds import WORLD
from qworkshop.stations.tank.model.tools import CELLS
from qworkshop.stations.tank.panes import board_card, comparison
from qworkshop.stations.tank.settings import COMPARABLE
from qworkshop.stations.tank.state import TankState
from qworkshop.stations.tank.tries import TRIES

CARRYING_ON = {
    "gamma": (0.5, 0.9, 1),
    "epsilon": (0, 0.2, 1),
    "alpha": (0.1, 0.5),
    "step_reward": (0, -1),
    "goal_reward": (-3, 10, 500),
    "slip": (0, 2 / 3),
    "tuned": (True, False),
    "n": (1, 5),
    "bump_reward": (0, -1),
    "reward_noise": (0, 1),
    "evaluation_sweeps": (0, 2),
    "time_limit": (4, 50),
    "policy": ("random", "best"),
    "b_gamma": (0.2, 0.7),
    "b_alpha": (0.2, 0.7),
}
AFRESH = {
    "method": tuple(METHODS),
    "b_method": tuple(METHODS),
    "brain": ("table", "network"),
    "moves": ("four", "left-right"),
    "pay": ("entering", "leaving"),
    "seed": (1, 2),
    "compare": ("off", *COMPARABLE),
}


def turn(state, rng, knobs=CARRYING_ON):
    name = rng.choice(list(knobs))
    state.change(**{name: rng.choice(knobs[name])})


def start_afresh(state, rng):
    turn(state, rng, AFRESH)


def press(state, rng):
    state.act(rng.choice(["sweep", "step", *MOVE_NAMES]))


async def run(state, rng):
    state.run(rng.randrange(1, 30), "steps")
    await state.host.until(lambda: not state.busy)


def paint(state, rng):
    squares = range(len(state.settings.layout.cells))
    stroke(
        state,
        rng.choice([*CELLS, "end", "reward", "wind", "jump", "jump"]),
        *rng.choices(squares, k=rng.randrange(1, 4)),
    )


def leave(state, rng):
    saved = state.host.store.things(WORLD)
    rng.choice(
        [
            state.forget,
            state.rewind,
            lambda: state.choose_world(rng.choice(list(PRESETS))),
            lambda: state.try_out(rng.choice(list(TRIES))),
            lambda: state.use_text("S.G/.C."),
            lambda: state.edit_world(state.settings.layout.resized(rng.randrange(1, 4), 3), "resizing"),
            lambda: saved and state.open_saved(rng.choice(saved)),
        ]
    )()


def numbers(state):
    """All that the page shows, and the unrounded values."""
    state.tools.point_at(None)
    state.tools.chosen = "look"
    panes = (board_card.boards_html, board_card.counters_html, board_card.update_html, board_card.totals_html)
    boards = [(values(state, at).tolist(), board.error_curve()) for at, board in enumerate(state.boards)]
    return state.settings, boards, [pane(state) for pane in panes]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(len(METHODS)))
@awaited
async def test_any_run_of_actions(seed):
    method, brain = list(METHODS)[seed], ("table", "network")[seed % 3 == 2]
    link = f"#tank?world=S..H/.%23../...G&method={method}&brain={brain}"
    link += "&compare=" + ("off", "gamma", "alpha", "off", "method")[seed % 5]
    actions = [turn, press, run, paint] * 3 + [start_afresh, leave]
    await check_keeper(TankState, actions, numbers, seed, length=16, fragment=link)


@awaited
async def test_a_cherry_that_is_rubbed_out_and_put_back_is_still_known():
    tab = await Browser().open(TankState, "#tank?world=S..G&history=sweep*2")
    stroke(tab.keeper, "cherry", 3)
    assert tab.keeper.boards[0].known() == 0
    stroke(tab.keeper, "cherry", 3)
    assert tab.keeper.boards[0].known() == (await tab.reload()).keeper.boards[0].known() == 2


@awaited
async def test_pausing_a_replay_keeps_the_later_painting_and_can_be_undone():
    tab = Tab(Browser(), TankState)
    state = tab.keeper
    await state.arrive(
        read_link("#tank?world=S%23.G&gamma=0.5&history=step*900000~world:S..G~gamma:0.9", ["tank"])
    )
    state.halt()
    steps = state.boards[0].run.steps
    assert (state.busy, state.boards[0].run.settings.world) == (False, "S#.G")
    assert state.link_settings().history == f"step*{steps}~gamma:0.9~world:S..G"
    assert state.undo_label == "pausing the replay"
    state.undo()
    assert state.link_settings().history.startswith("step*900000")
    await tab.close()


@awaited
async def test_a_history_too_long_for_a_link_is_told_of_and_outlives_a_reload():
    tab = await Browser().open(TankState, "#tank?world=S..G")
    for _ in range(600):
        tab.keeper.do("left")
        tab.keeper.do("right")
    _, (caveat,) = await tab.keeper.copy_link()
    assert "not what was learned" in caveat
    assert (await tab.reload()).keeper.boards[0].run.steps == 1200


@awaited
async def test_exploring_goes_on_under_a_new_method_and_stops_out_of_sight():
    tab = await Browser().open(TankState, "#tank?speed=1000")
    state = tab.keeper
    state.explore()
    await tab.until(lambda: state.boards[0].run.steps > 20)
    steps = state.boards[0].run.steps
    state.change(method="sarsa")
    assert state.running
    assert "afresh" in tab.notices[0]
    state.shown(False)
    assert not state.running
    state.undo()
    assert (state.settings.method, state.boards[0].run.steps) == ("q-learning", steps)


def test_rewinding_gives_the_same_numbers_again():
    state = opened(method="sarsa", slip=0.1)
    state.run(2, "games")
    first = numbers(state)
    state.change(gamma=0.5)
    stroke(state, "wall", 0)
    state.act("step")
    state.rewind()
    state.run(2, "games")
    assert (numbers(state), state.boards[0].run.games) == (first, 2)


@pytest.mark.parametrize(
    "history",
    [
        "fly*3",
        "step*0",
        "step*99999999",
        "step*1~gamma:7",
        "step*1~seed:2",
        "step*1~b_slip:0",
        "up*1~world:SG",
    ],
)
@awaited
async def test_a_bad_history_is_named_and_the_rest_of_the_link_applies(history):
    tab = await Browser().open(TankState, f"#tank?gamma=0.5&history={history}")
    assert (tab.address, len(tab.notices)) == ("#tank?gamma=0.5", 1)


@awaited
async def test_ones_own_comparison_names_its_world_and_goes_when_that_changes():
    tab = await Browser().open(TankState, "#tank?world=4x3&study=own&runs=2&games=3")
    state = tab.keeper
    await tab.until(lambda: state.comparisons.current.seconds)
    found = markup_of(comparison.status(state))
    assert "Q-learning in “The 4 × 3 world”" in found
    for change in (
        lambda: stroke(state, "wall", 0),
        lambda: state.change(slip=0),
        lambda: state.choose_world("cliff"),
    ):
        change()
        assert comparison.status(state) == comparison.STALE
        state.undo()
        assert markup_of(comparison.status(state)) == found
    stroke(state, "wall", 0)
    state.compare("own")
    assert "in your world of 4 × 3" in markup_of(comparison.status(state))
    await tab.close()


@awaited
async def test_a_comparison_stops_when_it_is_cancelled_or_out_of_date():
    tab = await Browser().open(TankState, "#tank?runs=2&games=3")
    state = tab.keeper
    for stop in (lambda: state.compare("none"), lambda: state.change(gamma=0.5)):
        state.compare("own")
        begun = state.comparisons.current
        while not any(worker.alive for worker in tab.workers):
            await asyncio.sleep(0)
        stop()
        await tab.until(lambda: not tab.tasks)
        assert (state.comparisons.current, begun.seconds, tab.workers[-1].alive) == (None, None, False)
