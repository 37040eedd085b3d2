"""A diagonal's three digits, which each box along it repeats."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits, is_single, lowest, mask_of
from deduce.core.constraints.diagonals import FewDigits, FullShare
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.facts import Fact, differs, equals, value_of, var_of
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import area, group
from deduce.rules.kit.premises import absent, candidates, holding, needed
from deduce.rules.kit.words import counted, listing, names, removals, values
from deduce.rules.registry import breach, technique


@technique(
    "three-known",
    "Three known digits",
    tier=1,
    cost=13,
    on=FewDigits,
    summary="Three different digits are placed on a marked diagonal.",
)
def three_known(state: State, diagonal: FewDigits) -> Iterator[Deduction]:
    """The diagonal holds only three different digits, so its other cells repeat those."""
    known = mask_of(_witnesses(state, diagonal.mask & state.placed))
    if known.bit_count() == diagonal.count:
        empty = bits(diagonal.mask & ~state.placed)
        if facts := [differs(cell, d) for cell in empty for d in bits(state.dom[cell] & ~known)]:
            yield Deduction(facts, _why_three_known, diagonal, facts)


def _witnesses(state: State, cells: int) -> dict[int, int]:
    """For each digit that one of the cells is sure to hold, the first such cell."""
    sure = [cell for cell in reversed(bits(cells)) if is_single(state.dom[cell])]
    return dict(sorted({state.value(cell): cell for cell in sure}.items()))


def _why_three_known(state: State, diagonal: FewDigits, facts: list[Fact]) -> Reason:
    known = _witnesses(state, diagonal.mask & state.placed)
    seen = listing(f"{digit} in {state.model.name(cell)}" for digit, cell in known.items())
    text = (
        f"The {diagonal.name} has its three digits: {seen}. "
        f"So {names(state.model, dict.fromkeys(map(var_of, facts)))} can only be "
        f"{listing(known, 'or')}."
    )
    return Reason(text, [diagonal], [equals(cell, digit) for digit, cell in known.items()])


def _shares(model: Model) -> dict[FewDigits, list[FullShare]]:
    shares: dict[FewDigits, list[FullShare]] = {}
    for share in model.all(FullShare):
        shares.setdefault(share.diagonal, []).append(share)
    return shares


@technique(
    "on-the-diagonal",
    "On the diagonal",
    tier=2,
    cost=20,
    on=HouseGrid,
    when=lambda grid: grid.sheet.model.derived(_shares),
    summary="A digit is on a marked diagonal in one box, and not yet confined to it in another.",
    aliases=("repeated-triple",),
)
def on_the_diagonal(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """A box with three cells on the diagonal puts all three of the diagonal's digits there, so
    its other cells hold none of them.
    """
    for diagonal, shares in state.model.derived(_shares).items():
        beside = 0
        for share in shares:
            beside |= share.beside & ~state.placed
        for digit in bits(grid.numbers):
            plane = state.can[digit]
            if not plane & beside:
                continue
            source = next((s.house for s in shares if not plane & s.beside), None)
            if source or plane & diagonal.mask & state.placed:
                facts = absent(plane & beside, digit)
                yield Deduction(facts, _why_on, shares, digit, plane & beside, source)


def _why_on(
    state: State, shares: Sequence[FullShare], digit: int, targets: int, source: House | None
) -> Reason:
    diagonal = shares[0].diagonal
    shares = [share for share in shares if share.house.mask & targets]
    houses = [share.house for share in shares]
    placed = state.can[digit] & diagonal.mask & state.placed
    if placed or not source:
        opening = f"The {digit} in {state.model.name(lowest(placed))} is on the {diagonal.name}"
        premises, cited = [equals(lowest(placed), digit)], []
    else:
        opening = f"In {source.name}, {digit} can only go on the {diagonal.name}"
        premises, cited = absent(source.mask & ~diagonal.mask, digit), [source]
    boxes, one = listing(house.name for house in houses), len(houses) == 1
    text = (
        f"{opening}. The diagonal's three cells in {'' if one else 'each of '}{boxes} differ, so "
        f"they hold all three of its digits, {digit} included. That removes {digit} from "
        f"{names(state.model, bits(targets), most=8)}."
    )
    origin = 1 << lowest(placed) if placed or not source else source.mask & state.can[digit]
    figure = [
        group(bits(origin), holding(origin, digit), phrase=f"on the {diagonal.name}"),
        *(group(bits(share.share), hue=1, phrase="The diagonal's three cells") for share in shares),
        *(area([house], 2, phrase=house.name) for house in houses),
    ]
    return Reason(text, [*shares, *cited], premises, figure=figure)


@technique(
    "off-the-diagonal",
    "Off the diagonal",
    tier=2,
    cost=20,
    on=FullShare,
    summary="In one box, a digit has no place on a marked diagonal.",
)
def off_the_diagonal(state: State, share: FullShare) -> Iterator[Deduction]:
    """The box's three cells on the diagonal hold all three of the diagonal's digits, so a digit
    that they lack is nowhere on it.
    """
    possible, empty = share.digits(state), bits(share.diagonal.mask & ~state.placed)
    if facts := [differs(cell, d) for cell in empty for d in bits(state.dom[cell] & ~possible)]:
        yield Deduction(facts, _why_off, share, facts)


def _why_off(state: State, share: FullShare, facts: list[Fact]) -> Reason:
    model, cells, lost = state.model, bits(share.share), mask_of(map(value_of, facts))
    digits = values(model, cells[0], lost, "or")
    text = (
        f"{names(model, cells)} differ, being in {share.house.name}, so they hold the three digits "
        f"of the {share.diagonal.name}. None of them can be {digits}, which removes "
        f"{removals(model, facts)}."
    )
    premises = [fact for digit in bits(lost) for fact in absent(share.share, digit)]
    figure = [group(cells, phrase=names(model, cells))]
    return Reason(text, [share], premises, figure=figure)


@breach(FewDigits)
def _broken_diagonal(state: State, diagonal: FewDigits) -> Reason:
    known = list(_witnesses(state, diagonal.mask).items())[: diagonal.count + 1]
    if len(known) <= diagonal.count:
        text = (
            f"The {diagonal.name} can no longer have {counted(diagonal.count, 'different digit')}."
        )
        return Reason(text, [diagonal], needed(state, diagonal), figure=[group([diagonal])])
    seen = listing(f"{digit} in {state.model.name(cell)}" for digit, cell in known)
    text = f"The {diagonal.name} has {counted(len(known), 'different digit')}: {seen}."
    cells = [cell for _, cell in known]
    premises = [fact for cell in cells for fact in state.knowledge(cell)]
    return Reason(text, [diagonal], premises, figure=[group(cells, state.placements(cells))])


@breach(FullShare)
def _broken_share(state: State, share: FullShare) -> Reason:
    model, elsewhere = state.model, _witnesses(state, share.beside)
    possible = share.digits(state) & ~mask_of(elsewhere)
    cell = next(cell for cell in share.diagonal.scope if not state.dom[cell] & possible)
    text = (
        f"{model.name(cell)} puts {values(model, cell, state.dom[cell], 'or')} on the "
        f"{share.diagonal.name}, but {share.house.name} cannot repeat that on the diagonal."
    )
    among = [*elsewhere.values(), cell, *bits(share.share)]
    figure = [group(bits(share.share)), group([cell], candidates(state, 1 << cell), 1)]
    return Reason(text, [share], needed(state, share, among=among), figure=figure)
