import pytest

from app.keeping.tally import Tally
from fake_page import Browser, Tab, awaited, control, markup_of
from qengine.errors import InputError
from qworkshop.keeping.saved_list import saved_list
from qworkshop.keeping.store import DAMAGED, OldRecord


def names(store, kind="note"):
    return [thing.name for thing in store.things(kind)]


async def another_tab(browser):
    await (tab := Tab(browser, Tally)).store.refresh()
    return tab


@awaited
async def test_a_thing_is_stored_once_and_listing_reads_no_content():
    browser = Browser()
    for _ in range(15):
        store = (await another_tab(browser)).store
        store.put("note", "Same", b"words")
        await store.written()
    assert (len(browser.records), browser.reads, names(store)) == (1, [], ["Same"])


@awaited
async def test_nothing_is_pushed_out_and_equal_names_dont_collide():
    store = (await another_tab(browser := Browser())).store
    for count in range(200):
        store.put("note", "Same", bytes([count]))
    await store.written()
    assert len(names((await another_tab(browser)).store)) == 200


@awaited
async def test_a_list_keeps_its_order_however_storage_sorts_it():
    store = (await another_tab(browser := Browser())).store
    for name in "abc":
        store.put("note", name, name.encode(), when=1)
    await store.written()
    browser.records = dict(reversed(browser.records.items()))
    await store.refresh()
    assert names(store) == ["c", "b", "a"]


@awaited
async def test_a_draft_replaces_only_this_pages_own_unkept_draft():
    store = (await another_tab(browser := Browser())).store
    kept = store.put("note", "Two", b"2", replacing=store.put("note", "One", b"1"))
    store.keep(kept)
    third = store.put("note", "Three", b"3", replacing=kept)
    await store.written()
    other = (await another_tab(browser)).store
    other.put("note", "Four", b"4", replacing=third)
    await other.refresh()
    assert names(other) == ["Four", "Three", "Two"]


@awaited
async def test_full_storage_says_so_once_and_keeps_the_last_saved_draft():
    tab = await another_tab(browser := Browser())
    key = tab.store.put("note", "One", b"1")
    await tab.store.written()
    browser.full = True
    for content in (b"2", b"3"):
        key = tab.store.put("note", "Later", content, replacing=key)
    await tab.store.written()
    assert len(tab.notices) == 1 and await tab.store.read(key) == b"3"
    assert names((await another_tab(browser)).store) == ["One"]


@awaited
async def test_damage_is_named_and_the_thing_can_still_be_downloaded_and_deleted():
    tab = await another_tab(browser := Browser())
    key = tab.store.put("note", "Mine", b"words")
    await tab.store.written()
    browser.records |= {key: (browser.records[key][0], b"wards"), "note:x": ("{", b"lost")}
    await tab.store.refresh()
    with pytest.raises(InputError, match="“Mine” is damaged"):
        await tab.store.read(key)
    listed = saved_list(tab.keeper, ["note"], print, print)
    await control(listed, "Download Work that is damaged").action()
    await control(listed, "Delete Mine").action()
    await tab.store.written()
    assert tab.downloads[0][1] == b"lost" and list(browser.records) == ["note:x"]


@awaited
async def test_deleting_can_be_undone_and_a_name_stays_text():
    tab = await (browser := Browser()).open(Tally)
    key = tab.store.put("note", "<b>Mine", b"words")
    listed = saved_list(tab.keeper, ["note"], print, print)
    assert "&lt;b&gt;Mine" in markup_of(listed)
    await control(listed, "Delete").action()
    assert (names(tab.store), tab.keeper.undo_label) == ([], "deleting “<b>Mine”")
    tab.keeper.undo()
    await tab.store.written()
    assert browser.records[key][1] == b"words"


@pytest.mark.parametrize("full", [False, True])
@awaited
async def test_an_old_record_goes_only_once_its_things_are_stored(full):
    tab = await another_tab(browser := Browser())
    browser.full = full
    browser.old = {("notes", "a"): OldRecord(b"fine", 1), ("notes", "b"): OldRecord(b"\xff", 2)}
    await tab.store.migrate("notes", lambda old: tab.store.put("note", old.content.decode(), old.content))
    assert (names(tab.store), len(names(tab.store, DAMAGED))) == (["fine"], 1)
    assert (len(browser.old), len(browser.records)) == ((2, 0) if full else (0, 2))
