"""Settings declared once. Widgets, links, `--set`, validation and the docs' tables all read the declaration.

@dataclass(frozen=True)
class MySettings(Settings):
    gamma: float = number(0.9, 0, 1, step=0.01, label="Discount γ", help="How much the future counts.")
"""

import dataclasses
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from numbers import Real
from typing import Any, Self

from qengine.errors import InputError
from qengine.typed import AmbiguousNumberError, parse_number, quoted

LARGEST_SEED = 2**31 - 1


class SettingError(InputError):
    """A value that a setting can't take. Programs and `--set` know it by name, and the page by its label."""

    def __init__(self, name: str, label: str, complaint: str) -> None:
        super().__init__(name, label, complaint)
        self.name, self.label, self.complaint = name, label, complaint

    def about(self, subject: str) -> str:
        return f"{subject}{' ' if self.complaint.startswith('must') else ': '}{self.complaint}"

    def __str__(self) -> str:
        return self.about(self.name)


@dataclass(frozen=True, kw_only=True)
class Kind:
    """What one setting may hold, and how it is described."""

    default: Any
    label: str
    help: str

    def accept(self, value: Any) -> Any:
        """The value in its proper type, whether given as that or as text. Raises InputError."""
        raise NotImplementedError

    def take(self, value: Any, name: str = "") -> Any:
        """Like `accept`, but a refusal says which setting it is about."""
        try:
            return self.accept(value)
        except InputError as error:
            raise SettingError(name or self.label, self.label, str(error)) from None

    def write(self, value: Any) -> str:
        """Text that `accept` turns back into exactly this value."""
        return str(value)

    def say(self, value: Any) -> str:
        """The value as the page shows it."""
        return self.write(value)

    @property
    def allowed(self) -> str:
        """The range in words."""
        raise NotImplementedError

    def refuse(self, value: Any) -> InputError:
        return InputError(f"must be {self.allowed}, not {quoted(value)}")


@dataclass(frozen=True, kw_only=True)
class Number(Kind):
    low: float
    high: float
    step: float = 1
    log: bool = False
    whole: bool = False

    @classmethod
    def whole_between(cls, low: int, high: int, label: str = "") -> Self:
        """For a box or an argument that is no setting."""
        return cls(default=low, low=low, high=high, whole=True, label=label, help="")

    def accept(self, value: Any) -> float:
        typed = value
        if isinstance(value, str):
            try:
                value = parse_number(value, self.whole)
            except AmbiguousNumberError:
                raise
            except InputError:
                raise self.refuse(typed) from None
        if not isinstance(value, Real) or not self.low <= value <= self.high or (self.whole and value % 1):  # type: ignore[operator]
            raise self.refuse(typed)
        return int(float(value)) if self.whole else float(value)

    def write(self, value: Any) -> str:
        return repr(value).removesuffix(".0")

    def say(self, value: Any) -> str:
        return format(value, "," if self.whole else ".4g").replace("-", "−")

    @property
    def allowed(self) -> str:
        return f"a {'whole ' * self.whole}number from {self.write(self.low)} to {self.write(self.high)}"


class Seed(Number):
    """Seeds have no order worth sliding along, so the page offers a box and the next one."""


def next_seed(seed: int, largest: int = LARGEST_SEED) -> int:
    return (seed + 1) % (largest + 1)


@dataclass(frozen=True, kw_only=True)
class Switch(Kind):
    def accept(self, value: Any) -> bool:
        word = str(value).strip().lower()
        if word not in ("on", "true", "yes", "1", "off", "false", "no", "0"):
            raise self.refuse(value)
        return word in ("on", "true", "yes", "1")

    def write(self, value: Any) -> str:
        return "on" if value else "off"

    @property
    def allowed(self) -> str:
        return "on or off"


@dataclass(frozen=True, kw_only=True)
class Choice(Kind):
    options: Mapping[str, str]
    """Each option's name in links, and its label on the page."""

    def accept(self, value: Any) -> str:
        name = str(value).strip().lower()
        if name not in self.options:
            raise self.refuse(value)
        return name

    def say(self, value: Any) -> str:
        return self.options[value]

    @property
    def allowed(self) -> str:
        return "one of " + ", ".join(self.options)


@dataclass(frozen=True, kw_only=True)
class Text(Kind):
    longest: int
    tidy: Callable[[str], str]
    """Returns the text in its standard form, or raises InputError."""

    def accept(self, value: Any) -> str:
        if isinstance(value, int | tuple | list):  # From Python, as in hidden=(64, 64).
            value = str(value)
        if not isinstance(value, str) or len(value) > self.longest:
            raise self.refuse(value)
        return self.tidy(value)

    @property
    def allowed(self) -> str:
        return f"text of at most {self.longest} characters"


def number(
    default: float, low: float, high: float, *, label: str, help: str, step: float = 0.01, log: bool = False
) -> Any:
    return declared(
        Number(default=float(default), low=low, high=high, step=step, log=log, label=label, help=help)
    )


def whole(
    default: int, low: int, high: int, *, label: str, help: str, step: int = 1, log: bool = False
) -> Any:
    return declared(
        Number(default=default, low=low, high=high, step=step, log=log, whole=True, label=label, help=help)
    )


def any_seed(default: int, *, help: str, label: str = "Seed", largest: int = LARGEST_SEED) -> Any:
    return declared(Seed(default=default, low=0, high=largest, whole=True, label=label, help=help))


def switch(default: bool, *, label: str, help: str) -> Any:
    return declared(Switch(default=default, label=label, help=help))


def choice(default: str, options: Mapping[str, str], *, label: str, help: str) -> Any:
    return declared(Choice(default=default, options=options, label=label, help=help))


def text(default: str, *, longest: int, label: str, help: str, tidy: Callable[[str], str] = str.strip) -> Any:
    return declared(Text(default=default, longest=longest, tidy=tidy, label=label, help=help))


def declared(kind: Kind) -> Any:
    """The dataclass field for a setting of any kind."""
    return dataclasses.field(default=kind.default, metadata={"kind": kind})


@dataclass(frozen=True)
class Settings:
    """Base of every settings class. An instance is immutable and always valid."""

    def __post_init__(self) -> None:
        for name in self.kinds():
            object.__setattr__(self, name, self.accept(name, getattr(self, name)))

    @classmethod
    @cache
    def kinds(cls) -> dict[str, Kind]:
        return {field.name: field.metadata["kind"] for field in dataclasses.fields(cls)}

    @classmethod
    def accept(cls, name: str, value: Any) -> Any:
        if name not in cls.kinds():
            raise InputError(f"there is no setting named {quoted(name)}")
        return cls.kinds()[name].take(value, name)

    @classmethod
    def preset(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """Defaults that the given values bring with them, as compass senses bring their own network."""
        return {}

    @classmethod
    def of(cls, /, **values: Any) -> Self:
        """Settings from values or their text, with presets applied. Raises InputError."""
        given = {name: cls.accept(name, value) for name, value in values.items()}
        return cls(**{**cls.preset(given), **given})

    def changed(self, /, **values: Any) -> Self:
        """A copy with these values, and the presets that they bring. Raises InputError."""
        given = {name: self.accept(name, value) for name, value in values.items()}
        fresh = {name: value for name, value in given.items() if value != getattr(self, name)}
        return dataclasses.replace(self, **{**self.preset(fresh), **given})

    @classmethod
    def read(cls, texts: Mapping[str, str]) -> tuple[Self, list[str]]:
        """Settings from a link: whatever is valid is applied, and each problem is named."""
        given, problems = {}, []
        for name, typed in texts.items():
            try:
                given[name] = cls.accept(name, typed)
            except InputError as error:
                problems.append(_link_problem(error))
        try:
            return cls.of(**given), problems
        except InputError:
            pass
        # Values that are each valid can still clash, so keep as many as go together.
        kept: dict[str, Any] = {}
        for name, value in given.items():
            try:
                cls.of(**kept, **{name: value})
                kept[name] = value
            except InputError as error:
                problems.append(_link_problem(error))
        return cls.of(**kept), problems

    def write(self) -> dict[str, str]:
        """Every setting as text that `read` and `of` accept."""
        return {name: kind.write(getattr(self, name)) for name, kind in self.kinds().items()}

    def write_briefly(self) -> dict[str, str]:
        """Only the settings that `read` needs, given today's defaults."""
        values = {name: getattr(self, name) for name in self.kinds()}
        unusual = {name: value for name, value in values.items() if value != self.kinds()[name].default}
        implied = self.preset(unusual)
        return {
            name: kind.write(values[name])
            for name, kind in self.kinds().items()
            if values[name] != implied.get(name, kind.default)
        }


def _link_problem(error: InputError) -> str:
    """Whoever opens a link knows the label, and whoever wrote it the name."""
    return error.about(f"{error.label} ({error.name})") if isinstance(error, SettingError) else str(error)
