"""What stopped a student's code, in words that a beginner can act on."""

import re
from dataclasses import dataclass

STOPS = {
    "Endless": "Your code was stopped, as it seems to be in an endless loop.",
    "time": "Your code was stopped, as it took too long. It may be in an endless loop.",
    "Flood": "Your code was stopped, as it printed far too much.",
    "output": "Your code was stopped, as it sent far too much output.",
    "MemoryError": "Your code was stopped, as it asked for too much memory.",
    "crash": "Python itself stopped while running your code, which may have asked for too much memory.",
    "garbled": "Your code interfered with the checker, so its results couldn't be read.",
    "SystemExit": "Your code called exit().",
    "EOFError": "Your code waits for input(), but nobody can type while it is being checked.",
    "NoReset": "You called env.step with no game under way.",
    "NeverStops": "Your code was stopped, as it played far more steps than it was asked to.",
    "NoSuchMove": "You gave env.step the move {text}, but a move is one whole number, here 0 or 1.",
}

ADVICE = {
    r"bitwise_xor|operand type\(s\) for \^": "In Python a power is written `**`, and not `^`.",
    r"invalid character": "Code takes only plain signs, such as `*`, `-` and `'`, unlike the formula.",
    r"name 'np' is not defined": "The file needs `import numpy as np` at its top.",
    r"Generator' object has no attribute": "`rng` has `random()`, `integers(n)` and `choice(items)`.",
    r"ndarray' object has no attribute '(append|index|pop|reverse)'": "That is a numpy array, not a list.",
    r"truth value of an (empty )?array": "`if`, `not` and `max(a, b)` take one value, not a whole array.",
    r"can't multiply sequence": "A list can't be multiplied as an array can. Take its items one at a time.",
    r"inhomogeneous shape": "numpy was asked to make one array of things that differ in shape.",
    r"matmul: Input operand 1 has a mismatch": "In `a @ b`, a needs as many columns as b has rows.",
}
"""For the errors whose own words say least to a beginner."""


@dataclass(frozen=True)
class Error:
    kind: str
    """An exception's name, or why the interpreter was ended."""
    text: str = ""
    line: int | None = None
    within: str = ""
    """The student's function or class that holds the line."""

    @property
    def sentence(self) -> str:
        if self.kind in STOPS:
            return STOPS[self.kind].format(text=self.text)
        if self.kind == "NotImplementedError":
            still = ": it still raises NotImplementedError" * bool(self.line)
            return f"Your {self.within or 'function'} isn't written yet{still}."
        return f"Python stopped with {self.kind}" + f": {self.text.rstrip('.')}" * bool(self.text) + "."

    @property
    def advised(self) -> str:
        fitting = [advice for words, advice in ADVICE.items() if re.search(words, self.text)]
        return " ".join([*fitting[:1], self.sentence])
