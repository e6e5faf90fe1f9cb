"""The far end of `own/worker.py`. A job comes in as a pickle, and lines of JSON go out: [kind, content]."""

import base64
import io
import json
import pickle
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from time import monotonic
from typing import Any

from qengine.errors import InputError
from qengine.forge.faults import Error
from qengine.forge.inside.watch import KEPT_OUTPUT, described
from qengine.gym.task import GymTask
from qengine.training.arcade.race import race_seed
from qworkshop.sandbox.plain import written
from qworkshop.stations.arcade.own.inside.loading import last_called, load
from qworkshop.stations.arcade.own.inside.show import source_of
from qworkshop.stations.arcade.own.inside.trainer import OwnTrainer

SLICE = 0.1
"""Seconds of work in one job. Commands wait for the next."""
OLD_GYM = "The page has Gymnasium, which took over from Gym: write “import gymnasium as gym”. "

_send: Callable[[str], None]
_trainer: OwnTrainer


class Printed(io.StringIO):
    """Keeps only the end, as a print in `step` never stops."""

    latest = ""

    def write(self, text: str) -> int:
        self.latest = (self.latest + text[-KEPT_OUTPUT:])[-KEPT_OUTPUT:]
        return len(text)


def train(text: str, send: Callable[[str], None]) -> None:
    """Carries out the commands in order, and then works for a slice if it may."""
    global _trainer
    is_first, commands, may_work = pickle.loads(base64.b64decode(text))
    if is_first:
        _trainer = OwnTrainer(lambda report: _say("report", report), _still_alive)
    with _speaking(send, lambda: _trainer.code, _trainer.save):
        for method, args, answered in commands:
            result = getattr(_trainer, method)(*args) if method else None
            if answered:
                _say("answer", result)
        rest, deadline = 0.0 if may_work else None, monotonic() + SLICE
        while rest == 0 and monotonic() < deadline:
            rest = _trainer.work()
        _say("rest", rest)


def race(text: str, send: Callable[[str], None]) -> None:
    code, (settings, *job) = pickle.loads(base64.b64decode(text))
    with _speaking(send, lambda: code):
        task = GymTask.of(**settings.write() | {"task": source_of(load(code, _still_alive))})
        for lap in race_seed(task, *job):
            _say("lap", lap)


@contextmanager
def _speaking(
    send: Callable[[str], None], code: Callable[[], str], save: Callable[[], object] = lambda: None
) -> Iterator[None]:
    global _send
    _send, printed, fault = send, Printed(), None
    with redirect_stdout(printed), redirect_stderr(printed), warnings.catch_warnings():
        try:
            yield
        except BaseException as error:
            fault = _explained(error, code())
    if printed.latest:
        _say("printed", printed.latest)
    if fault:
        with suppress(Exception):  # The fault may have left nothing to save.
            save()
        _say("fault", fault)


def _explained(error: BaseException, code: str) -> tuple[str, int]:
    found = Error(**described(error))
    sentence = (
        f"{found.text[:1].upper()}{found.text[1:]}." if isinstance(error, InputError) else found.advised
    )
    advice = OLD_GYM * (found.text == "name 'gym' is not defined")
    return advice + sentence, found.line or last_called(code, error) or 0


def _say(kind: str, content: Any) -> None:
    _send(json.dumps([kind, written(content)]))


def _still_alive() -> None:
    _say("alive", None)
