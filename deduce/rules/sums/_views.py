"""Arguments about one clued line, as functions of its candidates alone.

That lets them be remembered, and be tried again on fewer facts to find the premises that they
need. A step is worded from those premises and the entries on the board, so it leans on no pencil
mark that it does not cite, and lists no option that an entry has ruled out.
"""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar

from deduce.core.bits import bits, is_single, mask_of
from deduce.core.cache import MEMO_LIMIT, remembered
from deduce.core.combinations import LINES_KEPT, crossed, settled
from deduce.core.constraints.base import Domains
from deduce.core.constraints.sums import BetweenSum, LineSum, RunSums
from deduce.core.facts import Fact, differs, equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.sums._premises import as_shown, fewest_premises, line_reason
from deduce.rules.sums._words import Voice

C = TypeVar("C")
K = TypeVar("K", bound=Hashable)
Bans = tuple[tuple[int, int], ...]  # positions, each with some values


class View(Generic[C, K]):
    """One way to look at a clue of type C. A key of type K says which part is looked at."""

    def keys(self, clue: C, domains: Domains) -> Iterable[K]:
        """The parts worth a look."""
        raise NotImplementedError

    def allows(self, clue: C, domains: Domains, key: K) -> Sequence[int] | None:
        """The values that the argument leaves to each position; None if it does not apply."""
        raise NotImplementedError

    def words(self, voice: Voice, clue: C, domains: Domains, key: K) -> str:
        """The argument, in whole sentences, without its conclusion."""
        raise NotImplementedError


@remembered
def entries_only(domains: Domains, members: int, others: int) -> Domains:
    """A line without its pencil marks: only its entries, and which cells hold members."""
    coarse = [
        (values & members and members) | (values & others and others)
        if values & (values - 1)
        else values
        for values in domains
    ]
    return crossed(tuple(coarse))


class Argument:
    """What a view of a clue shows: that some positions lack some values."""

    def __init__(self, view: View[C, K], clue: C, key: K, banned: Bans) -> None:
        self.view: View[Any, Any] = view
        self.clue, self.key, self.banned = clue, key, banned

    def follows(self, domains: Domains) -> bool:
        """Whether it can be made from some candidates."""
        allowed = self.view.allows(self.clue, domains, self.key)
        return bool(allowed and not any(domains[at] & allowed[at] & ban for at, ban in self.banned))


# Equal arguments share one object, and so share what is remembered about it.
_argument = lru_cache(maxsize=LINES_KEPT)(Argument)


def deductions(
    state: State, line: RunSums | BetweenSum, *views: View[Any, Any], lead: str = ""
) -> list[Deduction]:
    """What some views find in a line. `lead` opens each explanation."""
    found = _findings(views, line.clue, line.read(state))
    if not found:
        return []
    return [
        Deduction(_facts(line.scope, before, after), _why, line, view, key, before, after, lead)
        for view, key, before, after in found
    ]


@lru_cache(maxsize=3 * MEMO_LIMIT)
def _findings(
    views: tuple[View[C, K], ...], clue: C, known: Domains
) -> Sequence[tuple[View[C, K], K, Domains, Domains]]:
    """Each view and key that tells something, with the candidates before and after."""
    domains = crossed(known)
    if sum(map(int.bit_count, domains)) <= len(domains):
        return ()
    found: dict[Domains, tuple[View[C, K], K]] = {}
    for view in views:
        for key in view.keys(clue, domains):
            if allowed := view.allows(clue, domains, key):
                after = tuple(map(int.__and__, domains, allowed))
                if after != domains and 0 not in after:
                    found.setdefault(after, (view, key))
    return tuple([(*by, _apart_from_entries(domains, after), after) for after, by in found.items()])


def _apart_from_entries(before: Domains, after: Domains) -> Domains:
    """The candidates before a step, less those that its own entries cross out without a word."""
    entered = settled(after)
    pairs = zip(before, after, strict=True)
    return tuple([old if is_single(new) else old & ~entered | new for old, new in pairs])


@lru_cache(maxsize=LINES_KEPT)
def _facts(cells: tuple[int, ...], before: Domains, after: Domains) -> tuple[Fact, ...]:
    facts = []
    for cell, old, new in zip(cells, before, after, strict=True):
        if old != new and is_single(new):
            facts.append(equals(cell, new.bit_length() - 1))
        elif old != new:
            facts += [differs(cell, value) for value in bits(old & ~new)]
    return tuple(facts)


def _why(
    state: State,
    line: RunSums | BetweenSum,
    view: View[Any, K],
    key: K,
    before: Domains,
    after: Domains,
    lead: str,
) -> Reason:
    banned = [
        (position, ~new if is_single(new) else old & ~new)
        for position, (old, new) in enumerate(zip(before, after, strict=True))
        if old != new
    ]

    argument = _argument(view, line.clue, key, tuple(banned))

    def is_forced(known: Domains) -> bool:
        line_now = list(known)
        for at, ban in banned:
            line_now[at] = known[at] & ban
            if not line.rules_out(crossed(tuple(line_now))):
                return False
            line_now[at] = known[at] & ~ban
        return True

    domains, premises = fewest_premises(state, line.scope, argument.follows)
    shown = as_shown(state, line.scope, domains)
    text = _text(line, argument, domains, shown, before, after, lead)
    return line_reason(state, line, text, premises, is_forced)


@lru_cache(maxsize=LINES_KEPT // 4)
def _text(
    line: LineSum,
    argument: Argument,
    cited: Domains,
    shown: Domains,
    before: Domains,
    after: Domains,
    lead: str,
) -> str:
    view, clue, key = argument.view, argument.clue, argument.key
    voice = Voice(line, mask_of(at for at, _ in argument.banned))
    domains = shown if argument.follows(shown) else cited
    allowed = view.allows(clue, domains, key) or ()
    return voice.concluded(lead + view.words(voice, clue, domains, key), before, after, allowed)
