"""Nothing trained, pinned or drawn is lost, and each is stored once."""

import base64
import io
from dataclasses import replace

import numpy as np
import pytest

from app.arcade.rig import RELEASED, arcade, numbers, train, weights
from fake_page import Browser, Tab, awaited, control
from qengine.errors import InputError
from qengine.network.brain import Brain
from qengine.training.arcade.run import ArcadeRun
from qworkshop.keeping.store import DAMAGED, OldRecord
from qworkshop.stations.arcade.maze.drawing import DRAWING
from qworkshop.stations.arcade.model.saved_work import BRAIN, MOST_PINS, PIN, PLACE, Pin
from qworkshop.stations.arcade.panes import first_screen
from qworkshop.stations.arcade.state import ArcadeState


def names(tab, kind=BRAIN):
    return [thing.name for thing in tab.store.things(kind)]


@awaited
async def test_brief_runs_push_nothing_out():
    tab = await arcade(200)
    for seed in range(1, 13):
        tab.keeper.change(seed=seed)
        await train(tab, 20)
    assert names(await tab.reload()) == ["Compass brain with 20 steps"] * 12 + [
        "Compass brain with 200 steps"
    ]


@awaited
async def test_a_brain_is_stored_once_and_only_the_one_in_play_is_read():
    tab = await arcade(100)
    await train(await train(tab, 100), 100)
    for gamma in (0.5, 0.6):
        tab.wait()
        tab.keeper.change(gamma=gamma)
    await tab.keeper.load_trained()
    await arcade(200, (await tab.settle()).browser, seed=1)
    tab.browser.reads.clear()
    for _ in range(5):
        tab = await tab.browser.open(ArcadeState)
    assert sorted(key.partition(":")[0] for key in tab.browser.records) == [BRAIN, BRAIN, PLACE]
    assert {key for key in tab.browser.reads if key.startswith(BRAIN)} == {tab.keeper.key}


@pytest.mark.slow
@awaited
async def test_many_changes_leave_a_runs_best_and_latest_and_undo_still_has_the_rest():
    tab, trail = await arcade(2000, seed=7), []
    for steps, change in [
        (7500, {"gamma": 0.91}),
        (9900, {"caught_reward": 500, "learning_rate": 0.1}),  # Ruined, with a winning exam on its record.
        (10_500, {"batch": 8}),
        (11_000, {"batch": 9}),
    ]:
        trail.append(weights(tab.keeper))
        tab.keeper.change(**change)
        await train(tab, steps)
    assert names(tab) == ["Compass brain with 11,000 steps", "Compass brain with 7,500 steps"]
    while trail:
        tab.keeper.undo()
        assert weights((await tab.settle()).keeper) == trail.pop()
        assert weights((await tab.browser.open(ArcadeState)).keeper) == weights(tab.keeper)
    assert names(tab) == [f"Compass brain with {steps:,} steps" for steps in (2000, 11_000, 7500)]


@awaited
async def test_a_rerun_through_the_very_same_brain_leaves_it_saved():
    tab = await arcade(200)
    tab.keeper.start_over()
    await train(await train(tab, 200), 200)
    assert names(tab) == ["Compass brain with 400 steps", "Compass brain with 200 steps"]


@awaited
async def test_a_reload_keeps_the_figures_and_the_chart():
    tab = await arcade(2400)
    assert first_screen.figures(tab.keeper).count('data-value=""') == 4
    tab.keeper.change(gamma=0.5)
    state = (await train(tab, 2700)).keeper
    again = (await tab.reload()).keeper
    assert 'data-value=""' not in first_screen.figures(state)
    assert first_screen.figures(again) == first_screen.figures(state)
    assert again.curves.flags == state.curves.flags == ((2400, "Discount γ: 0.5"),)
    np.testing.assert_array_equal(again.curves.practice, state.curves.practice)


@pytest.mark.parametrize(
    ("saved", "address", "revisit", "steps"),
    [
        ({"seed": 7}, "", False, 50),  # a new tab
        ({"seed": 7}, "&seed=7", False, 0),  # a seeded link in a new tab
        ({}, "&seed=0", False, 0),  # even with the default seed
        ({"seed": 7}, "&seed=7", True, 50),  # a killed tab that the browser restores
        ({"gamma": 0.5}, "&gamma=0.5", False, 50),  # a killed tab's address
        ({"gamma": 0.5}, "&gamma=0.6", False, 0),
    ],
)
@awaited
async def test_what_an_address_resumes(saved, address, revisit, steps):
    browser = (await arcade(50, **saved)).browser
    if address:
        await arcade(30, browser, seed=99)
    link = f"#arcade?senses=compass&learn_after=100{address}" if address else "#arcade"
    state = (await Tab(browser, ArcadeState).follow(link, revisit)).keeper
    assert state.report.steps == steps
    assert bool(first_screen.latest_brain(state)) == (not steps)


@awaited
async def test_a_deleted_brain_stays_deleted_without_a_complaint():
    tab = await arcade(50)
    tab.store.delete(tab.keeper.key)
    for each in (await tab.reload(), await tab.browser.open(ArcadeState)):
        assert (each.keeper.report.steps, each.notices, names(each)) == (0, [], [])


@pytest.mark.parametrize("kind", [BRAIN, PIN, PLACE])
@pytest.mark.parametrize("part", ["label", "content"])
@awaited
async def test_a_damaged_record_gives_a_notice_or_is_listed_and_the_station_works(kind, part):
    tab = await arcade(50)
    tab.keeper.pin(Pin("Mine", [0, 1], [2, 3]))
    (key,) = (thing.key for thing in (await tab.settle()).store.things(kind))
    label, content = tab.browser.records[key]
    tab.browser.records[key] = (label[:9], content) if part == "label" else (label, content[:9])
    tab = await tab.browser.open(ArcadeState)
    assert any("damaged" in notice for notice in tab.notices) if part == "content" else names(tab, DAMAGED)
    assert (await train(tab, 100)).keeper.report.steps == 100


@pytest.mark.parametrize(
    "chart", [{"flags": [[1, 2]]}, {"flags": 7}, {"practice": [[1e300, 0]]}, {"practice": [1]}]
)
@awaited
async def test_a_file_with_a_damaged_chart_is_refused(chart):
    brain = ArcadeRun().brain()
    with pytest.raises(InputError, match="chart is damaged"):
        (await arcade()).keeper.open_file("mine.npz", replace(brain, record=brain.record | chart).to_bytes())


@awaited
async def test_pins_of_one_name_both_stay_and_unpinning_is_undone():
    tab = await arcade()
    state = tab.keeper
    for score in (1, 2, 2):
        state.pin(Pin("Alike", [0], [score]))
    state = (await tab.reload()).keeper
    assert list(state.saved.pins.values()) == [Pin("Alike", [0], [1]), Pin("Alike (2)", [0], [2])]
    await control(first_screen.pins(state), "Alike (2)").action()
    assert len(state.saved.pins) == 1
    state.undo()
    state.pin(*(Pin(str(index), [], []) for index in range(MOST_PINS - 2)))
    with pytest.raises(InputError, match="unpin"):
        state.pin(Pin("another", [], []))
    state.undo()
    assert [pin.name for pin in state.saved.pins.values()] == ["Alike", "Alike (2)"]


def released(*tabs):
    browser = Browser()
    for each in RELEASED["records"]:
        if not tabs or each["tab"] in tabs:
            content = base64.b64decode(each["bytes"])
            browser.old[each["name"], each["tab"]] = OldRecord(content, each["time"] / 1000)
    return browser


@awaited
async def test_the_released_autosaves_open_whole():
    browser = released()
    old = [
        np.load(io.BytesIO(record.content)) for (name, _), record in browser.old.items() if name == "arcade"
    ]
    tab = await browser.open(ArcadeState)
    state, opened = tab.keeper, []
    assert (state.settings.seed, state.report.steps, browser.old, tab.notices) == (11, 2500, {}, [])
    assert [pin.name[:7] for pin in state.saved.pins.values()] == ["Seed: 7", "Seed: 3"]
    assert len(names(tab, DRAWING)) == 2
    originals = [(each, index) for each in old for index in (2, 1, 0) if f"brain{index}" in each]
    for thing, (entries, index) in zip(tab.store.things(BRAIN)[::-1], originals, strict=True):
        await state.open_saved(thing)
        await tab.settle()
        opened.append(
            {"seed": state.settings.seed, "steps": state.report.steps, "score": state.curves.result("score")}
        )
        assert (
            weights(state)
            == Brain.from_bytes(entries[f"brain{index}"].tobytes()).network.parameters.tobytes()
        )
        np.testing.assert_array_equal(state.curves.exams, entries[f"exams{index}"])
        np.testing.assert_array_equal(state.curves.practice, entries[f"practice{index}"])
    assert opened == RELEASED["shown"]


@awaited
async def test_a_released_tab_carries_on_with_its_drawn_maze_and_its_markers():
    tab = await released(RELEASED["records"][0]["tab"]).open(ArcadeState)
    state = tab.keeper
    assert state.settings.maze == "#######/#..G..#/#.#.#.#/#.#.#.#/#.#P..#/#######"
    assert state.drawing.draft == "#######/#.#G..#/#.#.#.#/#.#.#.#/#.#P..#/#######"
    assert state.curves.flags == ((2500, "Discount γ: 0.5"), (5000, "Your own maze"))
    assert numbers((await tab.browser.open(ArcadeState)).keeper) == numbers(state)
    assert (await train(tab, 7600)).keeper.report.steps == 7600


@awaited
async def test_a_damaged_released_autosave_is_kept_for_download_and_the_rest_open():
    browser = released()
    browser.old["arcade", "broken"] = OldRecord(b"PK\x03", 2e9)
    tab = await browser.open(ArcadeState)
    assert "damaged" in tab.notices[0]
    assert (len(names(tab, DAMAGED)), len(names(tab)), tab.keeper.report.steps) == (1, 4, 2500)
