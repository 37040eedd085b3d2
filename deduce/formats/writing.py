"""A puzzle as JSON, as text or as a link."""

import json

from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Puzzle, fields


def write_puzzle(puzzle: Puzzle, to: str) -> str:
    """The puzzle in the format `to`, with no line break at the end."""
    if to == "json":
        return json.dumps(fields(puzzle))
    raise InputError(f"cannot write {quoted(to)}")
