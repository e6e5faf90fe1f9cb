"""The smallest station that has a log: it adds up its rate, and can't count past a thousand."""

from dataclasses import dataclass
from typing import ClassVar

from qengine.errors import InputError
from qengine.settings import Settings, choice, number, switch, text
from qworkshop.keeping.keeper import Try
from qworkshop.keeping.replayer import Deed, Replayer


@dataclass(frozen=True)
class TallySettings(Settings):
    rate: float = number(1, -9, 9, label="Rate", help="")
    base: float = number(0, 0, 9, label="Base (the start)", help="")
    pace: str = choice("slow", {"slow": "Slow", "quick": "Quick"}, label="Pace", help="")
    bold: bool = switch(False, label="Bold", help="")
    log: str = text("", longest=40, label="Log", help="")

    @classmethod
    def preset(cls, given):
        return {"rate": 5 if given["pace"] == "quick" else 1} if "pace" in given else {}


class Tally(Replayer):
    name, settings_class, log_setting = "tally", TallySettings, "log"
    logged, quiet, log_caveat = ("rate",), ("bold",), "The sums won’t travel."
    tries: ClassVar = {"down": Try("Count down", "", {"rate": -1, "log": "add*3*-1"})}

    def start(self, settings):
        self.total, self.rate = settings.base, settings.rate

    def adopt(self, settings):
        self.rate = settings.rate

    def perform(self, action):
        total = self.total + self.rate if action == "add" else self.total / 2
        if total > 1000:
            raise InputError("too much")
        self.total = total

    def can_carry_on(self, settings):
        return settings.base == self.settings.base

    def write_log(self):
        return "~".join(f"{action}*{times}*{then.rate:g}" for action, times, then in self.log)

    def read_log(self, text, settings):
        entries = (entry.split("*") for entry in text.split("~") if entry)
        return [Deed(action, int(times), settings.changed(rate=rate)) for action, times, rate in entries]

    def press(self, action, times=1):
        with self.undoable(action):
            self.do(action, times)


class CopiedTally(Tally):
    """Its sums take long enough to be worth checkpoints."""

    def perform(self, action):
        super().perform(action)
        self.host.wait(0.02)

    def copy_model(self):
        return self.total, self.rate

    def use_model(self, copy):
        self.total, self.rate = copy


class SlowTally(Tally):
    """Each sum uses up a slice of work."""

    def perform(self, action):
        super().perform(action)
        self.host.wait(1)
