import random

import pytest

from qworkshop.links import LONGEST, Link, read_link, write_lasting_link, write_link

STATIONS = ["bench", "tank"]


def read(fragment):
    return read_link(fragment, STATIONS)


@pytest.mark.parametrize(
    "fragment",
    [
        "#tank?gamma=0.5&seed=7",
        "#Tank?GAMMA=0.5&seed=7&",
        "#tank?gamma=0.5&amp;seed=7",
        "#tank?v=1&gamma=0%2E5&seed=7",
    ],
)
def test_a_link_reads_the_same_however_it_was_typed(fragment):
    assert read(fragment) == Link("tank", {"gamma": "0.5", "seed": "7"})


def test_no_fragment_opens_the_first_station():
    assert read("") == read("#") == Link("bench")


def test_format_1_as_it_was_first_written():
    assert read("#tank?v=1&of=2&gamma=0.5&world=S.%23/..G&end") == Link(
        "tank", {"gamma": "0.5", "world": "S.#/..G"}
    )


def test_problems_are_named():
    assert read("#pond?gamma=1") == Link("bench", problems=["there is no station named “pond”"])
    newer = read("#tank?v=2&gamma=0.5")
    assert newer.texts == {"gamma": "0.5"}
    assert "format is “2”" in newer.problems[0]
    enormous = read("#tank?gamma=0.5&world=" + "." * 10 * LONGEST)
    assert enormous.texts == {"gamma": "0.5"}
    assert "left out" in enormous.problems[0]


def test_settings_with_no_station_are_still_the_benchs():
    opened = {link: read_link(link, ["start", "bench"]).station for link in ("", "#", "#?", "#?gamma=0.5")}
    assert opened == {"": "start", "#": "start", "#?": "start", "#?gamma=0.5": "bench"}


def test_embedding_is_not_a_setting():
    assert read(write_link("tank", {"seed": "1"}, embed=True)) == Link("tank", {"seed": "1"}, embed=True)


def test_any_text_survives_the_trip():
    rng = random.Random(1)
    for _ in range(300):
        texts = {f"name{n}": "".join(rng.choices("a1 &=#?%+/,\n−<>;", k=rng.randrange(8))) for n in range(3)}
        assert (
            read(write_lasting_link("tank", texts)) == read(write_link("tank", texts)) == Link("tank", texts)
        )


def test_a_link_cut_anywhere_says_so_and_never_gives_a_wrong_value():
    texts = {"gamma": "0.95", "world": "S.#/..G", "seed": "1234"}
    whole = write_lasting_link("tank", texts)
    for end in range(whole.index("of") + 2, len(whole)):
        link = read(whole[:end])
        assert link.texts.items() <= texts.items()
        assert "cut short" in link.problems[0]


def test_damage_never_raises():
    rng = random.Random(2)
    whole = write_lasting_link("tank", {"gamma": "0.95", "world": "S.#/..G"})
    for _ in range(1000):
        letters = [rng.choice("&=%?#\0é") if rng.random() < 0.1 else letter for letter in whole]
        assert read("".join(letters)).station in STATIONS
