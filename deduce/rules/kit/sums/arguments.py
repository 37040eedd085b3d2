"""Arguments about one clued line, as functions of its candidates alone.

That lets them be remembered, and be tried again on fewer facts to find the premises that they
need. A step is worded from those premises and the entries on the board, so it leans on no pencil
mark that it does not cite, and lists no option that an entry has ruled out.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, Generic, NamedTuple, TypeVar

from deduce.core.bits import bits, has, is_single, mask_of
from deduce.core.cache import remembered
from deduce.core.combinations import crossed, settled
from deduce.core.constraints.base import Domains
from deduce.core.constraints.houses import NUMBERS
from deduce.core.constraints.sums import BetweenSum, RunSums
from deduce.core.facts import Fact
from deduce.core.sites import SumClue
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import Figure
from deduce.rules.kit.premises import narrowing, stated, widest
from deduce.rules.kit.sums.words import LineWords, shared_out
from deduce.rules.kit.words import capitalised, first_that_fits

C = TypeVar("C", bound=SumClue)
K = TypeVar("K", bound=Hashable)
Line = RunSums | BetweenSum
Bans = tuple[tuple[int, int], ...]  # positions, each with some values
Test = Callable[..., object]


class Argument(Generic[C, K]):
    """One way to look at a clue of type C. A key of type K says which part is looked at."""

    def keys(self, clue: C, domains: Domains) -> Iterable[K]:
        """The parts worth a look."""
        raise NotImplementedError

    def allows(self, clue: C, domains: Domains, key: K) -> Sequence[int] | None:
        """The values that the argument leaves to each position; None if it does not apply."""
        raise NotImplementedError

    def cases(self, clue: C, domains: Domains, key: K) -> int:
        """How many cases it has to rule out, where it applies."""
        return 0

    def tell(self, words: LineWords, clue: C, domains: Domains, key: K) -> Iterable[str]:
        """Draw the argument, and word it ever more shortly, without its conclusion."""
        raise NotImplementedError


class Application(NamedTuple):
    """An argument at work, with the line's candidates before and after it."""

    argument: Argument[Any, Any]
    key: Hashable
    before: Domains
    after: Domains
    cases: int


def deductions(
    state: State, line: Line, *arguments: Argument[Any, Any], lead: str = ""
) -> Iterator[Deduction]:
    """What some arguments find in a line. `lead` opens each explanation."""
    for found in _findings(arguments, line.clue, line.read(state.dom)):
        facts = narrowing(line.scope, found.before, found.after)
        yield Deduction(facts, _why, line, found, lead).sized(found.cases)


def _findings(
    arguments: Sequence[Argument[C, K]], clue: C, known: Domains
) -> Iterable[Application]:
    domains = crossed(known)
    if sum(map(int.bit_count, domains)) <= len(domains):
        return ()
    found: dict[Domains, Application] = {}
    for argument in arguments:
        for key in argument.keys(clue, domains):
            if allowed := argument.allows(clue, domains, key):
                after = tuple(map(int.__and__, domains, allowed))
                if after != domains and 0 not in after and after not in found:
                    before = _apart_from_entries(domains, after)
                    cases = argument.cases(clue, domains, key)
                    found[after] = Application(argument, key, before, after, cases)
    return found.values()


def _apart_from_entries(before: Domains, after: Domains) -> Domains:
    """The candidates before a step, less those that its own entries cross out without a word."""
    entered = settled(after)
    pairs = zip(before, after, strict=True)
    return tuple([old if is_single(new) else old & ~entered | new for old, new in pairs])


def _follows(
    argument: Argument[C, K], clue: C, key: K, banned: Bans, most: int, domains: Domains
) -> bool:
    """Whether an argument keeps some values from some positions, in at most so many cases."""
    allowed = argument.allows(clue, domains, key)
    if not allowed or any(domains[at] & allowed[at] & ban for at, ban in banned):
        return False
    return argument.cases(clue, domains, key) <= most


def _why(state: State, line: Line, found: Application, lead: str) -> Reason:
    banned = [
        (at, ~new if is_single(new) else old & ~new)
        for at, (old, new) in enumerate(zip(found.before, found.after, strict=True))
        if old != new
    ]
    most = found.cases and max(found.cases, 2)  # fewer premises are worth a second case, no more
    claim = (found.argument, line.clue, found.key, tuple(banned), most)
    domains, premises = line_premises(state, line.scope, _follows, *claim)
    text, figure = _told(line, found, domains, lead)
    return Reason(text, [line], premises, figure=figure)


@remembered
def _told(line: Line, found: Application, domains: Domains, lead: str) -> tuple[str, Figure]:
    argument, key, before, after, _ = found
    words = LineWords(line, mask_of(at for at, old in enumerate(before) if old != after[at]))
    told = [lead + capitalised(it) for it in argument.tell(words, line.clue, domains, key)]
    if isinstance(line, RunSums) and (shared := shared_out(words, line.clue)):
        told = [*(f"{shared} {it}" for it in told), *told]
    endings = words.conclusions(
        domains, before, after, argument.allows(line.clue, domains, key) or ()
    )
    texts = (f"{it} {ending}" for ending in endings for it in told)
    return first_that_fits(chain(texts, told[-1:])), words.figure


def line_premises(
    state: State, cells: Sequence[int], holds: Test, *args: Hashable
) -> tuple[Domains, list[Fact]]:
    """The candidates from which to tell an argument about a line, and the facts that it needs.

    It can be made from candidates for which `holds(*args, candidates)` is true. First goes what a
    what-if had to derive, and pencil marks go before entries.
    """
    board, known = state.base or state, tuple([state.dom[cell] for cell in cells])
    free, full = tuple([board.dom[cell] for cell in cells]), state.model.domains[cells[0]]
    entries = mask_of(at for at, cell in enumerate(cells) if state.is_placed(cell))
    cited = _widened(holds, args, known, free, full, entries)
    shown = _as_shown(board, cells, cited)
    return shown if holds(*args, shown) else crossed(cited), stated(state, cells, cited)


@remembered
def _widened(
    holds: Test, args: tuple[Hashable, ...], known: Domains, free: Domains, full: int, entries: int
) -> Domains:
    if holds(*args, blank := (full,) * len(known)):
        return blank
    # A number that stands in the line says for itself that the other cells lack it.
    standing = settled([known[at] for at in bits(entries)])
    plain = tuple([it if has(entries, at) else it | standing for at, it in enumerate(known)])
    known = plain if holds(*args, crossed(plain)) else known
    goals = [
        tuple([it if has(entries, at) == entered else 0 for at, it in enumerate(goal)])
        for goal in (free, blank)
        for entered in (False, True)
    ]
    return widest(known, goals, lambda left: holds(*args, crossed(left)), whole=entries)


def _as_shown(board: State, cells: Sequence[int], cited: Domains) -> Domains:
    """Some candidates, less those that an entry on the board rules out for all to see."""
    shown = []
    for cell, values in zip(cells, cited, strict=True):
        if board.is_placed(cell):
            shown.append(board.dom[cell])
            continue
        seen = board.model.peers[cell] & board.placed
        spare = bits(values & ~board.dom[cell] & NUMBERS)
        shown.append(values & ~mask_of(value for value in spare if seen & board.can[value]))
    return crossed(tuple(shown))
