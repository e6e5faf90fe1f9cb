"""Painting a world, choosing one, and keeping one's own."""

import json
from pathlib import Path

import pytest

from app.tank.rig import opened, stroke
from fake_page import Browser, awaited, control, markup_of
from qengine.errors import InputError
from qengine.learners.tabular.methods import METHODS
from qengine.worlds.grid.presets import PRESETS
from qworkshop.keeping.store import DAMAGED, OldRecord
from qworkshop.stations.tank.model.own_worlds import WORLD
from qworkshop.stations.tank.panes import controls, worlds
from qworkshop.stations.tank.settings import TankPageSettings
from qworkshop.stations.tank.state import TankState

RELEASED = json.loads((Path(__file__).parents[2] / "cases" / "tank_autosaves_0_1_0.json").read_text())


async def saved(tab):
    await tab.store.refresh()
    return [thing.about["settings"]["world"] for thing in tab.store.things(WORLD)]


def with_autosaves(records):
    browser = Browser()
    for each in records:
        browser.old["tank", each["tab"]] = OldRecord(each["bytes"].encode(), each["time"] / 1000)
    return browser


def test_painting_toggles_and_keeps_the_last_start():
    state = opened(world="S.G")
    stroke(state, "wall", 1)
    stroke(state, "wall", 1)
    with pytest.raises(InputError, match="only start"):
        stroke(state, "wall", 0)
    assert (state.settings.world, state.undo_count) == ("S.G", 2)


@pytest.mark.parametrize(
    ("world", "squares", "painted"),
    [
        ("......S", [0, 2, 5], "######S"),
        ("..S....", [5, 0], "##S###."),
        ("..../..../..../S...", [0, 15], "#.../.#../..#./S..#"),
        ("#####S", [0, 3], "....#S"),
    ],
)
def test_a_fast_drag_paints_every_square_on_its_way_as_one_step(world, squares, painted):
    state = opened(world=world)
    stroke(state, "wall", *squares)
    assert (state.settings.world, state.undo_label) == (painted, "painting")
    state.undo()
    assert state.settings.world == world


def test_an_end_square_pays_what_was_typed():
    state = opened(world="S..")
    state.tools.chosen = "end"
    control(controls.tools(state), "It pays").take("−3")
    with pytest.raises(InputError, match="could mean 1000 or 1"):
        control(controls.tools(state), "It pays").take("1,000")
    stroke(state, "end", 2)
    assert state.settings.layout.cells[2] == -3


@awaited
async def test_undo_brings_back_a_column_after_shrinking_and_growing():
    tab = await Browser().open(TankState, "#tank?world=S..G/.#.H&history=sweep*2")
    for columns in "34":
        control(worlds.size_boxes(tab.keeper), "Columns").take(columns)
    assert await saved(tab) == ["S.../.#.."]
    tab.keeper.undo()
    tab.keeper.undo()
    assert tab.keeper.boards[0].run.sweeps == 2
    assert [tab.keeper.settings.world] == await saved(tab) == ["S..G/.#.H"]


@awaited
async def test_undo_brings_back_a_linked_world_after_a_ready_made_one():
    tab = await Browser().open(TankState, "#tank?world=S.%23G&slip=0.3&history=step*9")
    address = tab.address
    tab.keeper.choose_world("cliff")
    assert (tab.keeper.settings.slip, tab.keeper.undo_label) == (0, "choosing “Cliff walking”")
    tab.keeper.undo()
    assert tab.address == address


@pytest.mark.parametrize("preset", PRESETS)
def test_a_ready_made_world_leaves_a_chosen_method_and_names_any_that_it_brings(preset):
    chosen, usual = opened(method="sarsa"), opened(world="dyna-maze")
    for state in (chosen, usual):
        state.choose_world(preset)
    assert usual.settings == TankPageSettings.of(world=preset)
    assert chosen.settings == TankPageSettings.of(world=preset, method="sarsa")
    assert preset == "dyna-maze" or METHODS[usual.settings.method].label in usual.host.notices[0]


def test_what_was_read_into_a_text_is_said():
    state = opened()
    state.use_text("S,0,0,1")
    assert state.settings.layout.cells == ("S", ".", ".", 1)
    assert "0" in state.host.notices[0]


@pytest.mark.parametrize("world", ["S,0,0,1", "S,0/.,G", "S,-2.5,C/#,1000,H", "S/./G"])
def test_a_downloaded_world_opens_as_it_was(world):
    state = opened()
    state.use_text(worlds.as_file(TankPageSettings(world=world))[1].decode())
    assert state.settings.layout == TankPageSettings(world=world).layout


@awaited
async def test_a_series_of_edits_keeps_its_last_world_and_the_one_that_it_began_with():
    tab = await Browser().open(TankState)
    state = tab.keeper
    state.use_text("S...G")
    for square in (1, 1, 2, 3):  # The second stroke rubs out the first.
        stroke(state, "wall", square)
        state.act("step")
        state.forget()
    assert await saved(tab) == ["S.##G", "S...G"]
    await tab.follow("#tank?world=S.H")
    stroke(state, "wall", 1)
    assert await saved(tab) == ["S#H", "S.##G", "S...G"]


@awaited
async def test_rewinding_keeps_the_world_that_was_painted():
    tab = await Browser().open(TankState, "#tank?world=4x3&history=step*3")
    stroke(tab.keeper, "wall", 0)
    tab.keeper.rewind()
    assert (tab.keeper.settings.world, await saved(tab)) == ("4x3", ["#..G/.#.H/S..."])


@awaited
async def test_no_world_is_dropped_and_each_is_stored_once():
    browser = Browser()
    for _ in range(3):
        tab = await browser.open(TankState, "#tank?seed=2")
        for reward in range(1, 26):
            tab.keeper.use_text(f"S,{reward}")
        await tab.close()
    assert sorted(await saved(tab)) == sorted(f"S,{reward}" for reward in range(1, 26))
    assert len(browser.records) == 25


@awaited
async def test_a_new_tab_returns_to_the_latest_world_unless_a_ready_made_one_followed():
    browser = Browser()
    first = await browser.open(TankState, "#tank?world=S..G&slip=0.5")
    stroke(first.keeper, "wall", 1)
    await first.settle()
    assert (await browser.open(TankState)).keeper.settings == TankPageSettings(world="S#.G", slip=0.5)
    assert (await browser.open(TankState, "#tank?gamma=0.5")).keeper.settings.world == "cherry"
    first.keeper.choose_world("cliff")
    await first.settle()
    assert (await browser.open(TankState)).keeper.settings.world == "cherry"


@awaited
async def test_a_saved_world_can_be_seen_opened_downloaded_and_deleted():
    tab = await Browser().open(TankState, "#tank?slip=0.25")
    state = tab.keeper
    state.use_text("S.G")
    state.choose_world("cliff")
    listed = worlds.saved(state, state.open_saved)
    assert "Slip 0.25" in markup_of(listed)
    control(listed, "Open").action()
    assert (state.settings.world, state.settings.slip, state.settings.step_reward) == ("S.G", 0.25, 0)
    await control(listed, "Download").action()
    assert tab.downloads == [("world.txt", b"S.G\n")]
    await control(listed, "Delete").action()
    assert await saved(tab) == []
    state.undo()
    assert await saved(tab) == ["S.G"]


@awaited
async def test_released_autosaves_open_whole_with_each_world_once():
    browser = with_autosaves(RELEASED)
    tab = await browser.open(TankState)
    assert tab.keeper.settings.world == "cherry"  # The newest tab had gone on to a ready-made world.
    then = [texts for _, texts in json.loads(RELEASED[-1]["bytes"])["worlds"]]
    for thing, texts in zip(tab.store.things(WORLD), then, strict=True):
        tab.keeper.open_saved(thing)
        assert tab.keeper.settings.write().items() >= texts.items()
    await tab.settle()
    assert (len(browser.records), browser.old, tab.notices) == (4, {}, [])


@awaited
async def test_a_released_autosave_returns_to_the_world_being_edited():
    settings = (await with_autosaves(RELEASED[:1]).open(TankState)).keeper.settings
    assert (settings.world, settings.step_reward, settings.slip) == ("S,.,2.5/.,C,-1", -0.04, 2 / 3)


@pytest.mark.parametrize(
    "content", ["", "[]", '{"format": 2}', '{"format": 1, "latest": "", "worlds": [[1, {"world": "?"}]]}']
)
@awaited
async def test_a_damaged_autosave_gets_a_notice_and_spoils_no_other(content):
    tab = await with_autosaves([{"tab": "x", "time": 1, "bytes": content}, *RELEASED]).open(TankState)
    assert "damaged" in tab.notices[0]
    assert (len(await saved(tab)), len(tab.store.things(DAMAGED))) == (4, 1)


@pytest.mark.parametrize("damage", [("S.G", "S?G"), ('"settings"', '"other"'), ('"S.G"', "null"), ("{", "[")])
@awaited
async def test_a_damaged_world_never_locks_the_station(damage):
    browser = Browser()
    first = await browser.open(TankState)
    first.keeper.use_text("S.G")
    await first.close()
    browser.records = {
        key: (label.replace(*damage), content) for key, (label, content) in browser.records.items()
    }
    state = (await browser.open(TankState)).keeper
    assert state.settings.world == "cherry"
    assert "amaged" in markup_of(worlds.saved(state, state.open_saved))
    state.choose_world("cliff")
    await control(worlds.saved(state, state.open_saved), "Delete").action()
    assert worlds.saved(state, state.open_saved) is None
