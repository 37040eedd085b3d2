"""Futoshiki, and a technique for it, as a plug-in.

deduce solve --plugin examples/futoshiki.py --example futoshiki
"""

from collections.abc import Iterator
from itertools import combinations

from deduce.extend import Digits, Finding, Inequalities, LatinGenre, Position, register, technique


@register
class Futoshiki(LatinGenre):
    id = "futoshiki"
    name = "Futoshiki"
    aliases = ("unequal",)
    rules = (
        "Each row and column holds each digit once. "
        "A sign between two cells points at the smaller digit."
    )
    clues = (Digits(), Inequalities("less"))
    example = {
        "grid": [". . . . .", ". . . . .", ". 3 . . .", ". . . . .", ". 5 4 . ."],
        "less": [
            *(["r1c5", "r1c4"], ["r2c2", "r1c2"], ["r1c3", "r2c3"], ["r1c4", "r2c4"]),
            *(["r3c1", "r2c1"], ["r4c1", "r4c2"], ["r4c3", "r4c2"], ["r4c3", "r4c4"]),
        ],
    }


@technique(
    "two-smaller",
    "Two smaller",
    tier=2,
    genres=["futoshiki"],
    summary="A cell is greater than both of its neighbours in one line.",
)
def two_smaller(position: Position) -> Iterator[Finding]:
    """The neighbours differ, so they cannot both take the lowest digit that is left to them."""
    rules = position.rules
    signs = {cells: name for name, cells in rules.items() if name.startswith("less")}
    lines = [name for name in rules if name.startswith(("row", "column"))]
    for (one, peak), (other, same_peak) in combinations(signs, 2):
        shared = [line for line in lines if peak == same_peak and {one, other} <= {*rules[line]}]
        digits = sorted(position.candidates(one) | position.candidates(other)) if shared else []
        if len(digits) > 1:
            least = digits[1]
            yield Finding(
                facts=[f"{peak}!={digit}" for digit in range(1, least + 1)],
                text=f"{one} and {other} share {shared[0]}, so one of them is at least {least}. "
                f"{peak} is greater than both, so it is more than {least}.",
                rules=[signs[one, peak], signs[other, peak], shared[0]],
            )
