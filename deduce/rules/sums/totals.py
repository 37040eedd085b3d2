"""What all the sums of a line say together."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from deduce.core.bits import bits, is_single
from deduce.core.combinations import LINES_KEPT, making, merged, positions, settled, union
from deduce.core.constraints.base import Domains
from deduce.core.constraints.sums import RunSums
from deduce.core.runs import Runs, Whole, by_sharing, is_small, whole_lines
from deduce.core.state import State
from deduce.rules.deduction import Deduction
from deduce.rules.registry import technique
from deduce.rules.sums._views import MOST_CASES, View, deductions
from deduce.rules.sums._words import Voice, addition
from deduce.rules.words import capitalised, listing

ROOM_FOR_PICTURES = 240  # characters


def shortfall(runs: Runs) -> int:
    """What the numbers that a line leaves out add up to, if all its sums are known."""
    return sum(runs.numbers) - sum(filter(None, runs.sums))


def left_out(runs: Runs, domains: Domains) -> list[int]:
    """The sets of numbers that a line with known sums may leave out; none if there are many."""
    present, absent = settled(domains), runs.members & ~union(domains)
    ways = making(shortfall(runs), runs.numbers, runs.members)
    ways = [way for way in ways if not way & present and not absent & ~way]
    if len(ways) > MOST_CASES or sum(len(addition(runs.numbers, way)) for way in ways) > 120:
        return []
    return ways


class Missing(View[Runs, int]):
    """The key is a number to place, or 0 for the numbers that are left out."""

    def keys(self, clue: Runs, domains: Domains) -> Iterable[int]:
        if not (ways := left_out(clue, domains)):
            return ()
        return [0, *[1 << value for value in bits(clue.members & ~union(ways) & ~settled(domains))]]

    def allows(self, clue: Runs, domains: Domains, key: int) -> Sequence[int] | None:
        if not (ways := left_out(clue, domains)):
            return None
        if not key:
            return [union([~way for way in ways])] * clue.size
        if key & union(ways) or not is_single(home := positions(domains, key)):
            return None
        return [key if home >> at & 1 else -1 for at in range(clue.size)]

    def words(self, voice: Voice, clue: Runs, domains: Domains, key: int) -> str:
        whole, short = sum(clue.numbers), shortfall(clue)
        total = "only sum is" if len(clue.sums) == 1 else "sums total"
        text = f"{capitalised(voice.name)}'s {total} {whole - short}"
        if short:
            ways = left_out(clue, domains)
            lone = "just the " * any(map(is_single, ways))
            text += f", which is {short} short of the full {whole}. {_known(voice, clue, domains)} "
            text += f"must leave out {lone}{voice.additions(ways)}."
        else:
            text += ", which takes every number."
        if key:
            home = voice.cells(positions(domains, key))
            text += f" That means it holds {voice.values(key)}, whose only place is {home}."
        return text


def _known(voice: Voice, runs: Runs, domains: Domains) -> str:
    """The start of a sentence, with what the line shows about the numbers that it leaves out."""
    present = settled(domains) & union(making(shortfall(runs), runs.numbers, runs.members))
    absent = runs.members & ~union(domains)
    parts = [voice.values(present, "and")] if present else []
    parts += [f"no place for {voice.values(absent)}"] if absent else []
    told = " but ".join(parts)
    return f"As it has {told}, it" if 0 < len(told) < 50 else "It"


_MISSING = Missing()


@technique(
    "missing-total",
    "Missing total",
    tier=2,
    cost=20,
    on=RunSums,
    when=lambda line: None not in line.sums and not line.clue.full,
    summary="Add up a line's sums, and see which numbers it can leave out.",
)
def missing_total(state: State, line: RunSums) -> list[Deduction]:
    """The numbers that a line leaves out make up the difference between its sums and the total of
    all the numbers. One that is in every such set is not in the line; one that is in none must
    find a place there."""
    return deductions(state, line, _MISSING)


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
