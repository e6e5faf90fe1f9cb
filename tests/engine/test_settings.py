import random
from dataclasses import dataclass

import pytest

from qengine.errors import InputError
from qengine.learners.dqn_settings import DQNSettings
from qengine.settings import Settings, choice, number, switch, text, whole
from qengine.typed import parse_number


@dataclass(frozen=True)
class Example(Settings):
    gamma: float = number(0.9, 0, 1, label="Discount", help="")
    memory: int = whole(1000, 1, 50_000, label="Memory", help="")
    double: bool = switch(True, label="Double", help="")
    senses: str = choice("board", {"board": "Board", "compass": "Compass"}, label="Senses", help="")
    name: str = text("", longest=10, label="Name", help="")

    @classmethod
    def preset(cls, given):
        return {"gamma": 0.8} if given.get("senses") == "compass" else {}


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *[("1,5", 1.5), ("−0.9", -0.9), (" +2 ", 2), ("1e-3", 0.001), (".5", 0.5), ("1.250", 1.25)],
        *[("0,125", 0.125), ("1234,567", 1234.567), ("2/3", 2 / 3), ("−1 / 4", -0.25)],
        *[("1,234.5", 1234.5), ("1.234,5", 1234.5), ("−1,000,000", -1e6), ("20\u202f000", 20_000)],
    ],
)
def test_numbers_are_read_as_people_type_them(typed, value):
    assert parse_number(typed) == value


@pytest.mark.parametrize("typed", ["", "nan", "inf", "1e999", "1,2,3", "two", "1/0", "1/2/3", "1 2", "1 1/2"])
def test_other_text_is_not_a_number(typed):
    with pytest.raises(InputError, match="not a number"):
        parse_number(typed)


@pytest.mark.parametrize(
    ("name", "typed", "meanings"),
    [("gamma", "1,000", "1000 or 1"), ("gamma", "−2,500", "-2500 or -2.5"), ("memory", "1.000", "1000 or 1")],
)
def test_a_number_with_two_readings_is_refused_with_both(name, typed, meanings):
    with pytest.raises(InputError, match=f"could mean {meanings},"):
        Example.of(**{name: typed})


def test_values_arrive_in_their_proper_types():
    settings = Example.of(gamma="0,5", memory="20,000", double="OFF", senses=" Compass")
    assert settings == Example(0.5, 20_000, False, "compass")
    assert type(Example.of(memory="2e3").memory) is int


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("gamma", 1.5, "gamma must be a number from 0 to 1, not “1.5”"),
        ("gamma", float("nan"), "gamma must be a number"),
        ("memory", "1.5", "memory must be a whole number"),
        ("memory", "9" * 5000, "memory must be a whole number from 1 to 50000, not “9{30}…”"),
        ("double", "maybe", "double must be on or off"),
        ("senses", "smell", "senses must be one of board, compass"),
        ("name", "x" * 11, "at most 10 characters"),
        ("colour", "red", "no setting named “colour”"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_the_setting_and_its_range(name, value, message):
    with pytest.raises(InputError, match=message):
        Example.of(**{name: value})


def test_a_preset_brings_defaults_but_yields_to_given_values():
    assert Example.of(senses="compass").gamma == 0.8
    assert Example.of(senses="compass", gamma=0.9).gamma == 0.9
    assert Example().changed(senses="compass").gamma == 0.8
    assert Example.of(senses="compass", gamma=0.3).changed(senses="compass").gamma == 0.3


def test_reading_keeps_what_is_valid_and_names_the_rest():
    settings, problems = Example.read({"gamma": "7", "memory": "5", "colour": "red"})
    assert settings == Example(memory=5)
    assert [problem[:21] for problem in problems] == ["Discount (gamma) must", "there is no setting n"]


def test_written_settings_read_back_exactly():
    rng = random.Random(0)
    for _ in range(200):
        settings = Example(
            rng.choice([0.8, 0.9, rng.random()]),
            rng.randint(1, 50_000),
            rng.random() < 0.5,
            rng.choice(["board", "compass"]),
        )
        assert Example.read(settings.write()) == Example.read(settings.write_briefly()) == (settings, [])


def test_layer_sizes_may_be_given_as_python_numbers():
    assert [DQNSettings.of(hidden=sizes).hidden for sizes in (50, (64,), [64, 32])] == ["50", "64", "64-32"]
