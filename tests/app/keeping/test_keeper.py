import itertools

import pytest

from app.keeping.tally import CopiedTally, SlowTally, Tally
from fake_page import Browser, Tab, awaited, check_keeper
from qengine.errors import InputError
from qworkshop.links import read_link


def add(tally, rng):
    tally.press("add", rng.choice([1, 1, 3, 10]))


def halve(tally, rng):
    tally.press("halve")


def turn(tally, rng):
    tally.change(
        **rng.choice([{"rate": rng.randint(-2, 12)}, {"base": rng.randint(0, 1)}, {"pace": "quick"}])
    )


def card(tally, rng):
    tally.try_out("down")


async def link(tally, rng):
    await tally.host.follow(f"#tally?rate=2&log=add*{rng.randint(1, 5)}*3", revisit=rng.random() < 0.5)


@pytest.mark.parametrize("kind", [Tally, CopiedTally])
@awaited
async def test_links_reloads_and_undo_hold_after_any_run_of_actions(kind):
    actions = [add, add, add, halve, halve, turn, turn, turn, card, link]
    for seed in range(20):
        await check_keeper(kind, actions, lambda tally: (tally.total, tally.settings), seed, length=20)


@awaited
async def test_a_log_too_long_for_a_link_is_named_and_survives_a_reload():
    tab = await Browser().open(Tally)
    for _ in range(9):
        tab.keeper.press("add")
        tab.keeper.press("halve")
    assert (await tab.keeper.copy_link())[1] == ["The sums won’t travel."]
    assert (await tab.reload()).keeper.total == 1 - 2**-9


@awaited
async def test_a_drag_is_one_step_and_one_that_ends_where_it_began_is_none():
    tally = (await Browser().open(Tally)).keeper
    for rate in (2, 3, 4):
        tally.change(rate=rate)
    assert (tally.undo_count, tally.undo_label) == (1, "the change to “Rate”")
    tally.change(rate=1)
    tally.change(bold=True)
    assert tally.undo_count == 0


@awaited
async def test_undo_leaves_alone_how_things_are_shown():
    tally = (await Browser().open(Tally)).keeper
    tally.change(rate=2)
    tally.change(bold=True)
    tally.undo()
    assert (tally.settings.rate, tally.settings.bold) == (1, True)


@awaited
async def test_a_refused_value_changes_nothing():
    tally = (await Browser().open(Tally)).keeper
    with pytest.raises(InputError):
        tally.change(rate=99)
    assert (tally.settings.rate, tally.undo_count) == (1, 0)


@awaited
async def test_defaults_that_a_choice_brings_are_announced_and_yield_to_the_visitors_own():
    tab = await Browser().open(Tally)
    tab.keeper.change(pace="quick")
    assert (tab.keeper.settings.rate, tab.notices) == (5, ["“Pace” brought its own settings: Rate 5."])
    tab.keeper.change(rate=7)
    tab.keeper.change(pace="slow")
    assert (tab.keeper.settings.rate, tab.notices[1:]) == (7, ["Your choice stays: Rate 7."])


@awaited
async def test_a_press_joins_the_link_before_it_is_done_and_waits_its_turn():
    tab = await Browser().open(SlowTally)
    tab.keeper.press("add", 4)
    tab.keeper.change(rate=3)
    tab.keeper.press("add")
    assert tab.keeper.replaying and tab.address.endswith("log=add%2A4%2A1~add%2A1%2A3")
    assert (await tab.settle()).keeper.total == 7


@awaited
async def test_stopping_a_replay_keeps_the_links_last_settings():
    tab = Tab(Browser(), SlowTally)
    await tab.keeper.arrive(read_link("#tally?rate=3&log=add*5*1~add*1*2", ["tally"]))
    tab.keeper.stop()
    tab.keeper.press("add")
    assert (tab.keeper.total, tab.keeper.write_log()) == (4, "add*1*1~add*1*3")


@awaited
async def test_open_ended_work_stops_at_a_refusal_with_a_true_log():
    tab = await Browser().open(Tally, "#tally?rate=9")
    tab.keeper.keep_doing(itertools.repeat("add"))
    await tab.until(lambda: not tab.keeper.running)
    assert (tab.keeper.total, tab.keeper.write_log(), tab.notices) == (999, "add*111*9", ["too much"])


@pytest.mark.parametrize("autosave", ["{", "[]", '{"format": 9}', '{"format": 1, "address": {"rate": "x"}}'])
@awaited
async def test_a_damaged_autosave_gets_a_notice_and_the_station_opens(autosave):
    tab = await Tab(Browser(), Tally).follow("#tally", True, autosave)
    assert tab.keeper.total == 0 and "could not be brought back" in tab.notices[0]
