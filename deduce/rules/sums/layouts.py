"""Lines whose runs can be laid out together in only a few ways."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from deduce.core.combinations import LINES_KEPT, merged, union
from deduce.core.constraints.base import Domains
from deduce.core.constraints.sums import RunSums
from deduce.core.runs import Runs, Whole, by_sharing, is_small, whole_lines
from deduce.core.state import State
from deduce.rules.deduction import Deduction
from deduce.rules.registry import technique
from deduce.rules.sums._views import MOST_CASES, View, deductions
from deduce.rules.sums._words import Voice
from deduce.rules.words import capitalised, listing

ROOM_FOR_PICTURES = 240  # characters


@lru_cache(maxsize=LINES_KEPT)
def _few_shapes(runs: Runs, domains: Domains) -> dict[int, list[Whole]]:
    """The line's layouts, by the positions that their runs cover; none if there are many."""
    layouts = by_sharing(runs, domains)
    shapes: dict[int, list[Whole]] = {}
    for whole in whole_lines(runs, domains, layouts) if layouts and is_small(layouts) else ():
        shapes.setdefault(sum([place.cover for place in whole.places]), []).append(whole)
        if len(shapes) > MOST_CASES:
            return {}
    return shapes


def _reading_order(voice: Voice) -> str:
    return "left to right" if "row" in voice.name else "top to bottom"


class Shapes(View[Runs, None]):
    def keys(self, clue: Runs, domains: Domains) -> Iterable[None]:
        return (None,)

    def allows(self, clue: Runs, domains: Domains, key: None) -> Sequence[int] | None:
        shapes = _few_shapes(clue, domains)
        if not 0 < len(shapes) * (clue.size + 4) <= ROOM_FOR_PICTURES:
            return None
        inside, outside = union(list(shapes)), union([~shape for shape in shapes])
        return [
            (inside >> at & 1) * clue.members | (outside >> at & 1) * ~clue.members
            for at in range(clue.size)
        ]

    def words(self, voice: Voice, clue: Runs, domains: Domains, key: None) -> str:
        gap, inside = "eo" if clue.full else "x#"
        pictures = [
            "".join(inside if shape >> at & 1 else gap for at in range(clue.size))
            for shape in _few_shapes(clue, domains)
        ]
        return (
            f"With no number repeated, {voice.name}'s sums fit only as {listing(pictures, 'or')} "
            f"({_reading_order(voice)}; {inside} is {voice.inside}, {gap} is {voice.gap})."
        )


class Lines(View[Runs, None]):
    def keys(self, clue: Runs, domains: Domains) -> Iterable[None]:
        return (None,)

    def allows(self, clue: Runs, domains: Domains, key: None) -> Sequence[int] | None:
        wholes = [whole for each in _few_shapes(clue, domains).values() for whole in each]
        width = clue.size * (len(str(clue.numbers[-1])) + 1) + 4
        if not 0 < len(wholes) <= min(MOST_CASES, ROOM_FOR_PICTURES // width):
            return None
        return merged([whole.fits for whole in wholes])

    def words(self, voice: Voice, clue: Runs, domains: Domains, key: None) -> str:
        gap = "e" if clue.full else "x"
        wholes = [whole for each in _few_shapes(clue, domains).values() for whole in each]
        pictures = listing([_picture(voice, whole, gap) for whole in wholes], "or")
        return (
            f"{capitalised(voice.name)} can only read {pictures}, {_reading_order(voice)}, "
            f"with {gap} for {voice.gap} and each sum in any order that fits."
        )


def _picture(voice: Voice, whole: Whole, gap: str) -> str:
    """`(x 3+4 x ? ?)`: one entry for each cell."""
    parts, end = [], 0
    for place in whole.places:
        parts += [gap] * (place.start - end)
        parts.append(
            voice.addition(place.numbers) if place.exact else "+".join("?" * len(place.fits))
        )
        end = place.end
    return f"({' '.join(parts + [gap] * (len(whole.fits) - end))})"


_LAYOUTS = Shapes(), Lines()


@technique(
    "line-layouts",
    "Line layouts",
    tier=3,
    cost=33,
    on=RunSums,
    probe=True,
    summary="A line's runs can be laid out in at most six ways, and they agree about a cell.",
)
def line_layouts(state: State, line: RunSums) -> list[Deduction]:
    """List the ways in which all the runs fit together, in order and with no number repeated.
    One of them is right, so whatever they all share is true."""
    return deductions(state, line, *_LAYOUTS)
