"""A clue's four arms: what their lengths force, and how to say it."""

from collections.abc import Callable, Iterable, Sequence

from deduce.core.bits import bits, is_single, lowest
from deduce.core.constraints.sight import Lengths, Sight
from deduce.core.facts import BLACK, WHITE, Fact, equals, value_of, var_of
from deduce.core.state import State
from deduce.rules.kit.words import HEADINGS, listing, names

OPEN = 1 << BLACK | 1 << WHITE
TOWARDS = ("upward", "to the right", "downward", "to the left")
Domains = Sequence[int]


def the(clue: Sight) -> str:
    return f"the {clue.count} at {clue.sheet.name(clue.square)}"


def cells(number: int) -> str:
    return f"{number} cell{'s' * (number != 1)}"


def tally(amounts: Sequence[int]) -> str:
    """`4 cells (itself, 2 up and 1 left)`."""
    parts = [f"{amount} {way}" for way, amount in zip(HEADINGS, amounts, strict=True) if amount]
    return f"{cells(1 + sum(amounts))} ({listing(['itself', *parts])})"


def miscount(seen: int, count: int) -> str:
    """How a set of totals misses a clue's number, to follow `would see`."""
    below, above = seen & (1 << count) - 1, seen >> count << count
    if not above:
        return f"at most {cells(below.bit_length() - 1)} in all"
    if not below:
        return f"at least {cells(lowest(above))} in all"
    return (
        f"too few cells or too many ({below.bit_length() - 1} at most, or {lowest(above)} and up)"
    )


def choices(numbers: int) -> str:
    """A set of numbers: `3`, `2 or 5`, `1 to 4 or 7`. A long list is given by its two ends."""
    span = f"{lowest(numbers)} to {numbers.bit_length() - 1}"
    parts: list[str] = []
    while numbers:
        run = numbers & ~(numbers + (numbers & -numbers))
        numbers ^= run
        members = bits(run)
        parts += [f"{members[0]} to {members[-1]}"] if len(members) > 2 else map(str, members)
    return listing(parts, "or") if len(parts) <= 5 else span


def forced_by(dom: Domains, arm: Sequence[int], lengths: int) -> list[Fact]:
    """What is new, if an arm has one of some lengths."""
    least = lowest(lengths)
    facts = [equals(cell, WHITE) for cell in arm[:least] if dom[cell] == OPEN]
    if is_single(lengths) and least < len(arm) and dom[arm[least]] == OPEN:
        facts.append(equals(arm[least], BLACK))
    return facts


def verdict(state: State, facts: Sequence[Fact]) -> str:
    """`r1c1 and r1c2 are cave, and r1c3 is shaded`."""
    parts = []
    for colour in (WHITE, BLACK):
        if found := [var_of(fact) for fact in facts if value_of(fact) == colour]:
            word, verb = state.model.variables[found[0]].words[colour], "are" if found[1:] else "is"
            parts.append(f"{names(state.model, found, most=5)} {verb} {word}")
    return ", and ".join(parts)


def essential(
    state: State,
    among: Iterable[int],
    facts: Sequence[Fact],
    fails: Callable[[Domains], object],
    granted: Sequence[Fact] = (),
) -> list[Fact]:
    """Known cells, none to spare, with which `fails` is true if any of the facts is denied.

    With no facts, it is true outright. In a what-if, cells known before it are kept in preference.
    The `granted` premises are cited in any case.
    """
    fixed = {var_of(fact) for fact in granted}
    known = [cell for cell in dict.fromkeys(among) if state.dom[cell] != OPEN and cell not in fixed]
    dom = state.model.domains[:]
    for cell in (*known, *fixed):
        dom[cell] = state.dom[cell]

    def follows() -> bool:
        for fact in facts:
            dom[var_of(fact)] = 1 << 1 - value_of(fact)
            holds = fails(dom)
            dom[var_of(fact)] = 1 << value_of(fact)
            if not holds:
                return False
        return bool(facts or fails(dom))

    for cell in sorted(known, key=(state.base or state).is_placed):
        dom[cell] = OPEN
        if not follows():
            dom[cell] = state.dom[cell]
        for fact in facts:
            dom[var_of(fact)] = OPEN
    return [*granted, *(equals(cell, state.value(cell)) for cell in known if dom[cell] != OPEN)]


def in_view(clue: Sight, lengths: Lengths, ways: Iterable[int] = range(4)) -> list[int]:
    """The cells that can matter to a clue, those farthest along each arm first."""
    return [it for way in ways for it in clue.arms[way][: lengths[way].bit_length() or None][::-1]]


def drawn(clue: Sight, layout: Sequence[int]) -> list[Fact]:
    """The cells of a layout: each arm's cave cells, and the shaded one that stops it."""
    arms = list(zip(clue.arms, layout, strict=True))
    facts = [equals(cell, WHITE) for arm, length in arms for cell in arm[:length]]
    return facts + [equals(arm[length], BLACK) for arm, length in arms if length < len(arm)]


def laid_out(state: State, clue: Sight, layout: Sequence[int]) -> State:
    board = state.copy()
    for fact in drawn(clue, layout):
        board.suppose(fact)
    return board


def own_premises(state: State, clue: Sight, facts: Sequence[Fact] = ()) -> list[Fact]:
    """The cells from which a clue alone forces some facts, or with none, is broken."""
    among = in_view(clue, clue.lengths(state.dom))
    return essential(state, among, facts, clue.fails)
