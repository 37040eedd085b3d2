"""One line's outside clue, to and from the tokens that stand beside the grid."""

import re
from typing import Any

from deduce.core.errors import quoted
from deduce.formats.draft import SHAPES
from deduce.formats.source import Line, LineError
from deduce.genres.reading import is_numeral

CLUED_GENRES = ("odd-sums", "japanese-sums", "doppelblock", "underground")

_COUNT = re.compile(r"([LIT+])=?(\d{1,9})|(\d{1,9})([LIT+])", re.ASCII)


def clue_of(genre: str, tokens: list[str], line: Line) -> object:
    tokens = [token for token in tokens if token not in (".", "-", "·", "_")]
    if not tokens:
        return None
    if genre == "underground":
        return _counts(tokens, line)
    for token in tokens:
        if not is_numeral(token) and token != "?":
            raise LineError(f"the clue {quoted(token)} is not a number", line)
    sums = [token if token == "?" else int(token) for token in tokens]
    if genre != "doppelblock":
        return [] if sums == [0] else sums
    if len(sums) > 1:
        raise LineError(f"a Doppelblock line has one clue, not {quoted(' '.join(tokens))}", line)
    return sums[0]


def _counts(tokens: list[str], line: Line) -> dict[str, int]:
    counts = {}
    for token in tokens:
        found = _COUNT.fullmatch(token.upper())
        if not found:
            raise LineError(f"the clue {quoted(token)} is not like L2, I0, T1 or +1", line)
        shape = found[1] or found[4]
        if shape in counts:
            raise LineError(f"one line has two counts of {shape}", line)
        counts[shape] = int(found[2] or found[3])
    return counts


def tokens_of_clue(clue: Any) -> list[str]:
    if isinstance(clue, dict):
        return [f"{shape}{clue[shape]}" for shape in SHAPES if shape in clue]
    if isinstance(clue, list):
        return [str(total) for total in clue] or ["0"]
    return [] if clue is None else [str(clue)]
