"""The fewest facts about a clued line that an argument, or a contradiction, rests on."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from deduce.core.bits import bits, is_single, mask_of
from deduce.core.combinations import LINES_KEPT, crossed, settled
from deduce.core.constraints.base import Domains
from deduce.core.constraints.houses import NUMBERS
from deduce.core.constraints.sums import LineSum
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
from deduce.rules.deduction import Reason
from deduce.rules.kit.premises import candidates

Test = Callable[[Domains], bool]
Offer = tuple[int, int, bool]  # a position, values to give back to it, and whether it is filled


def line_reason(state: State, line: LineSum, text: str, facts: list[Fact], suffice: Test) -> Reason:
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


def as_shown(state: State, cells: Sequence[int], cited: Domains) -> Domains:
    """Some candidates, less those that an entry on the board rules out for all to see."""
    board, shown = state.base or state, []
    for cell, values in zip(cells, cited, strict=True):
        if board.is_placed(cell):
            shown.append(board.dom[cell])
            continue
        seen = board.model.peers[cell] & board.placed
        spare = bits(values & ~board.dom[cell] & NUMBERS)
        shown.append(values & ~mask_of(value for value in spare if seen & board.can[value]))
    return crossed(tuple(shown))


def breach_of(state: State, line: LineSum, fails: Test, words: Callable[[Domains], str]) -> Reason:
    domains, premises = fewest_premises(state, line.scope, fails)
    return line_reason(
        state, line, words(domains), premises, lambda left: line.rules_out(crossed(left))
    )


def fewest_premises(state: State, cells: Sequence[int], holds: Test) -> tuple[Domains, list[Fact]]:
    """Forget all that an argument can do without: the candidates then left, and the facts kept.

    First goes what a what-if had to derive, and pencil marks go before entries.
    """
    full = state.model.domains[cells[0]]
    if holds(blank := (full,) * len(cells)):
        return blank, []
    kept = tuple([state.dom[cell] for cell in cells])
    filled = [state.is_placed(cell) for cell in cells]
    # A number that stands in the line says for itself that the other cells lack it.
    standing = settled([values for values, done in zip(kept, filled, strict=True) if done])
    plain = tuple([v if done else v | standing for v, done in zip(kept, filled, strict=True)])
    if plain != kept and holds(crossed(plain)):
        kept = plain
    order = sorted(range(len(cells)), key=filled.__getitem__)
    if base := state.base:
        derived = [at for at in order if not base.is_placed(cells[at])]
        offers = [(at, full if filled[at] else base.dom[cells[at]], filled[at]) for at in derived]
        kept = _widened(kept, tuple(offers), holds)
        order = [at for at in order if not filled[at] or at not in derived]
    kept = _widened(kept, tuple([(at, full, filled[at]) for at in order]), holds)
    premises = []
    for cell, values, done in zip(cells, kept, filled, strict=True):
        if done and values != full:
            premises.append(equals(cell, state.value(cell)))
        else:
            premises += [differs(cell, value) for value in bits(full & ~values)]
    return crossed(kept), premises


@lru_cache(maxsize=LINES_KEPT)
def _widened(domains: Domains, offers: tuple[Offer, ...], holds: Test) -> Domains:
    """Give values back while a test holds. What-ifs meet the same argument again and again."""
    kept = list(domains)

    def forget(position: int, values: int) -> bool:
        kept[position] ^= values
        if holds(crossed(tuple(kept))):
            return True
        kept[position] ^= values
        return False

    for position, values, filled in offers:
        lost = values & ~kept[position]
        if lost and not forget(position, lost) and not filled and not is_single(lost):
            for value in bits(lost):
                forget(position, 1 << value)
    return tuple(kept)
