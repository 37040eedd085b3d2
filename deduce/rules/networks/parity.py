"""Odd and even: the ends of stretches, and the branches of an area."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits, is_single, lowest
from deduce.core.constraints.cells import Shape
from deduce.core.constraints.lanes import (
    BranchParity,
    EvenBranches,
    LayoutParity,
    StretchEnds,
    layouts_of,
)
from deduce.core.facts import BRANCH, TURN, Fact, equals, unused, used
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import capitalised, counted, first_that_fits, line_name, names, spelled
from deduce.rules.networks._wording import ends_of_stretches, outcomes
from deduce.rules.registry import breach, technique
from deduce.rules.shapes import denied_by, fewest, layout_facts, type_amount

_ODD_EXITS = "Only branches have an odd number of exits"


def _parity(number: int) -> str:
    return "an odd number" if number % 2 else "an even number"


def _last_cell(state: State, parity: LayoutParity) -> Iterator[Deduction]:
    sure, unsure = parity.tally(state)
    if len(unsure) == 1:
        wanted = parity.chosen if (len(sure) + parity.total) % 2 else ~parity.chosen
        if facts := layout_facts(state, unsure[0], layouts_of(state, unsure[0]) & wanted):
            yield Deduction(facts, _why_last_cell, parity, unsure[0], wanted, facts)


@technique(
    "stretch-ends",
    "Stretch ends",
    tier=2,
    cost=26,
    on=StretchEnds,
    summary="Pair off a line's turns and sideways branches as the ends of the stretches along it.",
    aliases=("segment-ends", "turn-parity"),
)
def stretch_ends(state: State, parity: StretchEnds) -> Iterator[Deduction]:
    """Each stretch along a row has two ends, and an end is a turn or a branch that runs both up
    and down. So the count of turns tells whether such branches are odd or even in number.
    """
    return _last_cell(state, parity)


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
    return _last_cell(state, parity)


def _rule(parity: LayoutParity) -> tuple[str, str, str]:
    """Why the chosen cells are odd or even in number, what one is, and what several are."""
    number = _parity(parity.total)
    if isinstance(parity, EvenBranches):
        text = (
            f"{_ODD_EXITS}, so the grid has an even number of branches. The {parity.lines} with a "
            f"count hold {spelled(parity.total) if parity.total else 'none'}, so the other "
            f"{parity.lines} hold {number}"
        )
        return text, "a branch in those", "branches in those"
    assert isinstance(parity, StretchEnds)
    lane, turns = parity.lane, parity.lane.counts[TURN]
    text = (
        f"{ends_of_stretches(lane)} With {type_amount(TURN, turns)}, "
        f"{_parity(turns)} of branches are ends"
    )
    if not parity.passing:
        return text, "a branch that is an end", "branches that are ends"
    text += f"; with {type_amount(BRANCH, lane.counts[BRANCH])} in all, {number} are not"
    return text, "a branch in mid-stretch", "branches in mid-stretch"


def _cells(state: State, shapes: Sequence[Shape]) -> str:
    return names(state.model, [shape.scope[4] for shape in shapes], most=4)


def _decided(state: State, parity: LayoutParity, last: Shape | None, wanted: int) -> list[Fact]:
    """What shows, of every cell but the last, whether it counts; and that the last is `wanted`."""
    unwanted = [
        wanted if shape is last else ~parity.chosen if counts else parity.chosen
        for shape in parity.shapes
        for counts in [layouts_of(state, shape) & parity.chosen]
    ]
    return fewest(state, parity.shapes, lambda trial: not any(map(int.__and__, trial, unwanted)))[0]


def _why_last_cell(
    state: State, parity: LayoutParity, last: Shape, wanted: int, facts: Sequence[Fact]
) -> Reason:
    name, sure = state.model.name(last.scope[4]), parity.tally(state)[0]
    rule, one, several = _rule(parity)
    others = f"only {_cells(state, sure)} {f'are {several}' if sure[1:] else f'is {one}'}"
    rest = f"Apart from {name}, {others if sure else f'no cell can be {one}'}"
    verdict = f"So {name} {'is' if wanted == parity.chosen else 'is not'} one"
    news = [fact for fact in facts if fact != equals(last.scope[4], BRANCH)]
    effects = outcomes(state.model, news) if news and isinstance(parity, StretchEnds) else ()
    endings = [f"{verdict}: {effect}" for effect in effects] + [verdict]
    text = first_that_fits(f"{rule}. {rest}. {ending}." for ending in endings)
    premises = _decided(state, parity, last, wanted & denied_by(last, facts))
    # A neighbour that counts does so only while the edge that it shares with `last` suits it.
    beside = [shape for shape in sure if shape.mask & last.mask]
    return Reason(text, [parity, last, *beside], premises)


@breach(LayoutParity)
def _broken_layout_parity(state: State, parity: LayoutParity) -> Reason:
    sure = parity.tally(state)[0]
    branches = type_amount(BRANCH, len(sure)) + f" ({_cells(state, sure)})" * bool(sure)
    if isinstance(parity, StretchEnds):
        lane = parity.lane
        if parity.passing:
            less = f"less {branches}" if sure else "none of them"
            branches = f"{type_amount(BRANCH, lane.counts[BRANCH])}, {less} in mid-stretch"
        else:
            branches = (
                f"{branches} with the stretch as stem" if sure else "no branch that is an end"
            )
        text = (
            f"Stretches of line have two ends each, but those along {line_name(lane.name)} have "
            f"an odd number of ends: {type_amount(TURN, lane.counts[TURN])} and {branches}."
        )
    else:
        assert isinstance(parity, EvenBranches)
        text = (
            f"The {parity.lines} with a count hold {type_amount(BRANCH, parity.total)} and the "
            f"others {branches}, an odd total, so the exits of the cells cannot all pair up."
        )
    return Reason(text, [parity], _decided(state, parity, None, 0))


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
        odd = (drawn.bit_count() + parity.branches) % 2
        yield Deduction([(used if odd else unused)(lowest(unsure))], _why_branch_parity, parity)


def _band(state: State, parity: BranchParity) -> tuple[str, list[Fact]]:
    drawn, unsure = parity.tally(state)
    verb, them = ("hold", "them") if parity.depth > 1 else ("holds", "it")
    text = (
        f"{capitalised(line_name(parity.band))} {verb} {type_amount(BRANCH, parity.branches)}, "
        f"so {_parity(parity.branches)} of lines must leave {them}"
    )
    closed = parity.mask & ~drawn & ~unsure
    return text, [*map(used, bits(drawn)), *map(unused, bits(closed))]


def _why_branch_parity(state: State, parity: BranchParity) -> Reason:
    (text, premises), (drawn, unsure) = _band(state, parity), parity.tally(state)
    count, edge = drawn.bit_count(), state.model.name(lowest(unsure))
    verdict = "used" if (count + parity.branches) % 2 else "not used"
    so_far = capitalised(counted(count, "line does", "lines do"))
    text = (
        f"{_ODD_EXITS}. {text}. {so_far} so far, and only {edge} is undecided, so it is {verdict}."
    )
    return Reason(text, [parity], premises)


@breach(BranchParity)
def _broken_branch_parity(state: State, parity: BranchParity) -> Reason:
    text, premises = _band(state, parity)
    count = parity.tally(state)[0].bit_count()
    found = f"{spelled(count)} {'does' if count == 1 else 'do'}" if count else "none does"
    return Reason(f"{text}, but {found}.", [parity], premises)
