"""A rule that can still be met in only a few ways."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, product

from deduce.core.bits import bits
from deduce.core.constraints.base import Constraint, Domains
from deduce.core.constraints.houses import NUMBERS, shared_house
from deduce.core.constraints.listed import Listed, ListedGrid
from deduce.core.facts import Fact, differs
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.cases import Split, Way, agreed, allowed_in_any, few, way_facts
from deduce.rules.kit.figures import clue
from deduce.rules.kit.premises import least_known
from deduce.rules.kit.words import capitalised, listing, names, values
from deduce.rules.registry import technique


def _rivals(rule: Listed) -> list[tuple[int, int]]:
    """The places in a rule's scope whose cells share a house."""
    peers, places = rule.sheet.model.peers, enumerate(rule.scope)
    return [(i, j) for (i, one), (j, other) in combinations(places, 2) if peers[one] >> other & 1]


def _fillings(rule: Listed, domains: Domains) -> list[Domains]:
    """The ways to meet a rule with no number twice in a house; none, if there are many."""
    rivals = _rivals(rule)
    ways = (
        way
        for case in rule.table.live(domains)
        for way in product(
            *([1 << it for it in bits(a & b)] for a, b in zip(case, domains, strict=True))
        )
        if not any(way[i] & way[j] & NUMBERS for i, j in rivals)
    )
    return sorted(set(few(ways)))


def _ways(state: State, rule: Listed) -> list[Way[Domains]]:
    fillings = _fillings(rule, rule.read(state.dom)) if rule.mask & state.unplaced else []
    return [Way(each, way_facts(state, rule.scope, each)) for each in fillings]


def _no_flaw(_: State) -> None:
    return None


@technique(
    "few-cases",
    "Few cases",
    tier=2,
    cost=25,
    on=Listed,
    when=lambda rule: rule.general,
    summary="A clue can be met in at most six ways, and none of them uses some candidate.",
)
@by_candidates
def few_cases(state: State, rule: Listed) -> Iterator[Deduction]:
    """One of the ways is right, so whatever they all share is true."""
    if facts := agreed(state, rule.scope, _fillings(rule, rule.read(state.dom))):
        yield Deduction(facts, _why_agreed, rule, facts, "")


@technique(
    "every-case-agrees",
    "Every case agrees",
    tier=3,
    cost=30,
    on=ListedGrid,
    summary="Each of a clue's few ways puts the same number in sight of another cell.",
)
def every_case_agrees(state: State, grid: ListedGrid) -> Iterator[Deduction]:
    """Whichever way is right, that cell cannot repeat the number."""
    for rule in grid.rules:
        if split := Split(state, _ways(state, rule), _no_flaw).standing:
            around = bits(state.model.numbers & state.unplaced & ~rule.mask)
            left = allowed_in_any([sketch.dom[cell] for cell in around] for _, sketch in split)
            for cell, kept in zip(around, left, strict=True):
                if facts := [differs(cell, value) for value in bits(state.dom[cell] & ~kept)]:
                    lost = values(state.model, cell, state.dom[cell] & ~kept)
                    seen = f" Each puts {lost} in a cell that {state.model.name(cell)} sees."
                    yield Deduction(facts, _why_agreed, rule, facts, seen).sized(len(split))


@technique(
    "starved-neighbour",
    "Starved neighbour",
    tier=3,
    cost=38,
    on=ListedGrid,
    by_cases=True,
    summary="Some of a clue's few ways leave another cell, house or clue with nothing that fits.",
)
def starved_neighbour(state: State, grid: ListedGrid) -> Iterator[Deduction]:
    """Drop the ways that break a rule as soon as they are written in. The rest hold the truth."""
    for rule in grid.rules:
        split = Split(state, _ways(state, rule))
        if any(split.flaws) and (facts := split.shared(rule.scope)):
            yield Deduction(facts, _why_split, rule, split, facts, "").sized(len(split.flaws))


def _why_agreed(state: State, rule: Listed, facts: Sequence[Fact], more: str) -> Reason:
    return _why_split(state, rule, Split(state, _ways(state, rule), _no_flaw), facts, more)


def _why_split(
    state: State, rule: Listed, split: Split[Domains], facts: Sequence[Fact], more: str
) -> Reason:
    model, ways = state.model, _fillings(rule, rule.read(state.dom))
    _, premises = least_known(state, rule.scope, lambda left: _fillings(rule, left) == ways)
    pairs = ((rule.scope[i], rule.scope[j]) for i, j in _rivals(rule))
    cited: list[Constraint] = [rule, *dict.fromkeys(shared_house(model, *it) for it in pairs)]
    name = partial(_written, rule)
    they = names(model, rule.scope)
    they = "they" if they in rule.rule else they
    text = (
        f"{capitalised(rule.rule)}, so {they} can only be {listing(map(name, ways), 'or')}.{more}"
    )
    return split.reason(state, facts, Reason(text, cited, premises, figure=[clue(rule)]), name)


def _written(rule: Listed, way: Domains) -> str:
    """`1-2-4`."""
    places = zip(rule.scope, way, strict=True)
    return "-".join(values(rule.sheet.model, cell, value) for cell, value in places)
