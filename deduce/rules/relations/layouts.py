"""A few neighbouring cells that can be filled in only a few ways."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from operator import itemgetter

from deduce.core.bits import bits, mask_of
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.houses import House, HouseGrid, houses_with
from deduce.core.constraints.relations import DOTS, Relation
from deduce.core.facts import Fact
from deduce.core.model import Model
from deduce.core.state import State
from deduce.core.trace import MAX_STEP_TEXT, MOST_CASES
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.clashes import (
    Clashes,
    Layout,
    has_edge_rules,
    rule_name,
)
from deduce.rules.kit.premises import absent
from deduce.rules.kit.words import listing, names, uncapitalised, values
from deduce.rules.registry import technique
from deduce.rules.relations._listing import in_play, limits_for, narrowing, outcome, written

MOST_EMPTY = 5  # cells of a house whose layouts are listed
MOST_TO_START = 5  # candidates of the cell from which a person would work the layouts out
MOST_TARGETS = 4  # in one step, which keeps the rules that it cites few


class Patch:
    """Cells that hang together by the rules on their edges. It remembers its latest layouts."""

    __slots__ = ("_denied", "_domains", "cells", "mask", "read")

    def __init__(self, mask: int) -> None:
        self.mask, self.cells = mask, bits(mask)
        self.read = itemgetter(*self.cells)
        self._domains, self._denied = (), 0

    def denied(self, state: State, clashes: Clashes) -> int:
        """The candidates that every layout denies; none if there are too many layouts."""
        if (domains := self.read(state.dom)) != self._domains:
            layouts = clashes.layouts(self.cells, domains)
            denied = -1 if 0 < len(layouts) <= MOST_CASES and _has_a_start(domains) else 0
            for each in layouts.values():
                denied &= each
            self._domains, self._denied = domains, denied
        return self._denied


def _has_a_start(domains: Sequence[int]) -> bool:
    """Whether some cell has few enough candidates for a person to work the layouts out from it."""
    return min(map(int.bit_count, domains)) <= MOST_TO_START


def _patches(model: Model) -> dict[int, list[Patch]]:
    """By size: two or three cells joined by any edge rule, and four joined by dots."""
    edges, dots = {}, {}
    for cell, around in model.derived(Clashes).relations.items():
        kinds = [(other, each.kind) for other, relations in around.items() for each in relations]
        edges[cell] = mask_of(other for other, kind in kinds if kind != "corner")
        dots[cell] = mask_of(other for other, kind in kinds if kind in DOTS)
    shapes = {2: _joined(edges, 2), 3: _joined(edges, 3), 4: _joined(dots, 4)}
    return {size: [Patch(mask) for mask in sorted(masks)] for size, masks in shapes.items()}


def _joined(neighbours: dict[int, int], size: int) -> set[int]:
    groups = {1 << cell for cell in neighbours}
    for _ in range(size - 1):
        groups = {
            group | 1 << other
            for group in groups
            for cell in bits(group)
            for other in bits(neighbours[cell] & ~group)
        }
    return groups


@technique(
    "neighbour-pair",
    "Neighbouring pair",
    tier=3,
    cost=30,
    on=HouseGrid,
    when=lambda grid: grid.sheet.model.derived(has_edge_rules),
    summary="Two neighbours can be filled in at most six ways, which all rule out one candidate.",
)
def neighbour_pair(state: State, _: HouseGrid) -> Iterator[Deduction]:
    """The rule on their edge leaves only the ways listed, so what all of them deny is false."""
    return _from_layouts(state, state.model.derived(_patches)[2])


@technique(
    "few-layouts",
    "Few layouts",
    tier=3,
    cost=34,
    on=HouseGrid,
    when=lambda grid: grid.sheet.model.derived(has_edge_rules),
    summary="Three neighbouring cells, or four joined by dots, can be filled in at most six ways.",
    aliases=("dot-cluster",),
)
def few_layouts(state: State, _: HouseGrid) -> Iterator[Deduction]:
    """Their houses and the rules on their edges leave only the ways listed, so a candidate goes if
    none of those uses it, or if it clashes with all of them.
    """
    patches = state.model.derived(_patches)
    return _from_layouts(state, patches[3] + patches[4])


@technique(
    "house-layouts",
    "House layouts",
    tier=3,
    cost=36,
    on=HouseGrid,
    when=lambda grid: grid.sheet.model.derived(has_edge_rules),
    summary="A house has at most five empty cells, and its edges' rules leave six ways or fewer.",
)
def house_layouts(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """The missing digits fit the empty cells in only the ways listed, so a candidate goes if none
    of those uses it, or if it clashes with all of them.
    """
    gaps = dict.fromkeys(house.mask & ~state.placed for house in grid.houses)
    return _from_layouts(state, [Patch(gap) for gap in gaps if 2 <= gap.bit_count() <= MOST_EMPTY])


def _from_layouts(state: State, patches: Sequence[Patch]) -> Iterator[Deduction]:
    clashes = state.model.derived(Clashes)
    candidates, empty = clashes.open_candidates(state), ~state.placed
    for patch in patches:
        unfilled = patch.mask & empty
        if unfilled & (unfilled - 1) and (lost := patch.denied(state, clashes) & candidates):
            yield from _losses(state, clashes, patch, lost)


def _losses(state: State, clashes: Clashes, patch: Patch, lost: int) -> Iterator[Deduction]:
    cells = patch.cells
    layouts = list(clashes.layouts(cells, patch.read(state.dom)))
    if facts := narrowing(state, cells, [mask_of(digits) for digits in zip(*layouts, strict=True)]):
        yield Deduction(facts, _why_unused, cells, layouts, facts).sized(len(layouts))
    for digit, losers in clashes.by_digit(lost):
        outside = bits(losers & ~patch.mask)
        for start in range(0, len(outside), MOST_TARGETS):
            targets = outside[start : start + MOST_TARGETS]
            facts = absent(mask_of(targets), digit)
            yield Deduction(facts, _why_denied, cells, layouts, digit, targets).sized(len(layouts))


def _opening(state: State, cells: Sequence[int], layouts: Sequence[Layout]) -> Reason:
    """That the cells have only these layouts."""
    model, clashes = state.model, state.model.derived(Clashes)
    cited = {
        rule: None
        for one, other in combinations(cells, 2)
        for digit, rival in product(bits(model.domains[one]), repeat=2)
        if (rule := clashes.between(one, digit, other, rival))
    }
    kinds = {rule.kind: rule.pairing.title for rule in cited if isinstance(rule, Relation)}
    dots = [f"their {kind}" for kind in DOTS if kind in kinds]
    rules = ["their dots"] if dots and len(cells) > 2 else dots
    rules += [kinds[kind] for kind in sorted(kinds) if kind not in DOTS]
    text = f"{names(model, cells)} can only read {written(layouts)}, in that order."
    if rules:
        text = f"By {listing(rules)}, {text}"
    for house in houses_with(model, mask_of(cells))[:1] if len(cells) > 2 else ():
        text = f"In {house.name}, {uncapitalised(text)}"
    premises = limits_for(
        state,
        cells,
        lambda left: _has_a_start(left) and len(clashes.layouts(cells, left)) == len(layouts),
    )
    return Reason(text, list(cited), premises, in_play(cells, layouts))


def _why_unused(
    state: State, cells: Sequence[int], layouts: Sequence[Layout], facts: Sequence[Fact]
) -> Reason:
    reason = _opening(state, cells, layouts)
    ending = outcome(state.model, facts, MAX_STEP_TEXT - len(f"{reason.text} So ."))
    return reason._replace(text=f"{reason.text} So {ending}.")


def _why_denied(
    state: State,
    cells: Sequence[int],
    layouts: Sequence[Layout],
    digit: int,
    targets: Sequence[int],
) -> Reason:
    model, clashes = state.model, state.model.derived(Clashes)
    cited: dict[Constraint, None] = {}
    culprits: dict[tuple[int, Constraint], int] = {}  # by cell and rule: the digits that clash
    for target, layout in product(targets, layouts):
        pairs = zip(cells, layout, strict=True)
        found = [(rule, *pair) for pair in pairs if (rule := clashes.between(*pair, target, digit))]
        found.sort(key=lambda each: (isinstance(each[0], Relation), each[0] not in cited))
        rule, cell, rival = found[0]
        cited[rule] = None
        culprits[cell, rule] = culprits.get((cell, rule), 0) | 1 << rival
    reason, them = _opening(state, cells, layouts), names(model, targets)
    if ways := sorted({rule.pairing.title for rule in cited if isinstance(rule, Relation)}):
        if any(isinstance(rule, House) for rule in cited):
            ways.append("a shared house")
        ending = f"Every way rules out {digit} in {them}, by {listing(ways, 'or')}."
        fuller = f"Every way keeps {digit} out of {them}, with {_clashing(model, culprits)}."
        if len(targets) == 1 and len(reason.text) + len(fuller) < MAX_STEP_TEXT:
            ending = fuller
    else:
        verb = "sees, so it is" if len(targets) == 1 else "see, so they are"
        ending = f"Every way puts {digit} in a cell that {them} {verb} not {digit}."
    text = f"{reason.text} {ending}"
    return reason._replace(text=text, constraints=[*reason.constraints, *cited])


def _clashing(model: Model, culprits: dict[tuple[int, Constraint], int]) -> str:
    """`4 in r1c3 (by column 3), or 2 or 3 in r2c3 (by the no-dot rule)`."""
    return ", or ".join(
        f"{values(model, cell, digits, 'or')} in {model.name(cell)} (by {rule_name(rule)})"
        for (cell, rule), digits in culprits.items()
    )
