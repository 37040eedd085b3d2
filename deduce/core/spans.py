"""A range of tiers, scores or counts, as someone orders or filters by it."""

import re
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from deduce.core.errors import InputError, quoted

Bounds = float | str | Sequence[float]
_SPAN = re.compile(r"([0-9]{1,6}(?:\.[0-9]+)?)?(?:(-|–|\.\.|to)([0-9]{1,6}(?:\.[0-9]+)?)?)?")


class Span(NamedTuple):
    """Both ends are in it."""

    least: float = 0
    most: float = inf

    def holds(self, value: float | None) -> bool:
        return value is not None and self.least <= value <= self.most

    def __str__(self) -> str:
        if self.most == inf:
            return f"{self.least:g} or more"
        return " to ".join(dict.fromkeys(f"{end:g}" for end in self))


def span_of(bounds: Bounds | None, noun: str, whole: bool = True) -> Span | None:
    """From `3`, `"2-4"`, `"12-"`, `"-30"`, `(2, 4)` or `range(2, 5)`."""
    if bounds is None:
        return None
    ends = [*bounds[:1], *bounds[-1:]] if isinstance(bounds, range) else bounds
    text = "-".join(map(str, ends)) if isinstance(ends, tuple | list) else str(ends)
    match = _SPAN.fullmatch(text.replace(" ", ""))
    if not match or not (match[1] or match[3]) or (whole and "." in f"{match[1]}{match[3]}"):
        number = "a whole number" if whole else "a number"
        raise InputError(f"{noun}: expected {number}, or a range as in 2-4, not {quoted(bounds)}")
    span = Span(float(match[1] or 0), float(match[3] or (inf if match[2] else match[1])))
    if span.least > span.most:
        raise InputError(f"{noun}: {quoted(bounds)} runs backwards; put the smaller number first")
    if not whole and not match[2]:  # A score of 7 means any that starts so.
        return Span(span.least, span.least + 10 ** -len(text.partition(".")[2]) - 1e-9)
    return span
