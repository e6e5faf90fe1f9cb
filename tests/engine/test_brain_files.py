import io
import json
import tracemalloc
import zipfile
from collections import Counter
from pathlib import Path
from random import Random

import numpy as np
import pytest

from qengine.errors import InputError
from qengine.network.architecture import Architecture
from qengine.network.brain import Brain
from qengine.network.network import Network
from qengine.training.arcade.brains import settings_of
from qengine.training.arcade.run import ArcadeRun
from qengine.training.arcade.settings import ArcadeSettings
from qengine.worlds.maze.rules import opening, play

FORMAT_1 = Path(__file__).parents[1] / "cases/brain_format_1.npz"
"""Never regenerate this file or its two siblings: they stand for the brains that people have saved."""
GOOD = FORMAT_1.read_bytes()


def entries():
    return dict(np.load(io.BytesIO(GOOD)))


def packed(**arrays):
    np.savez(file := io.BytesIO(), **arrays)
    return file.getvalue()


def with_arrays(**changes):
    return packed(**{name: array for name, array in (entries() | changes).items() if array is not None})


def with_about(section=None, **changes):
    about = json.loads(entries()["about"].item())
    (about[section] if section else about).update(changes)
    return with_arrays(about=json.dumps(about))


def zipped(name, data):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return file.getvalue()


def declaring(shape):
    header = {"descr": "<f4", "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file := io.BytesIO(), header)
    return zipped("layer1_weights.npy", file.getvalue())


def open_in_the_arcade(data):
    return ArcadeRun.resume(Brain.from_bytes(data, "arcade"))


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"senses": "compass", "design": "state-move", "dueling": False, "maze": "P..G/...."},
        {"senses": "screen", "frames": 2, "dueling": True, "noisy": True, "hidden": "5-3"},
    ],
    ids=str,
)
def test_round_trip(changes, tmp_path):
    settings = ArcadeSettings.of(**changes)
    brain = settings.new_brain()
    brain.save(tmp_path / "brain")
    again = Brain.load(tmp_path / "brain")
    assert [path.name for path in tmp_path.iterdir()] == ["brain"]
    assert settings_of(again) == settings
    np.testing.assert_array_equal(again.network.parameters, brain.network.parameters)


def test_a_format_1_file_opens_and_plain_numpy_gets_the_same_values():
    run, arrays = open_in_the_arcade(GOOD), np.load(FORMAT_1)
    assert json.loads(arrays["about"].item())["version"] == 1
    assert (run.steps, run.settings.gamma, run.settings.hidden) == (2500, 0.8, "3")
    position = opening(run.settings.layout)
    hidden = np.maximum(
        run.settings.eyes([position])[0] @ arrays["layer1_weights"] + arrays["layer1_biases"], 0
    )
    assert run.values(position) == pytest.approx(hidden @ arrays["layer2_weights"] + arrays["layer2_biases"])
    assert run.values(position) == pytest.approx([-0.5292, -0.0302, 0.0813, 0.1401], abs=1e-4)
    run.advance(50)


@pytest.mark.parametrize(
    ("senses", "values"),
    [
        ("board", [-1.02425, -1.1683, -1.26834, -0.90638]),
        ("screen", [-0.21587, -0.18482, -0.11166, -0.06949]),
    ],
)
def test_format_1_files_with_the_other_senses_and_layers_still_mean_the_same(senses, values):
    run = open_in_the_arcade(FORMAT_1.with_stem(f"brain_format_1_{senses}").read_bytes())
    maze = run.settings.layout
    assert run.values(play(maze, opening(maze), 2).after) == pytest.approx(values, abs=1e-4)


def test_a_file_that_numpy_saved_again_still_opens():
    edited = with_arrays(layer1_weights=np.asfortranarray(entries()["layer1_weights"], np.float64))
    expected = Brain.from_bytes(GOOD).network.parameters
    np.testing.assert_array_equal(Brain.from_bytes(edited).network.parameters, expected)


def weightless(dtype):
    """A few bytes that declare a million by a million weights, and a network to match."""
    network = {"inputs": 10**6 - 1, "moves": 1, "hidden": [10**6]}
    about = json.loads(entries()["about"].item()) | {"architecture": network}
    file, header = io.BytesIO(packed(about=json.dumps(about))), io.BytesIO()
    shape = (10**12 + 10**6 + 1,)
    np.lib.format.write_array_header_1_0(header, {"descr": dtype, "fortran_order": False, "shape": shape})
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("layer1_weights.npy", header.getvalue())
    return file.getvalue()


BAD_FILES = {
    "a type with no width": (lambda: weightless("|V0"), "too big"),
    "text with no width": (lambda: weightless("<U0"), "too big"),
    "empty": (lambda: b"", "is empty"),
    "truncated": (lambda: GOOD[: len(GOOD) // 2], "cut short"),
    "a picture": (lambda: b"\x89PNG\r\n" + bytes(99), "not a Q Workshop brain"),
    "a document": (lambda: zipped("word/document.xml", b"<p/>"), "not a Q Workshop brain"),
    "other arrays": (lambda: packed(x=np.zeros(3)), "not a Q Workshop brain"),
    "another game": (lambda: with_about(game="four-ghosts"), "plays “four-ghosts”"),
    "newer": (lambda: with_about(version=2, architecture=None), "newer Q Workshop"),
    "NaN weights": (lambda: with_arrays(layer1_biases=np.full(3, np.nan)), "undefined, infinite"),
    "vast weights": (lambda: with_arrays(layer1_biases=np.full(3, 1e300)), "absurdly large"),
    "NaN in the record": (lambda: with_about("record", steps=np.nan), "undefined, infinite"),
    "pickles": (lambda: with_arrays(layer1_biases=np.array([{}, {}, {}])), "pickled"),
    "text for weights": (lambda: with_arrays(layer1_biases=np.array(list("abc"))), "don't fit"),
    "a missing layer": (lambda: with_arrays(layer2_biases=None), "don't fit"),
    "turned weights": (lambda: with_arrays(layer2_weights=np.zeros((4, 3))), "don't fit"),
    "other senses": (lambda: with_about(senses="board"), "don't fit"),
    "a wild setting": (lambda: with_about("settings", gamma="7"), "gamma must be"),
    "an unknown setting": (lambda: with_about("settings", cls="7"), "no setting named"),
    "a broken record": (lambda: with_about("record", exams=[[1, 2]]), "record is damaged"),
    "a huge array": (lambda: declaring((10**6, 10**6)), "too big"),
    "a huge network": (lambda: with_about("architecture", hidden=[10**5, 10**5]), "don't fit"),
    "countless layers": (lambda: with_about("architecture", hidden=[1] * 50_000), "don't fit"),
    "huge when unpacked": (lambda: zipped("about.npy", bytes(65_000_000)), "too big"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_gets_its_own_message_before_much_is_unpacked(name):
    make, message = BAD_FILES[name]
    data = make()
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=message):
            open_in_the_arcade(data)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_a_brain_for_another_maze_is_refused():
    with pytest.raises(InputError, match="another maze"):
        ArcadeSettings().check_fits(ArcadeSettings.of(maze="loops").new_brain())


def test_a_failed_save_leaves_the_old_file(tmp_path):
    (path := tmp_path / "brain.npz").write_bytes(GOOD)
    with pytest.raises(ValueError, match="JSON"):
        Brain("arcade", "board", Network(Architecture(2, 2)), record={"loss": np.nan}).save(path)
    assert path.read_bytes() == GOOD


def test_damaged_bytes_are_refused_or_change_nothing():
    luck, expected, refused = Random(0), Brain.from_bytes(GOOD), 0
    for _ in range(600):
        data = bytearray(GOOD)
        place = luck.randrange(len(data))
        data[place : place + luck.choice([1, 1, 1, 9, 9999])] = luck.randbytes(1)
        try:
            brain = Brain.from_bytes(bytes(data))
        except InputError:
            refused += 1
        else:
            assert (brain.settings, brain.record) == (expected.settings, expected.record)
            np.testing.assert_array_equal(brain.network.parameters, expected.network.parameters)
    assert refused > 400


@pytest.mark.filterwarnings("error")
@pytest.mark.slow
def test_any_description_is_refused_or_gives_a_brain_that_trains():
    about, luck, outcomes = json.loads(entries()["about"].item()), Random(0), Counter()
    odd = [None, True, -1, 0, 1, 2.5, 10**400, 1e308, "", "<b>\n", "1", [], [0], [[3]], [3, 3], {}, {"a": 1}]
    for section in (None, "architecture", "settings", "record"):
        for name in about[section] if section else about:
            for value in luck.sample(odd, 3) if section == "settings" else odd:
                try:
                    run = open_in_the_arcade(with_about(section, **{name: value}))
                except InputError as error:
                    assert "\n" not in str(error) and len(str(error)) < 200
                    outcomes["refused"] += 1
                else:
                    run.advance(10)
                    assert Brain.from_bytes(run.brain().to_bytes()).record["steps"] == run.steps
                    outcomes["opened"] += 1
    assert min(outcomes["opened"], outcomes["refused"]) > 20
