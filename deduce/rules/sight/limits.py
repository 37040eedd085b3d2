"""Counting a clue's cells within limits that its surroundings set."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations

from deduce.core.constraints.shading import Colouring
from deduce.core.constraints.sight import Sight
from deduce.core.facts import BLACK, Fact, value_of, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import capitalised, names
from deduce.rules.registry import technique
from deduce.rules.sight._arms import TOWARDS, forced_by, miscount, the, verdict
from deduce.rules.sight._bans import checkered_ends, diagonals, enclosures, shared_runs
from deduce.rules.sight._cavern import Ban, Cavern, caverns, has_clues, open_clues, reason_under
from deduce.rules.sight._layouts import (
    Family,
    counts,
    every,
    family,
    meet,
    surviving,
    tightened,
    union,
    without,
)

Source = Callable[[State, Cavern, Sight, Family], Iterable[Ban]]


def _found(state: State, clue: Sight, layouts: Family, bans: Sequence[Ban]) -> list[list[Fact]]:
    """What the bans force: each arm's cave cells, and the cells that stop arms where they are."""
    left = surviving(layouts, clue.count, [ban.layouts for ban in bans])
    fits = union(left)
    arms = [forced_by(state.dom, clue.arms[way], fits[way]) for way in range(4) if left]
    stops = [facts[0] for facts in arms if facts and value_of(facts[0]) == BLACK]
    caves = [[fact for fact in facts if value_of(fact) != BLACK] for facts in arms]
    return [facts for facts in (*caves, stops) if facts]


def _limited(
    state: State, grid: Colouring, sources: Sequence[Source], size: int = 1
) -> Iterator[Deduction]:
    cavern = state.model.derived(caverns)[grid]
    for clue, layouts in open_clues(state, cavern):
        bans = [
            ban
            for source in sources
            for ban in source(state, cavern, clue, layouts)
            if tightened(meet(layouts, ban.layouts), clue.count)
        ]
        if len(bans) < size or not _found(state, clue, layouts, bans):
            continue
        # What fewer limits would show belongs to an easier technique.
        fewer = (_found(state, clue, layouts, each) for each in combinations(bans, size - 1))
        told = {fact for found in fewer for facts in found for fact in facts}
        for chosen in combinations(bans, size):
            for facts in _found(state, clue, layouts, chosen):
                if not told.issuperset(facts):
                    told.update(facts)
                    yield Deduction(facts, _why_limited, clue, chosen, facts)


def _why_limited(state: State, clue: Sight, bans: Sequence[Ban], facts: list[Fact]) -> Reason:
    def told(brief: bool) -> str:
        sentences = zip(bans, (the(clue), "it" if brief else the(clue)), strict=False)
        return " ".join(
            capitalised(ban.grounds(state, brief).text.format(it=it)) for ban, it in sentences
        )

    count, so = _counting(state, clue, bans, facts), f"So {verdict(state, facts)}."
    texts = f"{told(False)} {count}{so}", f"{told(True)} {count}{so}", f"{told(True)} {so}"
    return reason_under(state, clue, bans, facts, texts)


def _counting(state: State, clue: Sight, bans: Sequence[Ban], facts: list[Fact]) -> str:
    """How the count goes wrong, within the bans, if a fact is denied."""
    lengths = clue.lengths(state.dom)
    left = [every(lengths)]
    for ban in bans:
        left = list(without(left, ban.as_told(state)))
    places = {cell: (way, at) for way, arm in enumerate(clue.arms) for at, cell in enumerate(arm)}
    rules = [rule for ban in bans for rule in ban.grounds(state, True).constraints]
    namesake = any(isinstance(rule, Sight) and rule.count == clue.count for rule in rules)
    subject = the(clue) if namesake else f"the {clue.count}"
    if value_of(facts[0]) == BLACK:
        denials = [family({way: -2 << at}) for way, at in (places[var_of(it)] for it in facts)]
        case = f"{names(state.model, map(var_of, facts), 'or')} were cave, {subject}"
    else:
        way, at = places[var_of(facts[-1])]
        denials = [family({way: (2 << at) - 1})]
        case = f"{subject} saw fewer than {at + 1} cells {TOWARDS[way]}, it"
        if not facts[1:]:
            case = f"{state.model.name(var_of(facts[0]))} were shaded, {subject}"
    seen = counts(meet(layouts, denial) for layouts in left for denial in denials)
    return f"If {case} would see {miscount(seen, clue.count)}. " if seen else ""


@technique(
    "diagonal-cave",
    "Diagonal cave cell",
    tier=2,
    cost=26,
    on=Colouring,
    when=has_clues,
    probe=False,
    summary="A clue with little to spare touches a cave cell at a corner.",
    aliases=("diagonal-2",),
)
def diagonal_cave(state: State, grid: Colouring) -> Iterator[Deduction]:
    """To avoid a checkerboard, the clue sees one of the two cells that it shares with that corner.
    A 2 has then had its fill, so its other two neighbours are shaded."""
    return _limited(state, grid, [diagonals])


@technique(
    "shared-sight",
    "Shared sight",
    tier=3,
    cost=32,
    on=Colouring,
    when=has_clues,
    summary="Two clues in one row or column could see each other.",
    aliases=("facing-clues",),
)
def shared_sight(state: State, grid: Colouring) -> Iterator[Deduction]:
    """Clues that see each other count the same run of cells along their line. So one clue limits
    how long the other's run can be, or shows that the two must be kept apart."""
    return _limited(state, grid, [shared_runs])


@technique(
    "barred-length",
    "Barred length",
    tier=3,
    cost=33,
    on=Colouring,
    when=has_clues,
    summary="A line of sight would wall in some shading, or end in a checkerboard.",
)
def barred_length(state: State, grid: Colouring) -> Iterator[Deduction]:
    """That direction cannot have that length, and the clue must make its number without it."""
    return _limited(state, grid, [checkered_ends, enclosures])


@technique(
    "two-limits",
    "Two limits",
    tier=3,
    cost=36,
    on=Colouring,
    when=has_clues,
    summary="A clue is hemmed in twice: by clues in its lines, checkerboards or walled-in shading.",
)
def two_limits(state: State, grid: Colouring) -> Iterator[Deduction]:
    """Each limit alone leaves the clue a choice, but it has to make its number within both."""
    return _limited(state, grid, [diagonals, shared_runs, checkered_ends, enclosures], 2)
