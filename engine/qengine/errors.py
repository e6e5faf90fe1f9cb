"""The one kind of error that is meant for people rather than programmers."""


class InputError(ValueError):
    """A setting, file or link that can't be used. The message is one sentence that names the cause."""
