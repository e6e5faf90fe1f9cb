"""The one kind of error that is meant for people rather than programmers."""


class InputError(ValueError):
    """A setting, file or link that can't be used. The message is one sentence that names the cause."""


def as_sentence(message: str) -> str:
    """With a capital and a full stop. A symbol such as γ keeps its case."""
    first = message[:1].upper() if message[:1].isascii() else message[:1]
    return f"{first}{message[1:].removesuffix('.')}."
