"""The errors of bad input and of running out of time, and the limits on input."""

MAX_CELLS = 10_000
MAX_PUZZLE_BYTES = 1_000_000
MAX_TRACE_BYTES = 64_000_000
MAX_NESTING = 32


class InputError(ValueError):
    """Input that cannot be read. The message is one line that names the place and the cause."""

    def at(self, place: str) -> "InputError":
        """The same error, with an enclosing place (a file, a line, a field) put in front."""
        return InputError(f"{place}: {self}")


class OutOfTimeError(Exception):
    """The deadline has passed. The engine turns this into the status `timeout`."""


def quoted(value: object, limit: int = 40) -> str:
    """A piece of the user's input, made short and safe to print inside a one-line message."""
    text = repr(value)
    return text if len(text) <= limit else f"{text[: limit - 3]}..."
