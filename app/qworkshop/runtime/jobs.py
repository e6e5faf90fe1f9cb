"""The object that each worker of a pool hosts (see `background.run_jobs`)."""

from collections.abc import Callable, Generator
from typing import Any


class JobRunner:
    def __init__(self, post: Callable[[tuple[int, Any]], None]) -> None:
        self.post = post

    def run(self, function: Callable[..., Any], index: int, job: tuple[Any, ...]) -> None:
        result = function(*job)
        for item in result if isinstance(result, Generator) else [result]:
            self.post((index, item))
