"""A world's text is read as its author meant, or the cause is named."""

import contextlib

import numpy as np
import pytest

from qengine.errors import InputError
from qengine.training.tank.settings import TankSettings
from qengine.worlds.grid.layout import Extra, Layout
from qengine.worlds.grid.text import read_layout, read_world, write_layout

LAKE = ["FFFH", "SFFF", "FHFH", "HFFG"]
AS_BYTES = np.asarray(LAKE, dtype="c")  # As FrozenLake keeps its `desc`.


@pytest.mark.parametrize(
    "text",
    [
        "S,,\n#,H,G",
        "S\t\t\n#\tH\tG\n",
        "| S |   |   |\n| # | H | G |",
        "\ufeffs_f\r\n\r\n#hg\r\n",
        "S,.,.,,\n#,H,G,,\n,,,,",
        "My world;;\nS;.;.\n#;H;G",
        "\tS\t.\t.\n\t#\tH\tG",
        "S  . .\n # H G",
        '"S",".","."\n"#","H","G"',
        '["SFF", "#HG"]',
        '[\n  "SFF",\n  "#HG",\n]',
        "[['S', '_', '_'], ['#', 'H', 'G']]",
        "S../#HG",
        "```csv\nsep=;\nS;.;.\n#;H;G\n```",
    ],
)
def test_a_world_reads_the_same_however_it_was_saved(text):
    assert read_world(text)[0] == read_layout(text) == Layout(tuple("S..#HG"), 3)


@pytest.mark.parametrize("text", ["S;−0,5;2", 'S,"-0,5",+2', "S -.5 2e0"])
def test_numbers_are_end_squares(text):
    assert read_layout(text).cells == ("S", -0.5, 2)


@pytest.mark.parametrize(
    "text",
    [
        "S,A+10,^^\nA',.-0.5,G",
        "s  a+10  ^2\na’  _−.5  g",
        "My lab’s world;;\r\nS;A +10;↑↑\r\nA′;F -0,5;G\r\n",
        '"S","A+10","^2"\n"A\'",".-0.5","G"',
        str([["S", "A+10", "^^"], ["A'", ".-0.5", "G"]]),
        "| S | A+10 | ^2 |\n| A' | .-1/2 | G |",
        "S A+10 .\nA' .-0.5 G\nwind 0 0 2\n",
        "WIND = [0, 0, 2]\r\nS A+10 .\r\nA' .-0.5 G",
        "S,A+10,,\nA',.-0.5,G,\nWind:,0,0,2".replace(",\n", "\n"),
        "S,A+10,./A',.-0.5,G/wind 002",
        "wind 0,0,2/S,A+10,./A',.-0.5,G",
    ],
)
def test_jumps_wind_and_rewards_read_the_same_however_they_are_typed(text):
    extras = {1: Extra(10, letter="A"), 2: Extra(wind="^^"), 3: Extra(letter="A′"), 4: Extra(-0.5)}
    assert read_world(text)[0] == read_layout(text) == Layout(tuple("S....G"), 3, extras)


@pytest.mark.parametrize("text", ["ABD^v\nSA'B'D'<", "abd^v/sa'b'd'<", '["ABD^v", "SA\'B\'D\'<"]'])
def test_jumps_and_wind_may_be_run_together(text):
    layout, notes = read_world(text)
    assert (write_layout(layout, "/"), notes) == ("A,B,D,^1,v1/S,A',B',D',<1", [])


def test_a_plus_that_an_address_turned_into_a_space_is_still_a_plus():
    assert read_layout("S A',A 10,. 5") == read_layout("S+A',A+10,.+5")


def test_worlds_with_extras_survive_being_written_painted_and_resized():
    rng = np.random.default_rng(0)
    kinds = {"pays": [0.0, -0.0, 5.0, -1e-7], "wind": ["^", "vv", "<<<", ""], "letter": ["A", "B", "M"]}
    for _ in range(300):
        rows, columns = rng.integers(1, 4, 2).tolist()
        cells = [["S", "S", ".", "#", 0.0, 2.0][i] for i in rng.integers(6, size=rows * columns - 1)]
        layout = Layout((*cells, "S"), columns)
        for part in rng.choice(list(kinds), 3).tolist():
            (first, last), value = (
                rng.integers(rows * columns, size=2).tolist(),
                rng.choice(kinds[part]).item(),
            )
            taken = any(extra.letter == value for extra in layout.extras.values())
            landing = {last: {"letter": f"{value}′"}} if part == "letter" and not taken else {}
            layout = layout.furnished(landing | {first: {part: value}})
        for each in (layout, layout.resized(2, 2), layout.resized(4, 4).painted(15, "S").painted(0, "#")):
            for text in (write_layout(each), write_layout(each, "/")):
                assert read_world(text)[0] == read_layout(text) == each


def test_rewards_that_look_like_column_numbers_survive_being_written():
    layout = read_layout("1.0,2,3\nS,.,.")
    assert read_layout(write_layout(layout)) == layout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n,,\n", "empty"),
        ("..G", "no start"),
        ("S..\n..", "row 2, column 3"),
        ("S..\n.X.", "row 2, column 2"),
        ("XYX\nS.G", "row 1, column 1"),
        ("S,,G\n.,.,.", "row 1, column 2"),
        ("S.5", "row 1, column 3"),
        ("S,nan", "row 1, column 2"),
        ("S,1e99", "row 1, column 2"),
        ("S;1,000", "could mean 1000 or 1"),
        ("S,.,1,000", "row 1, column 4"),
        ("S,0,about 0,1\n0,#,0,-1", "row 1, column 3"),
        ("FFXZF\nSFFG", "row 1, column 3"),
        ("ffxzf\nsffg", "row 1, column 3"),
        ("FXZ\nSFFG", "row 1, column 2"),
        ("S..G start\nS...", "row 1, column 1"),
        (".,wall,.,goal,.\nS,.,.,G", "row 1, column 2"),
        ('["SFF", FXG]', "row 2, column 2"),
        ('{"2x2": ["SF", "FG"],\n "3x1": ["SFG"]}', "more than one map"),
        (",0,1,2\n0,S,,G", "column numbers"),
        ("0,1,2\nS,.,G", "column numbers"),
        ("S.A\n...", "row 1, column 3: A would be a jump, but no square is marked A′"),
        ("S.E", "G \\(cherry\\)"),
        ("S.A'", "no square is marked A"),
        ("SAA'A'", "only one place"),
        ("S,A^,A'", "row 1, column 2.*no wind"),
        ("S,G^", "only an open square"),
        ("S,G+5", "only an open square"),
        ("S,^4", "3 squares at most"),
        ("S,^v", "not a cell"),
        ("S,. 5,G", "row 1, column 2"),
        ("S;.+1,000", "could mean 1000 or 1"),
        ("S.^2.G", "a number needs commas"),
        ("S..G\n0 1 2 0", "begin it with the word wind"),
        ("S.G\nwind 0 1", "each of the 3 columns"),
        ("S.G\nwind 0 0.5 1", "a digit for each"),
        ("S.G\nwind 0 7 1", "3 squares at most"),
        ("S" * 31, "30"),
        ("S\n" * 31, "30"),
        ("S" * 10**6, "characters"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_world_is_explained(text, message):
    with pytest.raises(InputError, match=message):
        read_world(text)


@pytest.mark.parametrize(
    "text",
    [
        'lake = ["FFFH",\n        "SFFF",\n        "FHFH",\n        "HFFG"]',
        'lake = ["FFFH",\n"SFFF",\n"FHFH",\n"HFFG"',
        'lake = ("FFFH",\n"SFFF",\n"FHFH",\n"HFFG")',
        'lake = [\n  "FFFH",  # the top\n  "SFFF",\n  "FHFH",\n  "HFFG",\n]',
        f"desc={LAKE}",
        f"```python\ndesc={LAKE}\n```",
        f'"4x4": {LAKE},',
        "[“FFFH”, “SFFF”, “FHFH”, “HFFG”]",
        str(AS_BYTES),
        str(AS_BYTES.tolist()),
        np.array2string(AS_BYTES, max_line_width=14),
    ],
)
def test_gymnasiums_maps_paste_as_they_are(text):
    assert read_world(text) == (Layout(tuple("...HS....H.HH..G"), 4), [])


@pytest.mark.parametrize(
    ("text", "meant", "note"),
    [
        (f"gym.make('FrozenLake-v1', desc={LAKE}, is_slippery=True)", "...H/S.../.H.H/H..G", "only the list"),
        (repr(AS_BYTES), "...H/S.../.H.H/H..G", "only the list"),
        ("Cliff\nS..G", "S..G", "“Cliff” was taken for a title"),
        ("Wind 2\n-1,S,.,G", "-1,S,.,G", "title"),
        ("## My own small world\nS..G", "S..G", "title"),
        (",,,\nS,H,H,G", "..../SHHG", "open squares, which makes the world 4 wide and 2 high"),
        ("S;;\n;;0,5", "S,.,./.,.,0.5", "open squares"),
        (",,,\nS,.,H,G", "S.HG", "left out, which makes the world 4 wide and 1 high"),
        ("S,0,0,1", "S,.,.,1", "0 was read as an open square"),
        ("S,0.0\n0.0,+0", "S,./.,0", "0 was read as an open square"),
        ("[['S', 0, 0], [0, -1, 1]]", "S,.,./.,-1,1", "0 was read as an open square"),
        ("S,.,0,1", "S,.,0,1", "0 was read as an end square"),
        ("0,S,S,1", "0,S,S,1", "0 was read as an end square"),
        ("S,0,0,0/0,^,0,.+1", "S,.,.,./.,^1,.,.+1", "0 was read as an open square"),
        ("S-1", "S-1", "read as one square"),
        ("S,-1,-1,10", "S,-1,-1,10", "every number ends the game"),
    ],
)
def test_nothing_is_dropped_or_interpreted_without_a_word(text, meant, note):
    layout, (said,) = read_world(text)
    assert write_layout(layout, "/") == meant
    assert note in said


def test_a_bare_row_of_wind_stays_end_squares_and_says_so():
    layout, notes = read_world("S . . G\n0 1 2 0")
    assert layout.cells[4:] == (0, 1, 2, 0)
    assert "begin it with the word wind" in notes[0]


def test_blanks_around_a_sheet_of_zeros_are_its_margin():
    assert write_layout(read_world(",,,,\n,S,0,1,")[0]) == "S,.,1"


def test_a_zero_in_a_link_or_in_saved_work_stays_an_end_square():
    assert TankSettings.of(world="S,0,0,1").layout.cells == ("S", 0, 0, 1)


def test_worlds_survive_being_written_and_noise_never_crashes_the_reader():
    rng = np.random.default_rng(0)
    for trial in range(600):
        kinds = ["S", 0.0, 0.0, 1.0, 2.0, -2.5, 1e-7, "#", "G", "H", "C", "."][: trial % 12 + 1]
        rows, columns = rng.integers(1, 5, 2).tolist()
        cells = [kinds[i] for i in rng.integers(len(kinds), size=rows * columns - 1)]
        layout = Layout((*cells, "S"), columns)
        for text in (write_layout(layout), write_layout(layout, "/")):
            assert read_world(text)[0] == read_layout(text) == layout
    for _ in range(3000):
        with contextlib.suppress(InputError):
            layout, _ = read_world(
                "".join(rng.choice(list("SS.G#10-,;|\t \n\r\"[]/=eßA'^v+"), rng.integers(12)))
            )
            assert read_world(write_layout(layout))[0] == layout
