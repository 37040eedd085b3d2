"""Lines whose runs can be laid out together in only a few ways."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations, islice

from deduce.core.bits import bits, is_single
from deduce.core.combinations import LINES_KEPT, Place, merged, union
from deduce.core.constraints.base import Domains
from deduce.core.constraints.houses import NUMBERS
from deduce.core.constraints.sums import RunSums
from deduce.core.runs import Runs, Whole, arrangements, by_fit, by_sharing, is_small, whole_lines
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Deduction
from deduce.rules.kit.words import capitalised, listing
from deduce.rules.registry import technique
from deduce.rules.sums._cases import ROOM_FOR_ARGUMENT, cover_of
from deduce.rules.sums._views import View, deductions
from deduce.rules.sums._words import Voice

ROOM_FOR_PICTURES = 240  # characters
MOST_TRIED = 200  # arrangements, in search of the reasons why the others fail
Drawing = Callable[[Sequence[Place]], str]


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


def _with_failures(text: str, voice: Voice, runs: Runs, domains: Domains, draw: Drawing) -> str:
    """A list of the layouts that fit, and why no other does, in as much detail as has room."""
    endings = list(_failures(voice, runs, domains, draw))
    fitting = (each for each in endings if len(text) + len(each) < ROOM_FOR_ARGUMENT)
    return f"{text} {next(fitting, endings[-1])}"


def _failures(voice: Voice, runs: Runs, domains: Domains, draw: Drawing) -> Iterator[str]:
    """Ever shorter sentences on the layouts in which each run, taken alone, makes its sum."""
    plain = by_fit(runs, domains)
    assert plain
    tried = list(islice(arrangements(runs, plain, repeats=True), MOST_TRIED))
    good = {draw(whole.places) for whole in _wholes(runs, domains)}
    faults: dict[str, dict[str, None]] = {}  # by picture
    for places, _ in tried:
        if (picture := draw(places)) not in good:
            faults.setdefault(picture, {})[_fault(voice, runs, places)] = None
    if len(tried) < MOST_TRIED and not faults:
        yield "The candidates make the sums in no other way."
        yield "No other makes the sums."
        return
    if len(tried) < MOST_TRIED:
        alike: dict[str, list[str]] = {}
        for picture, causes in faults.items():
            alike.setdefault(", or ".join(causes), []).append(picture)
        if len(faults) <= MOST_CASES:
            parts = [f"{listing(pictures, 'or')}, {cause}" for cause, pictures in alike.items()]
            yield f"In {'; in '.join(parts)}."
        every = dict.fromkeys(cause for causes in faults.values() for cause in causes)
        yield f"In any other that makes the sums, {', or '.join(every)}."
    yield "Any other repeats a number."


def _fault(voice: Voice, runs: Runs, places: Sequence[Place]) -> str:
    """Why runs that each fit their cells cannot stand together."""
    exact = [(run, place.numbers) for run, place in enumerate(places) if place.exact]
    for (one, these), (other, those) in combinations(exact, 2):
        if these & those:
            return f"{voice.run(one)} and {voice.run(other)} would share a number"
    if loose := [voice.run(run) for run, place in enumerate(places) if not place.exact]:
        rest = [f"the {voice.gap} cells"] * runs.full
        return f"{listing(loose + rest)} would run out of numbers"
    return f"the {voice.gap} cells would run out of numbers"


def _wholes(runs: Runs, domains: Domains) -> list[Whole]:
    return [whole for each in _few_shapes(runs, domains).values() for whole in each]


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

        def draw(places: Sequence[Place]) -> str:
            shape = cover_of(places)
            return "".join(inside if shape >> at & 1 else gap for at in range(clue.size))

        pictures = dict.fromkeys(draw(whole.places) for whole in _wholes(clue, domains))
        text = (
            f"{capitalised(voice.its('sums'))} fit only as {listing(pictures, 'or')} "
            f"({_reading_order(voice)}; {inside} is {voice.inside}, {gap} is {voice.gap})."
        )
        return _with_failures(text, voice, clue, domains, draw)


class Lines(View[Runs, None]):
    def keys(self, clue: Runs, domains: Domains) -> Iterable[None]:
        return (None,)

    def allows(self, clue: Runs, domains: Domains, key: None) -> Sequence[int] | None:
        wholes = _wholes(clue, domains)
        width = clue.size * (len(str(clue.numbers[-1])) + 1) + 4
        if not 0 < len(wholes) <= min(MOST_CASES, ROOM_FOR_PICTURES // width):
            return None
        return merged([whole.fits for whole in wholes])

    def words(self, voice: Voice, clue: Runs, domains: Domains, key: None) -> str:
        gap = "e" if clue.full else "x"
        draw = partial(_picture, voice, gap)
        pictures = listing([draw(*whole) for whole in _wholes(clue, domains)], "or")
        text = (
            f"{capitalised(voice.name)} can only read {pictures}, {_reading_order(voice)}, "
            f"with {gap} for {voice.gap} and each sum in any order that fits."
        )
        return _with_failures(text, voice, clue, domains, draw)


def _picture(voice: Voice, gap: str, places: Sequence[Place], fits: Domains = ()) -> str:
    """`(x 3+4 x 2+?)`: one entry for each cell, with the numbers that `fits` settle."""

    def entry(at: int, unknown: str) -> str:
        number = fits[at] & NUMBERS if fits else 0
        return voice.values(number) if is_single(number) else unknown

    parts, end = [], 0
    for place in places:
        parts += [entry(at, gap) for at in range(end, place.start)]
        loose = "+".join(entry(at, "?") for at in bits(place.cover))
        parts.append(voice.addition(place.numbers) if place.exact else loose)
        end = place.end
    parts += [entry(at, gap) for at in range(end, len(voice.line.scope))]
    return f"({' '.join(parts)})"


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
