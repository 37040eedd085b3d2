"""Listing the few ways in which something can be, and keeping what they share.

A step of tier 3 or below may pencil each way in, and drop those that break a rule on sight. It may
not follow a way any further, nor split it again: that is a what-if.

    split = Split(state, few(ways))
    if facts := split.shared(scope):
        yield Deduction(facts, _why, split, facts)
    ...
    return split.reason(state, facts, Reason("It has three layouts.", [clue], premises), name)
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from deduce.core.bits import bits, is_single, lowest
from deduce.core.constraints.base import Constraint, Domains
from deduce.core.constraints.houses import shared_house
from deduce.core.facts import Fact, differs, equals, is_positive, value_of, var_of
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Reason
from deduce.rules.kit.breaches import breach_reason
from deduce.rules.kit.figures import Cue, Place, cues, ghost
from deduce.rules.kit.premises import narrowing
from deduce.rules.kit.words import conclusion, first_that_fits, listing, uncapitalised

T = TypeVar("T")


def few(ways: Iterable[T], most: int = MOST_CASES) -> list[T]:
    """All the ways if a step can name them, and otherwise none."""
    listed = list(islice(ways, most + 1))
    return listed if len(listed) <= most else []


def allowed_in_any(ways: Iterable[Sequence[int]]) -> Domains:
    """By place: the values that at least one way allows."""
    allowed: Domains = ()
    for way in ways:
        allowed = tuple(map(int.__or__, allowed, way)) if allowed else tuple(way)
    return allowed


def agreed(state: State, scope: Sequence[int], ways: Iterable[Sequence[int]]) -> list[Fact]:
    """The new facts that hold in every way, each of which gives a mask for each variable."""
    return narrowing(scope, [state.dom[var] for var in scope], allowed_in_any(ways))


def pencilled(state: State, facts: Iterable[Fact]) -> State:
    """The board with some facts written in, and a number crossed out of its houses."""
    sketch = state.branch()
    sketch.base = state.base or state
    for fact in facts:
        sketch.apply(fact)
    return sketch


def way_facts(state: State, scope: Sequence[int], way: Sequence[int]) -> list[Fact]:
    """What a way would write on the board."""
    facts = []
    for var, values in zip(scope, way, strict=True):
        if is_single(left := state.dom[var] & values):
            facts += state.news([equals(var, lowest(left))])
        else:
            facts += narrowing([var], [state.dom[var]], [values])
    return facts


# How a sketch is plainly wrong, as the function that will say so; None if it is not.
Flaw = Callable[[], Reason] | None


def first_flaw(sketch: State, shows: Callable[[Constraint], bool] | None = None) -> Flaw:
    """A cell with no candidate, or else the smallest rule that the new marks break on sight.

    `shows` says whether a rule is plainly broken, where its `broken` sees more than a reader would.
    """
    if 0 in sketch.dom:
        return lambda: breach_reason(sketch, None)
    parts: Sequence[Any] = sketch.model.parts
    touched = [parts[at] for at in bits(sketch.touched) if isinstance(parts[at], Constraint)]
    for rule in sorted(touched, key=lambda rule: len(rule.scope)):
        if shows(rule) if shows else rule.broken(sketch):
            return lambda: breach_reason(sketch, rule)
    return None


class Way(NamedTuple, Generic[T]):
    """One case: whatever its technique knows it by, and the facts that it writes in."""

    key: T
    facts: Sequence[Fact]


class Split(Generic[T]):
    """Ways of which one must hold, each pencilled in and looked at for one flaw."""

    def __init__(
        self,
        state: State,
        ways: Iterable[Way[T]],
        flaw: Callable[[State], Flaw] = first_flaw,
        pencil: Callable[[State, Iterable[Fact]], State] = pencilled,
    ) -> None:
        """`pencil` may add what a solver writes without thinking, such as the crosses by a line."""
        self.before = state.dom[:]
        self.sketches = [(way, pencil(state, way.facts)) for way in ways]
        self.flaws = [flaw(sketch) for _, sketch in self.sketches]

    @property
    def standing(self) -> list[tuple[Way[T], State]]:
        return [case for case, flaw in zip(self.sketches, self.flaws, strict=True) if not flaw]

    def shared(self, scope: Sequence[int]) -> list[Fact]:
        """The new facts about some variables that hold in every way that has no flaw."""
        left = allowed_in_any([sketch.dom[var] for var in scope] for _, sketch in self.standing)
        return narrowing(scope, [self.before[var] for var in scope], left)

    def reason(
        self,
        state: State,
        facts: Sequence[Fact],
        grounds: Reason,
        name: Callable[[T], str],
    ) -> Reason:
        """Why the facts hold. `grounds` says that there are no other ways, and cites what shows it.

        A way's name follows "with". Ways that fail for the same cause are told together.
        """
        constraints, premises = [*grounds.constraints], [*grounds.premises]
        figure: list[Cue] = cues(grounds.figure)
        faults: dict[str, Reason] = {}
        left = []
        for (way, sketch), flaw in zip(self.sketches, self.flaws, strict=True):
            words = name(way.key)
            if flaw and not all(map(sketch.holds, facts)):
                fault = faults[words] = flaw()
                rules, known = resting_on(state, way.facts, fault.premises)
                constraints += [*fault.constraints, *rules]
                premises += known
                figure += failing(way.facts, fault, words)
            else:
                left.append(words)
                rules, known = resting_on(state, way.facts, facts)
                constraints += rules
                premises += known
                figure.append(ghost(way.facts, phrase=words))
        rest = f"That leaves {listing(left, 'or')}, so" if faults and left else "So"
        text = first_that_fits(
            " ".join(filter(None, [grounds.text, told, link, f"{outcome}."]))
            for told in failures(faults)
            for outcome in conclusion(state.model, facts)
            for link in (rest, "So")
        )
        return Reason(text, constraints, premises, figure=figure)


def failures(faults: Mapping[str, Reason]) -> Iterator[str]:
    """Why some ways fail: in full, in brief, and with only the gist of each fault, or its rule."""
    full: dict[str, list[str]] = {}
    brief: dict[str, list[str]] = {}
    gists: dict[str, list[str]] = {}
    for way, fault in faults.items():
        rule = f"{fault.constraints[0].name} fails." if fault.constraints else fault.text
        full.setdefault(uncapitalised(fault.text), []).append(way)
        brief.setdefault(uncapitalised(fault.brief or fault.text), []).append(way)
        gists.setdefault(fault.gist or rule, []).append(way)
    for causes in (full, brief, gists):
        yield " ".join(f"With {listing(ways, 'or')}, {why}" for why, ways in causes.items())


def failing(facts: Iterable[Fact], fault: Reason, phrase: str) -> list[Cue]:
    """A case's ghost, and in its panel the rest of the figure that shows how it fails."""
    rest = (cue._replace(phrase=phrase) for cue in cues(fault.figure)[1:] if cue.role != "case")
    return [ghost(facts, breaking_places(fault), phrase=phrase), *rest]


def breaking_places(fault: Reason) -> list[Place]:
    """Where a contradiction shows: its figure's first mark, or else what it cites."""
    for cue in cues(fault.figure)[:1]:
        return [*cue.places] or [*map(var_of, cue.facts)]
    return [*fault.constraints[:1]] or [*map(var_of, fault.premises)]


def resting_on(
    state: State, written: Sequence[Fact], used: Iterable[Fact]
) -> tuple[list[Constraint], list[Fact]]:
    """What it takes, beyond the facts written in, for some facts to show on a sketch."""
    model, known = state.model, []
    houses: list[Constraint] = []
    for fact in used:
        var, value = var_of(fact), value_of(fact)
        if state.holds(fact):
            known.append(fact)
        elif fact in written or any(is_positive(it) and var_of(it) == var for it in written):
            continue
        elif is_positive(fact):
            others = bits(state.dom[var] & ~(1 << value))
            rules, _ = resting_on(state, written, [differs(var, other) for other in others])
            houses += rules
            known += state.knowledge(var)
        else:
            seen = (peer for peer in bits(model.peers[var]) if equals(peer, value) in written)
            houses += [shared_house(model, var, peer) for peer in islice(seen, 1)]
    return houses, known
