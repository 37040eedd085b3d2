"""Two renban lines in one house, whose runs may not overlap."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from deduce.core.bits import bits, intersection, union
from deduce.core.constraints.contents import Renban
from deduce.core.constraints.houses import House
from deduce.core.model import Model
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.contents._runs import causes, on_the_line, spans
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.figures import area, group
from deduce.rules.kit.premises import struck
from deduce.rules.kit.seeing import Grounds
from deduce.rules.kit.words import capitalised, cell_names, listing, spelled
from deduce.rules.registry import technique

Pair = tuple[Renban, Renban]


def _pairs(model: Model) -> dict[House, list[Pair]]:
    return {
        house: [
            (one, other)
            for one, other in combinations(model.all(Renban), 2)
            if not (one.mask | other.mask) & ~house.mask and not one.mask & other.mask
        ]
        for house in model.all(House)
    }


def _ways(state: State, pair: Pair) -> list[tuple[int, int]]:
    runs = (line.live(line.read(state.dom)) for line in pair)
    return [(one, other) for one, other in product(*runs) if not one & other]


@technique(
    "renban-packing",
    "Renban packing",
    tier=3,
    cost=30,
    on=House,
    when=lambda house: house.sheet.model.derived(_pairs)[house],
    by_cases=True,
    summary="Two renban lines lie in one house, and have few ways to share out its digits.",
)
@by_candidates
def renban_packing(state: State, house: House) -> Iterator[Deduction]:
    """Their runs may not overlap. So among nine digits, two lines of four cells leave only 1, 5 or
    9 for the ninth cell.
    """
    for pair in state.model.derived(_pairs)[house]:
        ways = _ways(state, pair)
        if not 0 < len({*map(frozenset, ways)}) <= MOST_CASES:
            continue
        rest = house.mask & ~pair[0].mask & ~pair[1].mask
        targets = [(line.mask, ~union(way[at] for way in ways)) for at, line in enumerate(pair)]
        for cells, lost in (*targets, (rest, intersection(map(union, ways)))):
            if facts := struck(state, cells & ~state.placed, lost):
                yield Deduction(facts, _why_packed, house, pair, cells, lost).sized(len(ways))


def _why_packed(state: State, house: House, pair: Pair, cells: int, lost: int) -> Reason:
    grounds, ways, known = Grounds(state, house), _ways(state, pair), list[str]()
    rivals: Sequence[int] = pair[1].runs
    for label, line in zip("AB", pair, strict=True):
        live = line.live(line.read(state.dom))
        dead = {it for it in line.runs if it not in live and any(not it & run for run in rivals)}
        known += causes(grounds, line, dead, [*on_the_line(state, line)], label)[0]
        rivals = live
    is_even = all(way[::-1] in ways for way in ways)
    told = [
        " and ".join(spans([run]) for run in way) for way in ways if way[0] < way[1] or not is_even
    ]
    options = f"{', '.join(told[:-1])}, or {told[-1]}" if told[1:] else told[0]
    if side := next((label for label, it in zip("AB", pair, strict=True) if it.mask == cells), ""):
        held = union(state.dom[cell] for cell in bits(cells))
        ending = f"So no cell of {side} is {listing(bits(lost & held), 'or')}."
    else:
        them = cell_names(state.model, cells & ~state.placed)
        ending = f"They always use {listing(bits(lost), most=16)}, which {them} cannot then hold."
    titles = [f"{'AB'[at]} ({spelled(len(it.scope))} cells)" for at, it in enumerate(pair)]
    opening = f"{capitalised(house.name)} has renban lines {listing(titles)}, which share no digit."
    runs = f"only be {options}{', either way round' * is_even}."
    leads = [f"As {', and '.join(known)}, A and B can"] * bool(known) + ["A and B can"]
    figure = [
        *(
            group(line.scope, hue=at, label="AB"[at], phrase=titles[at])
            for at, line in enumerate(pair)
        ),
        area([house], 2, phrase=capitalised(house.name)),
    ]
    return grounds.reason(*(f"{opening} {it} {runs} {ending}" for it in leads), figure=figure)
