"""Choices among candidates, and the words for what one candidate leaves of them.

Sets of candidates are laid out as in `kit.clashes`.
"""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from deduce.core.bits import bits, mask_of, union
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.houses import House
from deduce.core.constraints.relations import Relation
from deduce.core.facts import Fact, differs, equals, negation, var_of
from deduce.core.state import State
from deduce.rules.deduction import Reason
from deduce.rules.kit.clashes import Clashes, rule_name
from deduce.rules.kit.figures import Cue, ghost, group, weak
from deduce.rules.kit.words import capitalised, first_that_fits, listing, names


class OneOf(NamedTuple):
    """Candidates of which one is true: those of a cell, or a digit's places in a house."""

    options: int
    house: House | None = None


def a_digit(digit: int) -> str:
    return f"{'an' if digit in (8, 11) else 'a'} {digit}"


def as_shown(state: State, cell: int, digits: int) -> int:
    """Some digits that a cell is limited to, less those that it sees on the board."""
    board = state.base or state
    seen = union(board.dom[peer] for peer in bits(state.model.peers[cell] & board.placed))
    return digits & ~seen | state.dom[cell]


class Squeeze:
    """Tells how one candidate would leave some choices with options that cannot stand together."""

    def __init__(self, state: State, target: int) -> None:
        self.model, self.clashes = state.model, state.model.derived(Clashes)
        self.target, (self.cell, self.digit) = target, self.clashes.split(target)
        self.denied = self.clashes.denied_by(self.cell)[self.digit]
        self.cited: dict[Constraint, None] = {}
        self.premises: list[Fact] = []
        self.figure: list[Cue] = []
        self._lost = 0  # the options that the target takes from the choices

    def facts(self, candidates: int) -> list[Fact]:
        return [equals(*self.clashes.split(it)) for it in bits(candidates)]

    def rules(self, these: int, those: int) -> list[Constraint | None]:
        """Cite what keeps some candidates from some others. None stands for sharing a cell."""
        pairs = product(*([*map(self.clashes.split, bits(it))] for it in (these, those)))
        found = [*dict.fromkeys(self.clashes.between(*one, *other) for one, other in pairs)]
        self.cited.update(dict.fromkeys(filter(None, found)))
        return found

    def said(self, candidates: int) -> str:
        """`6 or 7 in r1c2`, `6 in r1c2 or r1c3`."""
        cells, digits = map(mask_of, zip(*map(self.clashes.split, bits(candidates)), strict=True))
        return f"{listing(bits(digits), 'or')} in {names(self.model, bits(cells), 'or')}"

    def left(self, choice: OneOf) -> str:
        """Cite and draw a choice. Returns `only 6 for r1c2`, or `only r1c3 for the 7 of box 1`."""
        clashes, rest = self.clashes, choice.options & ~self.denied
        cells, digits = zip(*map(clashes.split, bits(rest)), strict=True)
        if house := choice.house:
            self.cited[house] = None
            whole = clashes.of_digit(digits[0], house.mask)
            words = f"only {names(self.model, cells, 'or')} for the {digits[0]} of {house.name}"
        else:
            whole = clashes.of_cell(cells[0], self.model.domains[cells[0]])
            words = f"only {listing(digits, 'or')} for {self.model.name(cells[0])}"
        # Whatever the target rules out need not have gone before.
        self.premises += [differs(*clashes.split(it)) for it in bits(whole & ~self.denied & ~rest)]
        self.rules(1 << self.target, whole & self.denied)
        self._lost |= choice.options & self.denied
        hue = sum(cue.role == "group" for cue in self.figure)
        self.figure.append(group([house or cells[0]], self.facts(rest), hue, phrase=words))
        return words

    def opening(self, choices: Sequence[OneOf]) -> list[str]:
        """With the rules by which the target takes its toll, and without."""
        parts = [self.left(choice) for choice in choices]
        full = [part + self._toll(choice) for part, choice in zip(parts, choices, strict=True)]
        subject = f"{capitalised(a_digit(self.digit))} in {self.model.name(self.cell)}"
        return [
            f"{subject} would leave {', '.join(told[:-1])}, and {told[-1]}."
            for told in (full, parts)
        ]

    def _toll(self, choice: OneOf) -> str:
        """Which rules on edges narrow a choice. The target's own houses go without saying."""
        taken: dict[str, list[int]] = {}
        for option in bits(choice.options & self.denied):
            if isinstance(rule := self.rules(1 << self.target, 1 << option)[0], Relation):
                taken.setdefault(rule_name(rule), []).append(self.clashes.split(option)[0])
        if choice.house and taken:
            bars = (f"{names(self.model, cells, 'or')}, by {by}" for by, cells in taken.items())
            return f" (not {'; nor '.join(bars)})"
        return f" (by {listing(taken)})" if taken else ""

    def clash(self, these: int, those: int) -> list[Constraint | None]:
        """`rules`, drawn as a link."""
        self.figure.append(weak(self.facts(these), self.facts(those)))
        return self.rules(these, those)

    def reason(self, texts: Iterable[str]) -> Reason:
        name, written = self.model.name(self.cell), self.facts(1 << self.target)
        text = first_that_fits(f"{it} So {name} is not {self.digit}." for it in texts)
        struck = [negation(it) for it in self.facts(self._lost)]
        left = [fact for cue in self.figure if cue.role == "group" for fact in cue.facts]
        case = ghost([*written, *struck], map(var_of, left), phrase=f"{self.digit} in {name}")
        return Reason(text, [*self.cited], self.premises, figure=[*self.figure, case])


def _fault(rule: Constraint | None) -> str:
    if isinstance(rule, Relation):
        return f"go against {rule.pairing.title}"
    return f"repeat in {rule.name}" if rule else "share a cell"


def why_pair(state: State, target: int, one: OneOf, other: OneOf) -> Reason:
    squeeze = Squeeze(state, target)
    openings = squeeze.opening([one, other])
    these, those = one.options & ~squeeze.denied, other.options & ~squeeze.denied
    subject = "Those" if (these | those).bit_count() <= 2 else "Either way, the two"
    fault = listing(dict.fromkeys(map(_fault, squeeze.clash(these, those))), "or")
    return squeeze.reason(f"{it} {subject} would {fault}." for it in openings)


def why_wing(state: State, target: int, pivot: OneOf, wings: Sequence[tuple[int, OneOf]]) -> Reason:
    """Each wing comes with the pivot's options that leave it nothing."""
    squeeze = Squeeze(state, target)
    openings = squeeze.opening([pivot, *(wing for _, wing in wings)])
    cases = []
    for options, wing in wings:
        rest = wing.options & ~squeeze.denied
        causes = [
            f"by {rule_name(it)}" if it else "same cell" for it in squeeze.clash(options, rest)
        ]
        cases.append(
            (
                f"{squeeze.said(options)} rules out {squeeze.said(rest)}",
                listing(dict.fromkeys(causes), "or"),
            )
        )
    endings = [f"{case} ({cause})" for case, cause in cases], [case for case, _ in cases]
    return squeeze.reason(f"{it} But {', and '.join(end)}." for end in endings for it in openings)
