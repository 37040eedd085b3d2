"""Wording a few layouts of some cells, and citing what leaves no others."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product

from deduce.core.bits import bits
from deduce.core.constraints.base import Local
from deduce.core.facts import Fact, allowed_by, differs, equals, is_positive, value_of, var_of
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.kit.clashes import Layout
from deduce.rules.kit.words import listing, names


def written(layouts: Iterable[Layout]) -> str:
    """`1-2-4 or 2-4-8`."""
    return listing(("-".join(map(str, layout)) for layout in sorted(layouts)), "or")


def outcome(model: Model, facts: Sequence[Fact], room: int) -> str:
    """Some conclusions, or fewer words if they would take more room."""
    text = stated(model, facts, "; ")
    return text if len(text) <= room else "the candidates struck out on the board go unused"


def stated(model: Model, facts: Sequence[Fact], joint: str) -> str:
    """`r1c1 is 4; r1c2 and r1c3 are not 1 or 9`."""
    return joint.join(
        f"{names(model, cells)} {'is' if len(cells) == 1 else 'are'} {'not ' * (not holds)}{digits}"
        for (holds, digits), cells in _alike(facts).items()
    )


def excluded(model: Model, eliminations: Sequence[Fact]) -> str:
    """`1 or 9 in r1c2 or r1c3, nor 4 in r1c1`."""
    return ", nor ".join(
        f"{digits} in {names(model, cells, 'or')}"
        for (_, digits), cells in _alike(eliminations).items()
    )


def _alike(facts: Sequence[Fact]) -> dict[tuple[bool, str], list[int]]:
    """The cells of some facts, by whether they take or lose their digits, and by those digits."""
    by_cell: dict[int, list[Fact]] = {}
    for fact in facts:
        by_cell.setdefault(var_of(fact), []).append(fact)
    alike: dict[tuple[bool, str], list[int]] = {}
    for cell, said in by_cell.items():
        digits = listing(map(value_of, said), "or", 17)
        alike.setdefault((is_positive(said[0]), digits), []).append(cell)
    return alike


def narrowing(state: State, cells: Sequence[int], left: Sequence[int]) -> list[Fact]:
    """The news that some cells have only these digits left."""
    facts = []
    for cell, digits in zip(cells, left, strict=True):
        if digits & (digits - 1):
            facts += [differs(cell, digit) for digit in bits(state.dom[cell] & ~digits)]
        elif digits != state.dom[cell]:
            facts.append(equals(cell, digits.bit_length() - 1))
    return facts


def limits_for(
    state: State, cells: Sequence[int], suffices: Callable[[list[int]], bool]
) -> list[Fact]:
    """Known facts, none to spare, that leave the cells candidates narrow enough for an argument."""
    domains = [state.dom[cell] for cell in cells]
    facts = []
    for index, cell in sorted(enumerate(cells), key=lambda item: state.is_placed(item[1])):
        for digit in bits(state.model.domains[cell] & ~domains[index]):
            domains[index] ^= 1 << digit
            if not suffices(domains):
                domains[index] ^= 1 << digit
                facts.append(differs(cell, digit))
    return facts


def in_play(cells: Sequence[int], layouts: Iterable[Layout]) -> list[Fact]:
    """The candidates that some layouts use."""
    return sorted({equals(*each) for layout in layouts for each in zip(cells, layout, strict=True)})


def fillings(dots: Local, domains: Sequence[int]) -> list[Layout]:
    cases = dots.table.live(tuple(domains))
    return [way for case in cases for way in product(*map(bits, map(int.__and__, case, domains)))]


def as_cited(state: State, cells: Sequence[int], premises: Sequence[Fact]) -> list[int]:
    """The candidates that a reader is sure to see: only the premises and placed digits count."""
    model, domains = state.model, []
    for cell in cells:
        left = state.dom[cell] if state.is_placed(cell) else model.domains[cell]
        for peer in bits(model.peers[cell] & state.placed):
            left &= ~state.dom[peer]
        for fact in premises:
            left &= allowed_by(fact) if var_of(fact) == cell else left
        domains.append(left)
    return domains
