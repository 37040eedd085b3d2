"""The genres. Each validates a puzzle, states its constraints and reads off its key."""

from deduce.genres.validation import parse

__all__ = ["parse"]
