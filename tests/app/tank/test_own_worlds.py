"""Painting a world, and keeping it."""

import pytest

from qengine.errors import InputError
from qworkshop.stations.tank.model.own_worlds import MOST_KEPT, OwnWorlds
from qworkshop.stations.tank.model.tools import Tools
from qworkshop.stations.tank.settings import TankPageSettings


def test_painting_toggles_and_keeps_the_last_start():
    tools, layout = Tools(), TankPageSettings(world="S.G").layout
    tools.act("tool", "wall")
    assert tools.paint(tools.paint(layout, 1, dragging=False), 1, dragging=False) == layout
    with pytest.raises(InputError, match="only start"):
        tools.paint(layout, 0, dragging=False)


@pytest.mark.parametrize(
    ("world", "squares", "painted"),
    [
        ("......S", [0, 2, 5], "######S"),
        ("..S....", [5, 0], "##S###."),
        ("..../..../..../S...", [0, 15], "#.../.#../..#./S..#"),
        ("#####S", [0, 3], "....#S"),
    ],
)
def test_a_fast_drag_paints_every_square_on_its_way(world, squares, painted):
    tools, layout = Tools(), TankPageSettings(world=world).layout
    tools.chosen = "wall"
    for index, square in enumerate(squares):
        layout = tools.paint(layout, square, dragging=index > 0)
    assert layout == TankPageSettings(world=painted).layout


def test_an_edit_replaces_only_the_draft_that_it_was_made_on():
    own, old = OwnWorlds(), "S..G"
    own.keep(TankPageSettings(world=old, slip=0.5), 0)
    for time, new in enumerate(["S#.G", "S..G", "S.#G", "S##G"], 1):  # The second edit undoes the first.
        own.keep(TankPageSettings(world=new), time, edited_from=old)
        old = new
    own.keep(TankPageSettings(world="cliff"), 9)
    assert (own.worlds, own.latest) == (["S##G", "S..G"], "")


def test_the_worlds_of_every_tab_are_kept_and_this_tabs_opens():
    ours, theirs, reloaded = OwnWorlds(), OwnWorlds(), OwnWorlds()
    ours.keep(TankPageSettings(world="S.G", slip=0.5), 1)
    theirs.keep(TankPageSettings(world="S.H"), 2)
    for tab in (ours, theirs):
        reloaded.take_in(tab.to_bytes())
    assert reloaded.worlds == ["S.H", "S.G"]
    assert reloaded.opened(reloaded.latest, TankPageSettings()) == TankPageSettings(world="S.G", slip=0.5)
    for time in range(3, MOST_KEPT + 2):
        reloaded.keep(TankPageSettings(world=f"S,{time}"), time)
    assert (len(reloaded.worlds), reloaded.worlds[-1]) == (MOST_KEPT, "S.H")


@pytest.mark.parametrize(
    "saved",
    [b"", b"[]", b'{"format": 2}', b'{"format": 1, "latest": "", "worlds": [[1, {"world": "?"}]]}'],
)
def test_a_damaged_autosave_is_explained(saved):
    with pytest.raises(InputError, match="saved worlds"):
        OwnWorlds().take_in(saved)
