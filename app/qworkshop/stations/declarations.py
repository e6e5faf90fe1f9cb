"""Declaring a station's settings, beyond what `qengine.settings` offers."""

import dataclasses
from typing import Any

from qengine.settings import Choice, Settings, declared


def like(other: type[Settings], name: str, **changes: Any) -> Any:
    """A setting with the range and words of another class's, apart from these changes."""
    return declared(dataclasses.replace(other.kinds()[name], **changes))


def options_of(settings: Settings, name: str) -> dict[str, str]:
    """The label of each option of a choice."""
    kind = settings.kinds()[name]
    assert isinstance(kind, Choice)
    return dict(kind.options)
