"""Techniques that read one total."""

from collections.abc import Iterator

from deduce.core.constraints.totals import Overfull, Total
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.figures import group
from deduce.rules.kit.words import capitalised
from deduce.rules.registry import breach, technique
from deduce.rules.totals import _sums, _ways

breach(Total)(_sums.why_broken)


@breach(Overfull)
def _overfull(state: State, rule: Overfull) -> Reason:
    name, digits = capitalised(rule.house.name), state.model.domains[rule.scope[0]].bit_count()
    text = f"{name} has {len(rule.scope)} cells, but there are only {digits} digits."
    return Reason(text, [rule], (), figure=[group(rule.scope, phrase=name)])


@technique(
    "remainder",
    "Remainder",
    tier=1,
    cost=11,
    on=Total,
    summary="A sum has one empty cell left.",
    aliases=("last-in-cage",),
)
@by_candidates
def remainder(state: State, rule: Total) -> Iterator[Deduction]:
    """That cell makes up what the others leave."""
    return _sums.last_cell(state, rule)


@technique(
    "few-combinations",
    "Few combinations",
    tier=1,
    cost=15,
    on=Total,
    summary="Different digits make a sum in only a few ways: 7 in three cells is 1+2+4.",
    aliases=("cage-combinations", "unique-sum", "magic-block"),
)
@by_candidates
def few_combinations(state: State, rule: Total) -> Iterator[Deduction]:
    """One of those combinations is right, so a digit that is in none of them is not used."""
    return _ways.by_entries(state, rule)


@technique(
    "least-and-most",
    "Least and most",
    tier=1,
    cost=18,
    on=Total,
    summary="The least or the most that some cells can add up to leaves them little to spare.",
    aliases=("min-max", "sum-bounds"),
)
@by_candidates
def least_and_most(state: State, rule: Total) -> Iterator[Deduction]:
    """Cells that see each other differ, so three make at least 1+2+3. No cell can go further from
    its share of the least, or of the most, than there is to spare.
    """
    return _sums.bounds(state, rule, pencilled=False)


@technique(
    "sum-partners",
    "Sum partners",
    tier=2,
    cost=20,
    on=Total,
    summary="A sum has two empty cells, and a candidate of one has no partner in the other.",
    aliases=("crossing-sums",),
)
@by_candidates
def sum_partners(state: State, rule: Total) -> Iterator[Deduction]:
    """Each digit in the one cell needs one particular digit in the other."""
    return _sums.partners(state, rule)


@technique(
    "little-to-spare",
    "Little to spare",
    tier=2,
    cost=22,
    on=Total,
    summary="The lowest or the highest candidates of a sum's cells leave them little to spare.",
)
@by_candidates
def little_to_spare(state: State, rule: Total) -> Iterator[Deduction]:
    """No cell can go further from its share of the least or the most than there is to spare."""
    return _sums.bounds(state, rule)


@technique(
    "combinations-that-fit",
    "Combinations that fit",
    tier=2,
    cost=21,
    on=Total,
    by_cases=True,
    summary="Some of a sum's few combinations cannot be shared out among its cells' candidates.",
)
@by_candidates
def combinations_that_fit(state: State, rule: Total) -> Iterator[Deduction]:
    """One of the others is right, so a digit that is in none of them is not used."""
    return _ways.unused_digits(state, rule, _ways.misfits(rule.tally(state)))


@technique(
    "only-place-in-sum",
    "Only place in the sum",
    tier=2,
    cost=23,
    on=Total,
    summary="A sum's combinations need a digit that only one of its cells can take.",
    aliases=("required-digit",),
)
@by_candidates
def only_place_in_sum(state: State, rule: Total) -> Iterator[Deduction]:
    """If such a combination is right, that cell holds that digit, and none of the others."""
    return _ways.only_places(state, rule, _ways.misfits(rule.tally(state)))


@technique(
    "sum-pointing",
    "Sum pointing",
    tier=2,
    cost=23,
    on=Total,
    summary="Each of a sum's combinations has some digit, and a cell sees all its places there.",
    aliases=("cage-pointing",),
)
def sum_pointing(state: State, rule: Total) -> Iterator[Deduction]:
    """The digit is in one of those places, so that cell cannot repeat it."""
    return _ways.needed_digits(state, rule, _ways.misfits(rule.tally(state)))


@technique(
    "rest-of-the-sum",
    "Rest of the sum",
    tier=2,
    cost=27,
    on=Total,
    by_cases=True,
    summary="With a digit in one of a sum's cells, the others cannot make the rest.",
)
@by_candidates
def rest_of_the_sum(state: State, rule: Total) -> Iterator[Deduction]:
    """The rest is out of their reach, or none of its few combinations fits their candidates."""
    return _sums.trials(state, rule)
