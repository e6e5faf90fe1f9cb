"""The visitor's own task. The sandbox's interpreter is played by this process: only text crosses."""

import asyncio
import json
import pkgutil
import sys
from typing import NamedTuple

import numpy as np
import pytest

from app.arcade.rig import play, rest, train
from fake_page import Browser, awaited, check_keeper
from qengine.errors import InputError
from qengine.gym import GymRun
from qengine.network.brain import Brain
from qengine.td import Array
from qengine.training.arcade.race import race_seed
from qworkshop.sandbox import plain
from qworkshop.sandbox.interpreter import Outcome
from qworkshop.stations.arcade.own import worker
from qworkshop.stations.arcade.own.inside import loading
from qworkshop.stations.arcade.own.template import TEMPLATE
from qworkshop.stations.arcade.panes import first_screen
from qworkshop.stations.arcade.state import CODE_STAYS, ArcadeState

LINK = "#arcade?task=own&speed=turbo&learn_after=100&hidden=16"
STEP = "        lift = 2 if action == 1 else -3\n"
STEP_LINE = TEMPLATE[: TEMPLATE.index(STEP)].count("\n") + 1
COUNTED = "import sys\nsys.own_task_loads += 1\n" + TEMPLATE
DOORS = """
import gymnasium as gym

class Doors(gym.Env):
    observation_space, action_space = gym.spaces.Discrete(3, start=1), gym.spaces.Discrete(3)
    move_names = ["<i>red", "green", "blue"]

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        self.moves = 0
        return self.look()

    def look(self):
        self.room = int(self.np_random.integers(3))
        return self.room + 1, {"action_mask": [door != self.room for door in range(3)]}

    def step(self, door):
        assert door != self.room
        self.moves += 1
        seen, info = self.look()
        return seen, door, False, self.moves == 5, info
"""


class Here:
    """An `Interpreter` with no walls. `meddle` may change what comes out."""

    usable, meddle = True, staticmethod(lambda line: line)

    def __init__(self, modules):
        pass

    async def prepare(self, modules):
        await asyncio.sleep(0)

    async def run(self, entry, text, seconds, most_bytes, on_lines, each_line):
        lines = []
        pkgutil.resolve_name(entry)(text, lambda line: lines.append(self.meddle(line)))
        await asyncio.sleep(0)
        return Outcome(lines)

    def close(self):
        self.usable = False


@pytest.fixture(autouse=True)
def no_walls(monkeypatch):
    monkeypatch.setattr(worker, "Interpreter", Here)
    monkeypatch.setattr(sys, "own_task_loads", 0, raising=False)


async def own(code=TEMPLATE, steps=0, link=LINK):
    tab = await Browser().open(ArcadeState, link)
    tab.keeper.own.edit(code)
    tab.wait()
    return await train(tab, steps) if steps else tab


def in_step(*lines):
    return TEMPLATE.replace(STEP, "".join(f"        {line}\n" for line in lines) + STEP)


def class_in(code, name="Balloon"):
    exec(code, names := {})
    return names[name]


def brain_of(state):
    return Brain.from_bytes(state.session.checkpoint.file)


def natively(state, code=TEMPLATE):
    settings = state.settings.recipe.write()
    del settings["task"]
    return GymRun(class_in(code), exam_every=0, **settings)


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(0, marks=pytest.mark.slow),
        *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(1, 5)),
    ],
)
@awaited
async def test_the_template_is_learned_at_the_defaults(seed):
    state = (await own(steps=12_500, link=f"#arcade?task=own&speed=turbo&seed={seed}")).keeper
    assert state.curves.result("score") > 70  # Of 100 moves, some are spent getting there.


@awaited
async def test_a_run_is_the_librarys_bit_for_bit_and_its_memories_check_by_hand():
    state = (await own(steps=400)).keeper
    run = natively(state)
    run.advance(400)
    assert np.array_equal(brain_of(state).network.parameters, run.network.parameters)
    (memory, _), *_ = (await state.worker.call("rank_memories", True)).memories
    assert memory.guess == pytest.approx(run.network.values(memory.senses[None])[0, memory.move], abs=1e-5)
    assert memory.target == pytest.approx(memory.reward + memory.discount * memory.next_value, abs=1e-5)
    assert "Height" in first_screen.board(state)
    assert "Height" in first_screen.machine(state)


@awaited
async def test_only_a_press_runs_it():
    tab = await own(COUNTED, steps=200)
    file, loads = tab.keeper.session.checkpoint.file, sys.own_task_loads
    assert loads
    await tab.follow(LINK + "&seed=4")
    tab.keeper.change(gamma=0.5)
    tab.keeper.open_file("brain.npz", file)
    tab.keeper.undo()
    tab = await tab.reload()
    await tab.keeper.open_code(COUNTED + "\n", "opening")
    with pytest.raises(InputError, match="isn’t running"):
        await tab.keeper.worker.call("snapshot")
    await tab.settle()
    assert sys.own_task_loads == loads
    await play(tab, "driving")
    assert sys.own_task_loads == loads + 1


@awaited
async def test_a_brain_from_the_library_plays_once_its_class_is_given():
    run = GymRun(class_in(DOORS, "Doors"), exam_every=0, hidden="8", learn_after=50)
    run.advance(200)
    tab = await Browser().open(ArcadeState)
    state = tab.keeper
    state.open_file("doors.npz", run.brain().to_bytes())
    await play(tab, "driving")
    assert "has 2 and 2. Open its .py file" in state.own.fault
    await state.open_code(DOORS + TEMPLATE, "opening it")
    assert "problem" not in first_screen.status(state) and not state.own.fault
    await play(tab, "driving")
    assert np.array_equal(np.isfinite(state.report.frame.grid), ~np.eye(3, dtype=bool))  # With no memories.
    assert (state.own.fault, state.report.steps, state.report.frame.moves) == ("", 200, 5)
    assert state.curves.result("score") == pytest.approx(run.examine())


@awaited
async def test_forbidden_moves_are_never_made_nor_shown_and_names_stay_text():
    state = (await own(DOORS, steps=400)).keeper
    frame = state.report.frame
    assert state.own.fault == ""
    assert frame.values.index(None) == frame.senses.index(1)
    assert np.array_equal(np.isfinite(frame.grid), ~np.eye(3, dtype=bool))
    assert "&lt;i&gt;red" in first_screen.board(state)


def made(expression):
    return f"import gymnasium as gym\ndef make_env():\n    return {expression}\n"


def sensing(space):
    return f"""
from __future__ import annotations
import no_such_plots
from gymnasium.spaces import *

class Plain:
    observation_space, action_space = {space}, Discrete(2, start=-1)
    def reset(self, seed: Whole = None): return self.observation_space.sample(), {{}}
    def step(self, move): return self.observation_space.sample(), move, move == 0, False, {{}}

if __name__ == "__main__":
    raise SystemExit
"""


@awaited
async def test_rewards_in_huge_units_are_pointed_out():
    code = TEMPLATE.replace("reward, game_over", "-300_000, game_over")
    state = (await own(code, steps=800, link=LINK + "&rescale=off")).keeper
    assert state.stopped == "diverged" and "multiply them all by 1e-05." in first_screen.status(state)


@awaited
async def test_a_dictionarys_keys_name_its_senses():
    code = sensing("Dict(stock=Box(0, 9, (1,)), day=Discrete(2, start=1))")
    look = (await own(code, steps=8, link=LINK + "&rescale=off")).keeper.report.frame.look
    assert [sense[::2] for sense in look.senses] == [("stock", 9), ("day 1", 1), ("day 2", 1)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "senses"),
    [
        (made("gym.make('CartPole-v1')"), 4),
        (made("gym.make('Blackjack-v1')"), 45),
        (made("gym.make('FrozenLake-v1')"), 16),
        (sensing("Dict(a=Discrete(3), b=Box(0, 1, (2, 2)))"), 7),
        (sensing("Box(-float('inf'), 5, ())"), 1),
        (sensing("MultiBinary(2)"), 2),
        (sensing("Discrete(700)"), 700),
    ],
    ids=lambda each: each if isinstance(each, int) else "",
)
@awaited
async def test_tasks_as_people_write_them_are_drawn_and_reopen_as_ones_own(code, senses):
    tab = await own(code, steps=200, link=LINK + "&stack=2&rescale=off&memory=1000")
    state = tab.keeper
    assert (state.own.fault, len(state.report.frame.senses)) == ("", senses)
    assert "gym-gauges" in first_screen.board(state)
    assert "gym-gauges" in first_screen.machine(state)
    assert ("gym-map" in first_screen.board(state)) == (senses < 700)
    again = (await tab.reload()).keeper
    assert (again.settings.task, again.report.steps) == ("own", 200)


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        (in_step("1 / 0"), STEP_LINE, "ZeroDivisionError"),
        (in_step("x = = 1"), STEP_LINE, "SyntaxError"),
        (in_step("exit()"), STEP_LINE, "exit()"),
        (in_step("return self.senses(), 0, False, {}"), STEP_LINE - 1, "four values"),
        (in_step("return"), STEP_LINE - 1, "step returns “None”"),
        (in_step("while True:", "    for _ in range(3): self.senses()"), STEP_LINE, "endless loop"),
        (in_step("while True:", "    try: self.senses()", "    except: pass"), STEP_LINE, "endless loop"),
        (TEMPLATE.replace("import gymnasium as gym", "import no_gym as gym"), 5, "import gymnasium as gym"),
        (TEMPLATE.replace("__init__(self)", "__init__(self, size)"), 0, "needs size"),
        (TEMPLATE.replace('"Height", ', ""), 0, "“sense_names” must be a list of 2"),
        (TEMPLATE.replace("Discrete(2)", "Box(0, 1)"), 0, "discrete moves"),
        (TEMPLATE.replace("Discrete(2)", "Discrete(99)"), 0, "up to 1,000 senses and 52 moves"),
        ("print(1)", 0, "has no task"),
    ],
    ids=lambda each: each if len(str(each)) < 40 else "",
)
@awaited
async def test_a_fault_names_its_cause_and_line_and_can_be_mended(code, line, words, monkeypatch):
    monkeypatch.setattr(loading, "LOOK_EVERY", 0.02)
    tab = await own(code, steps=16)
    assert words in tab.keeper.own.fault
    assert tab.keeper.own.faulty_line == line
    tab.keeper.own.edit(TEMPLATE)
    assert not tab.keeper.own.faulty_line
    await train(tab, 16)
    assert (tab.keeper.own.fault, tab.keeper.report.steps) == ("", 16)


@awaited
async def test_a_late_fault_loses_nothing_and_mended_code_carries_the_brain_on():
    late = "self.all = getattr(self, 'all', 0) + 1", "print('<b>', self.all)", "assert self.all <= 120"
    tab = await own(in_step(*late), steps=2000, link=LINK + "&rescale=off")
    state = tab.keeper
    assert "AssertionError" in state.own.fault
    assert state.own.printed.endswith("<b> 121\n")
    run = natively(state)
    run.advance(120 * state.settings.games)
    assert np.array_equal(brain_of(state).network.parameters, run.network.parameters)
    stopped_at = state.report.steps
    state.own.edit(TEMPLATE)
    await train(tab, 1200)
    assert state.curves.flags == ((stopped_at, "New code"),)
    assert state.curves.latest("step") == stopped_at


@awaited
async def test_edits_wait_for_a_press_and_run_my_task_can_be_undone():
    tab = await own(steps=200)
    state = tab.keeper
    state.own.edit(DOORS)
    await tab.settle()
    assert state.own.running == TEMPLATE
    tab.wait()
    state.run_own()
    await rest(tab)
    assert brain_of(state).senses == "Doors"
    state.undo()
    state.undo()
    await train(tab, 400)
    assert (brain_of(state).senses, state.curves.flags) == ("Balloon", ())
    assert CODE_STAYS not in state.caveats()
    state.own.edit(DOORS)
    assert CODE_STAYS in state.caveats()


@awaited
async def test_a_change_of_task_keeps_every_step_and_a_new_tab_has_the_code():
    tab = await own(TEMPLATE + "# Mine\n")
    state = tab.keeper
    state.play("training")
    await tab.until(lambda: state.report.steps)
    steps = state.report.steps
    state.change(task="maze")
    await tab.until(lambda: not state.sandboxed.awake)
    state.undo()
    assert state.report.steps >= steps
    await tab.close()
    assert (await tab.browser.open(ArcadeState, LINK)).keeper.own.code.endswith("# Mine\n")


@awaited
async def test_stop_keeps_every_step_that_was_shown():
    tab = await own()
    state = tab.keeper
    state.play("training")
    await tab.until(lambda: state.report.steps)
    steps = state.report.steps
    await state.halt()
    assert state.awaits_press
    assert brain_of(state).record["steps"] == state.report.steps >= steps


@awaited
async def test_a_race_gives_the_librarys_laps():
    state, laps = (await own()).keeper, [[], []]
    jobs = [(state.settings.recipe, seed, 80, None) for seed in (1, 2)]
    await state.own.race(jobs, lambda index, lap: laps[index].append(lap))
    assert laps == [list(race_seed(natively(state).settings, seed, 80)) for seed in (1, 2)]


@pytest.mark.parametrize(
    "meddle",
    [
        lambda line: line[:-1],
        lambda line: line.replace('["own"', '["CartPole-v1"'),
        lambda line: line.replace('"float64"', '"object"'),
        lambda line: line.replace('"UEsD', '"gASV'),
    ],
)
@awaited
async def test_what_isnt_as_expected_is_refused_and_the_brain_stays(meddle, monkeypatch):
    tab = await own(steps=200)
    file = tab.keeper.session.checkpoint.file
    monkeypatch.setattr(Here, "meddle", staticmethod(meddle))
    await train(tab, 400)
    assert tab.keeper.own.fault == worker.GARBLED
    assert tab.keeper.session.checkpoint.file == file


class Sample(NamedTuple):
    count: int
    names: tuple[str, ...]
    table: Array | None


def test_plain_data_comes_back_only_as_the_type_expected():
    sent = json.loads(json.dumps(plain.written(Sample(np.int64(3), ("a",), np.eye(2, dtype=np.float32)))))
    back = plain.read(Sample, sent)
    assert (back.count, back.names, back.table.tolist()) == (3, ("a",), [[1, 0], [0, 1]])
    for wrong in (["3", [], None], [3, [1], None], [3, []], [10**30, [], None], [3, ["a" * 10**5], None], {}):
        with pytest.raises((TypeError, ValueError)):
            plain.read(Sample, wrong)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
@awaited
async def test_undo_and_a_reload_bring_back_code_and_brain(seed):
    def type_(state, rng):
        state.own.edit(f"{state.own.code}# {rng.random()}\n")

    async def open_file(state, rng):
        await state.open_code(rng.choice([TEMPLATE, COUNTED]), "opening")

    def turn(state, rng):
        state.change(gamma=rng.choice([0.5, 0.9]))

    def switch(state, rng):
        state.change(task=rng.choice(["maze", "own"]))

    def numbers(state):
        return state.settings.recipe, state.settings.task == "own" and state.own.code

    await check_keeper(ArcadeState, [type_, open_file, turn, switch], numbers, seed, fragment=LINK)
