"""The fewest facts about a clued line that an argument, or a contradiction, rests on."""

from collections.abc import Callable, Iterator, Sequence

from deduce.core.bits import bits, is_single, mask_of
from deduce.core.combinations import crossed, settled
from deduce.core.constraints.base import Domains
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
from deduce.rules.premises import candidates


def line_reason(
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
    return line_reason(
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
