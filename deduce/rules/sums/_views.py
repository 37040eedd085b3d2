"""Arguments about one clued line, as functions of its candidates alone.

That lets them be remembered, and be tried again on fewer facts to find the premises that they
need. A step is worded from just those premises, so it never leans on a fact that it does not cite.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar

from deduce.core.bits import bits, is_single, mask_of
from deduce.core.combinations import crossed, settled
from deduce.core.constraints.base import MEMO_LIMIT, Domains
from deduce.core.constraints.sums import BetweenSum, LineSum, RunSums
from deduce.core.facts import (
    EMPTY,
    Fact,
    allowed_by,
    differs,
    equals,
    is_positive,
    value_of,
    var_of,
)
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.premises import candidates
from deduce.rules.sums._words import Voice

C = TypeVar("C")
K = TypeVar("K", bound=Hashable)
MOST_CASES = 6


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


@lru_cache(maxsize=MEMO_LIMIT)
def entries_only(domains: Domains, members: int, others: int) -> Domains:
    """A line without its pencil marks: only its entries, and which cells hold members."""
    coarse = [
        (values & members and members) | (values & others and others)
        if values & (values - 1)
        else values
        for values in domains
    ]
    return crossed(tuple(coarse))


def deductions(
    state: State, line: RunSums | BetweenSum, *views: View[Any, Any], lead: str = ""
) -> list[Deduction]:
    """What some views find in a line. `lead` opens each explanation."""
    found = _findings(views, line.clue, line.read(state))
    if not found:
        return []
    return [
        Deduction(_facts(line, before, after), _why, line, view, key, before, after, lead)
        for view, key, before, after in found
    ]


@lru_cache(maxsize=3 * MEMO_LIMIT)
def _findings(
    views: tuple[View[C, K], ...], clue: C, known: Domains
) -> Sequence[tuple[View[C, K], K, Domains, Domains]]:
    """Each view and key that tells something, with the candidates before and after."""
    domains = crossed(known)
    found: dict[Domains, tuple[View[C, K], K]] = {}
    if sum(map(int.bit_count, domains)) <= len(domains):
        return ()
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


def _facts(line: LineSum, before: Domains, after: Domains) -> list[Fact]:
    facts = []
    for cell, old, new in zip(line.scope, before, after, strict=True):
        if old != new and is_single(new):
            facts.append(equals(cell, new.bit_length() - 1))
        elif old != new:
            facts += [differs(cell, value) for value in bits(old & ~new)]
    return facts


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

    def follows(domains: Domains) -> bool:
        allowed = view.allows(line.clue, domains, key)
        return bool(allowed and not any(domains[at] & allowed[at] & ban for at, ban in banned))

    def is_forced(known: Domains) -> bool:
        line_now = list(known)
        for at, ban in banned:
            line_now[at] = known[at] & ban
            if not line.rules_out(crossed(tuple(line_now))):
                return False
            line_now[at] = known[at] & ~ban
        return True

    domains, premises = fewest_premises(state, line.scope, follows)
    voice, allowed = Voice(line), view.allows(line.clue, domains, key) or ()
    text = voice.concluded(
        lead + view.words(voice, line.clue, domains, key), before, after, allowed
    )
    return _reason(state, line, text, premises, is_forced)


def _reason(
    state: State, line: LineSum, text: str, facts: list[Fact], suffice: Callable[[Domains], bool]
) -> Reason:
    """Facts that shorten the text, but that the clue can do without, go uncited if they are plain.

    An entry and what it crosses out stay on the board; an uncited pencil mark may be pruned.
    """
    model, board = state.model, state.base or state
    premises, focus = facts, []
    for plain in [fact for fact in facts if _is_plain(board, fact)]:
        others = [fact for fact in premises if fact != plain]
        known = {cell: model.domains[cell] for cell in line.scope}
        for fact in others:
            known[var_of(fact)] &= allowed_by(fact)
        if suffice(tuple(known.values())):
            premises = others
            focus += [plain] * is_positive(plain)
    if focus:
        # A board shows a focus in place of the crossed-out premises, so their cells must join it.
        marked = (fact for fact in premises if not is_positive(fact))
        focus += candidates(state, mask_of(map(var_of, marked)))
    return Reason(text, [line], premises, focus)


def _is_plain(board: State, fact: Fact) -> bool:
    if is_positive(fact):
        return board.holds(fact)
    seen = board.model.peers[var_of(fact)] & board.placed
    return value_of(fact) != EMPTY and bool(seen & board.can[value_of(fact)])


def breach_of(
    state: State, line: LineSum, fails: Callable[[Domains], bool], words: Callable[[Domains], str]
) -> Reason:
    domains, premises = fewest_premises(state, line.scope, fails)
    return _reason(
        state, line, words(domains), premises, lambda left: line.rules_out(crossed(left))
    )


def fewest_premises(
    state: State, cells: Sequence[int], holds: Callable[[Domains], bool]
) -> tuple[Domains, list[Fact]]:
    """Forget all that an argument can do without: the candidates then left, and the facts kept."""
    full = state.model.domains[cells[0]]
    if holds(blank := (full,) * len(cells)):
        return blank, []
    kept = [state.dom[cell] for cell in cells]
    filled = [state.is_placed(cell) for cell in cells]
    # A number that stands in the line says for itself that the other cells lack it.
    standing = settled([values for values, done in zip(kept, filled, strict=True) if done])
    plain = [v if done else v | standing for v, done in zip(kept, filled, strict=True)]
    if plain != kept and holds(crossed(tuple(plain))):
        kept = plain

    def forget(position: int, values: int) -> bool:
        old = kept[position]
        kept[position] |= values
        if kept[position] != old and not holds(crossed(tuple(kept))):
            kept[position] = old
            return False
        return True

    for position, values in _forgettable(state, cells, filled):
        lost = values & ~kept[position]
        if not forget(position, lost) and not filled[position] and not is_single(lost):
            for value in bits(lost):
                forget(position, 1 << value)
    premises = []
    for cell, values, done in zip(cells, kept, filled, strict=True):
        if done and values != full:
            premises.append(equals(cell, state.value(cell)))
        else:
            premises += [differs(cell, value) for value in bits(full & ~values)]
    return crossed(tuple(kept)), premises


def _forgettable(
    state: State, cells: Sequence[int], filled: Sequence[bool]
) -> Iterator[tuple[int, int]]:
    """Values to give back: first what a what-if had to derive, and pencil marks before entries."""
    full = state.model.domains[cells[0]]
    order = sorted(enumerate(cells), key=lambda item: filled[item[0]])
    if base := state.base:
        for position, cell in order:
            if not base.is_placed(cell):
                yield position, full if filled[position] else base.dom[cell]
        order = [(at, cell) for at, cell in order if not filled[at] or base.is_placed(cell)]
    yield from ((position, full) for position, _ in order)
