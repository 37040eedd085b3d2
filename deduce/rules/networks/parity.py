"""Odd and even: only a branch has an odd number of exits."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits, is_single, lowest
from deduce.core.constraints.cells import Shape
from deduce.core.constraints.lanes import BranchParity, EvenBranches, layouts_of
from deduce.core.facts import Fact, unused, used
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import area, clue, door, group
from deduce.rules.kit.shapes import denied_by, layout_facts, ruling_out
from deduce.rules.kit.words import capitalised, claim, counted, names, spelled
from deduce.rules.networks._wording import names_of, odd_or_even
from deduce.rules.registry import breach, technique

_ODD_EXITS = "Only a branch has an odd number of exits"


@technique(
    "even-branches",
    "Even branches",
    tier=3,
    cost=32,
    on=EvenBranches,
    summary="Only one cell outside the lines that count their branches may still be a branch.",
)
def even_branches(state: State, parity: EvenBranches) -> Iterator[Deduction]:
    """Every line joins two exits, and only a branch has an odd number, so branches pair up."""
    sure, unsure = parity.tally(state)
    if len(unsure) == 1:
        wanted = parity.chosen if (len(sure) + parity.total) % 2 else ~parity.chosen
        if facts := layout_facts(state, unsure[0], layouts_of(state, unsure[0]) & wanted):
            yield Deduction(facts, _why_even_branches, parity, unsure[0], wanted, facts)


def _branches(state: State, parity: EvenBranches, last: Shape | None, unwanted: int) -> Reason:
    """How many branches there are, but for the last cell, which lacks some layouts."""
    sure, lanes = parity.tally(state)[0], parity.uncounted
    premises = ruling_out(state, last, unwanted)[:] if last else []
    for shape in parity.shapes:
        if shape is not last:
            premises += ruling_out(state, shape, ~parity.chosen if shape in sure else parity.chosen)
    cells, rest = [shape.cell for shape in sure], names_of(lanes)
    found = spelled(len(sure)) + f" ({names(state.model, cells, most=5)})" if sure else "none"
    text = (
        f"the {lanes[0].noun} clues count {counted(parity.total, 'branch')}, and {rest}, with no "
        f"count, {'have' if lanes[1:] else 'has'} {found}"
    )
    figure = [
        area([cell for lane in lanes for cell in lane.cells], phrase=rest),
        group(cells, hue=1),
    ]
    # A neighbour is a branch only while the edge that it shares with `last` suits it.
    beside = [last, *(shape for shape in sure if shape.mask & last.mask)] if last else []
    return Reason(text, [parity, *beside], premises, figure=figure)


def _why_even_branches(
    state: State, parity: EvenBranches, last: Shape, wanted: int, facts: Sequence[Fact]
) -> Reason:
    reason = _branches(state, parity, last, wanted & denied_by(last, facts))
    text = (
        f"{_ODD_EXITS}, so the grid has an even number of branches. {capitalised(reason.text)} so "
        f"far. Only {state.model.name(last.cell)} could add to those, so it "
        f"{'is' if wanted == parity.chosen else 'is not'} a branch."
    )
    return reason._replace(text=text)


@breach(EvenBranches)
def _odd_branches(state: State, parity: EvenBranches) -> Reason:
    reason = _branches(state, parity, None, 0)
    return reason._replace(text=f"Branches come in pairs, but {reason.text}.")


@technique(
    "branch-parity",
    "Branch parity",
    tier=3,
    cost=30,
    on=BranchParity,
    probe=True,
    summary="All but one of the lines out of a band of rows are decided, and its branches counted.",
    aliases=("flow-parity",),
)
def branch_parity(state: State, parity: BranchParity) -> Iterator[Deduction]:
    """Only a branch has an odd number of exits, and a line inside an area joins two exits. So an
    odd number of lines leave the area exactly when it holds an odd number of branches.
    """
    drawn, unsure = parity.tally(state)
    if is_single(unsure):
        fact = (used if (drawn.bit_count() + parity.branches) % 2 else unused)(lowest(unsure))
        yield Deduction([fact], _why_branch_parity, parity, fact)


def _leaving(state: State, parity: BranchParity, opening: str, ending: str) -> Reason:
    """That the lines out of a band match its branches, and how many are drawn."""
    (drawn, unsure), band = parity.tally(state), parity.band
    name = names_of([band[0], band[-1]], "to") if band[2:] else names_of(band)
    verb, them = ("hold", "them") if band[1:] else ("holds", "it")
    lines = counted(drawn.bit_count(), "line does", "lines do")
    text = capitalised(
        f"{opening}{name} {verb} {counted(parity.branches, 'branch')}, so "
        f"{odd_or_even(parity.branches)} of lines must leave {them}{ending.format(lines)}."
    )
    figure = [
        area([cell for lane in band for cell in lane.cells], phrase=name),
        group(bits(drawn), hue=1, phrase=lines),
        door(bits(unsure)),
        clue(*(lane.name for lane in band)),
    ]
    premises = [*map(used, bits(drawn)), *map(unused, bits(parity.mask & ~drawn & ~unsure))]
    return Reason(text, [parity], premises, figure=figure)


def _why_branch_parity(state: State, parity: BranchParity, fact: Fact) -> Reason:
    ending = f". So far {{}}, and just one edge is undecided. So {claim(state.model, fact)}"
    return _leaving(state, parity, f"{_ODD_EXITS}. The clues say that ", ending)


@breach(BranchParity)
def _broken_branch_parity(state: State, parity: BranchParity) -> Reason:
    return _leaving(state, parity, "", ", but {}")
