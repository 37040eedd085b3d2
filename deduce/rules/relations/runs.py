"""Runs of dots of one colour within a house."""

from collections.abc import Iterable, Iterator, Sequence

from deduce.core.bits import bits, intersection, lowest, union
from deduce.core.constraints.base import Domains
from deduce.core.constraints.runs import DotRun
from deduce.core.facts import Fact, differs
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.figures import Cue, clue, group
from deduce.rules.kit.fits import known_clauses
from deduce.rules.kit.premises import candidates, limited, narrowing, needed, newest_first, struck
from deduce.rules.kit.words import conclusion, first_that_fits, listing, names, removals, values
from deduce.rules.registry import breach, technique

MOST_STARTS = MOST_CASES // 2  # digits of one cell, from each of which a run may rise or fall


@technique(
    "dot-run",
    "Run of dots",
    tier=2,
    cost=21,
    on=DotRun,
    summary="Dots of one colour join three or more cells of a house, end to end.",
    aliases=("white-chain", "black-chain", "dot-chain"),
)
@by_candidates
def dot_run(state: State, run: DotRun) -> Iterator[Deduction]:
    """A change of direction would repeat a digit in the house, so the digits rise or fall all the
    way along, and each candidate needs a whole run to belong to.
    """
    domains = run.read(state.dom)
    if not (left := run.table.narrowed(domains)) or left == domains:
        return
    start = min(range(len(domains)), key=lambda at: domains[at].bit_count())
    losses = sum(map(int.bit_count, domains)) - sum(map(int.bit_count, left))
    is_few = domains[start].bit_count() <= MOST_STARTS or len(run.table.cases) <= MOST_CASES
    roomy = zip(run.scope, domains, run.table.narrowed(run.read(state.model.domains)), strict=True)
    cramped = [differs(cell, it) for cell, held, fits in roomy for it in bits(held & ~fits)]
    if is_few and (losses > 1 or cramped):
        facts = narrowing(run.scope, domains, left)
        yield Deduction(facts, _why_few, run, start, facts)
    elif cramped:
        yield Deduction(cramped, _why_no_room, run, cramped)
    else:
        for at, cell in enumerate(run.scope):
            if lost := bits(domains[at] & ~left[at])[:MOST_STARTS]:
                yield Deduction([differs(cell, it) for it in lost], _why_stranded, run, at, lost)


def _written(ways: Iterable[Domains]) -> str:
    """`1-2-4 or 2-4-8`."""
    return listing(("-".join(str(lowest(it)) for it in way) for way in sorted(ways)), "or")


def _obstacles(state: State, run: DotRun, ways: Iterable[Domains]) -> list[Fact]:
    """A missing candidate for each of some runs that do not fit; the same one, where it can be."""
    found: list[Fact] = []
    for way in ways:
        lacking = [
            differs(cell, lowest(it))
            for cell, it in zip(run.scope, way, strict=True)
            if not state.dom[cell] & it
        ]
        if not any(fact in found for fact in lacking):
            found.append(newest_first(state, lacking)[-1])
    return sorted(found)


def _reason(
    state: State, run: DotRun, texts: Iterable[str], premises: Sequence[Fact], *marks: Cue
) -> Reason:
    cells = names(state.model, run.scope)
    opening = (
        f"{run.pairing.name.capitalize()}s join {cells} in {run.house.name}, so they {run.steps}."
    )
    text = first_that_fits(f"{opening} {it}" for it in texts)
    figure = [clue(*run.dots), group(run.scope, phrase=cells), *marks]
    # From its dots alone, a long run takes the checker more cases than tier 2 is allowed.
    rules = [*run.dots, run.house, *[run] * (len(run.scope) > 3)]
    return Reason(text, rules, premises, figure=figure)


def _why_few(state: State, run: DotRun, start: int, facts: Sequence[Fact]) -> Reason:
    model, cell, live = state.model, run.scope[start], run.table.live(run.read(state.dom))
    tried, premises, opening = run.table.cases, [], "They are"
    if len(tried) > MOST_CASES:
        tried = [way for way in tried if way[start] & state.dom[cell]]
        premises = limited(
            state, cell, state.dom[cell] | ~union(way[start] for way in run.table.cases)
        )
        opening = (
            f"With {values(model, cell, state.dom[cell], 'or')} in {model.name(cell)}, they are"
        )
    left, ways = f"{opening} {_written(tried)}.", _written(live)
    if obstacles := _obstacles(state, run, (way for way in tried if way not in live)):
        left += f" As {next(conclusion(model, obstacles))}, that leaves {ways}."
    texts = (
        f"{it} So {outcome}."
        for outcome in conclusion(model, facts)
        for it in (left, f"Only {ways} fits.")
    )
    return _reason(state, run, texts, premises + obstacles)


def _why_no_room(state: State, run: DotRun, facts: Sequence[Fact]) -> Reason:
    text = "A cell inside the run needs enough digits both above and below its own"
    return _reason(state, run, (f"{text}, so {it}." for it in conclusion(state.model, facts)), [])


def _why_stranded(state: State, run: DotRun, at: int, lost: Sequence[int]) -> Reason:
    ways = [way for way in run.table.cases if lowest(way[at]) in lost]
    name, digits, obstacles = (
        state.model.name(run.scope[at]),
        listing(lost, "or"),
        _obstacles(state, run, ways),
    )
    start = f"With {digits} in {name} they would be {_written(ways)}"
    texts = (
        f"{start}, but {it}. So {name} is not {digits}."
        for it in conclusion(state.model, obstacles)
    )
    return _reason(state, run, texts, obstacles)


@technique(
    "run-pointing",
    "Certain digit of a run",
    tier=2,
    cost=23,
    on=DotRun,
    summary="Every way to fill a run of dots uses one digit, which is a candidate elsewhere in its "
    "house.",
)
def run_pointing(state: State, run: DotRun) -> Iterator[Deduction]:
    """Three cells joined by black dots are 1-2-4 or 2-4-8, so they take the 2 and the 4."""
    if not (others := run.house.mask & ~run.mask & ~state.placed):
        return
    sets = {union(way) for way in run.table.live(run.read(state.dom))}
    if sets and (sure := intersection(sets) & union(state.dom[cell] for cell in bits(others))):
        facts = struck(state, others, sure)
        yield Deduction(facts, _why_certain, run, sure, facts)


def _why_certain(state: State, run: DotRun, sure: int, facts: Sequence[Fact]) -> Reason:
    def left(domains: Domains) -> list[int]:
        return sorted({union(way) for way in run.table.live(domains)})

    domains, known, premises = known_clauses(
        state, run.scope, lambda domains: all(not sure & ~it for it in left(domains))
    )
    sets = listing(("-".join(map(str, bits(it))) for it in left(domains)), "or")
    holds = f"hold {sets}, in one direction or the other, which uses {listing(bits(sure))}"
    texts = (
        f"{opening} {holds}. That removes {removals(state.model, facts, 60)}."
        for opening in (f"As {known}, they" if known else "They", "They can only")
    )
    return _reason(state, run, texts, premises, group(facts=candidates(state, run.mask, sure)))


@breach(DotRun)
def _broken_run(state: State, run: DotRun) -> Reason:
    model, premises = state.model, needed(state, run)
    text = f"{names(model, run.scope)} must {run.steps} along their {run.pairing.name}s"
    text += f", but {next(conclusion(model, premises))}." if premises else ", which is too far."
    return Reason(
        text, [*run.dots, run.house], premises, figure=[group(run.scope), clue(*run.dots)]
    )
