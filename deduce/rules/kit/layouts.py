"""Pencilling in a clue's layouts of black and white, and keeping what the sound ones share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, product
from string import ascii_uppercase
from typing import Any, NamedTuple

from deduce.core.bits import bits, intersection, mask_of, singles, union
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.shading import Apart, Connected
from deduce.core.facts import BLACK, WHITE, Fact
from deduce.core.model import Model
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cases import failing, first_flaw, pencilled, resting_on
from deduce.rules.kit.colours import named, painted, word
from deduce.rules.kit.figures import cues, ghost
from deduce.rules.kit.passages import barred_way, fault_of
from deduce.rules.kit.words import (
    capitalised,
    conclusion,
    counted,
    first_that_fits,
    listing,
    uncapitalised,
)

MOST_SHOWN = 4  # with more layouts than this, a step lists only those that fail
MOST_NAMED = 10  # cells; layouts that have more between them are called by letters
MOST_STRANDED = 2  # layouts in one step that fail for want of a way out, which is long to tell


class Layout(NamedTuple):
    """The undecided squares that it makes black, and white. Its index is the colour."""

    black: int
    white: int

    def suits(self, other: Layout) -> bool:
        return not (self.black & other.white or self.white & other.black)

    def plus(self, other: Layout) -> Layout:
        return Layout(self.black | other.black, self.white | other.white)


_BLANK = Layout(0, 0)


class Choice(NamedTuple):
    """Layouts of which one must hold, each known by its squares of one `colour`.

    `grounds(state)` cites what shows that there are no others. Its text is their owner's name.
    """

    layouts: Sequence[Layout]
    grounds: Callable[[State], Reason]
    colour: int = BLACK
    noun: str = "layout"
    has: str = "has"

    @property
    def squares(self) -> int:
        return union(black | white for black, white in self.layouts)

    def joined(self, other: Choice) -> Choice:
        def grounds(state: State) -> Reason:
            one, two = self.grounds(state), other.grounds(state)
            rules, premises = [*one.constraints, *two.constraints], [*one.premises, *two.premises]
            figure = cues(one.figure) + cues(two.figure)
            return Reason(f"{one.text} and {two.text}", rules, premises, figure=figure)

        both = (a.plus(b) for a, b in product(self.layouts, other.layouts) if a.suits(b))
        return Choice([*both], grounds, self.colour, has="together have")


def pairs(choices: Iterable[Choice], most: int) -> Iterator[Choice]:
    """Each two choices that meet, if one has few enough layouts to try against the other."""
    for (one, cells), (other, more) in combinations([(it, it.squares) for it in choices], 2):
        if cells & more and min(len(one.layouts), len(other.layouts)) <= most:
            yield one.joined(other)


def _constraints(model: Model) -> int:
    return mask_of(at for at, part in enumerate(model.parts) if isinstance(part, Constraint))


class Casework:
    """Tries layouts on one position. Where black cells are apart, their dots go in with them."""

    def __init__(self, state: State, sheet: Sheet, wall: Connected | None = None) -> None:
        """With `wall`, a layout also fails if it leaves that colour one way, which is barred."""
        self.state, self.sheet, self.wall = state, sheet, wall
        self.apart = state.model.on(sheet, Apart)
        self._open = state.unplaced >> sheet.cell_base if self.apart else 0
        self._constraints = state.model.derived(_constraints)
        self._broken: dict[Layout, bool] = {}
        self._stranded: dict[Layout, bool] = {}

    def layout(self, black: int, white: int = 0) -> Layout:
        return Layout(black, white | self.sheet.lattice.around(black) & self._open & ~black)

    def facts(self, layout: Layout) -> list[Fact]:
        return painted(self.sheet, layout.black, BLACK) + painted(self.sheet, layout.white, WHITE)

    def _sketch(self, layout: Layout) -> State:
        sketch, base = self.state.branch(), self.sheet.cell_base
        for colour, squares in enumerate(layout):
            sketch.fill(squares << base, colour)
        return sketch

    def breaks(self, layout: Layout) -> bool:
        if (broken := self._broken.get(layout)) is None:
            sketch = self._sketch(layout)
            parts: Sequence[Any] = sketch.model.parts
            rules = reversed(bits(sketch.touched & self._constraints))
            broken = self._broken[layout] = any(parts[at].broken(sketch) for at in rules)
        return broken

    def _all_fail(self, layouts: Iterable[Layout]) -> bool:
        if not self.wall:
            return all(map(self.breaks, layouts))
        rest = [layout for layout in layouts if not self.breaks(layout)]
        return len(rest) <= MOST_STRANDED and all(map(self._strands, rest))

    def _strands(self, layout: Layout) -> bool:
        if layout not in self._stranded:
            self._stranded[layout] = bool(self.wall and barred_way(self._sketch(layout), self.wall))
        return self._stranded[layout]

    def deductions(self, choices: Iterable[Choice], most: int = MOST_CASES) -> Iterator[Deduction]:
        """What follows when at most so many layouts of a choice fail. The shortest come first."""
        trials: list[list[tuple[Choice, Layout]]] = [[] for _ in range(most + 1)]
        for choice in choices:
            self.state.mind_the_clock()
            if (
                not self.wall
                and len(choice.layouts) <= MOST_SHOWN
                and (found := self._agreed(choice))
            ):
                yield found
                continue
            for square in singles(choice.squares):
                for wrong in self.layout(square), Layout(0, square):
                    black, white = wrong
                    left = [1 for b, w in choice.layouts if not (b & white or w & black)]
                    if len(left) <= most:
                        trials[len(left)].append((choice, wrong))
        for size, some in enumerate(trials):
            for choice, wrong in some:
                self.state.mind_the_clock()
                if self._all_fail(it.plus(wrong) for it in choice.layouts if it.suits(wrong)):
                    colour = BLACK if wrong.black else WHITE
                    facts = painted(self.sheet, wrong[colour], 1 - colour)
                    yield Deduction(facts, self._why, choice, facts, wrong).sized(1 + size)

    def _agreed(self, choice: Choice) -> Deduction | None:
        sound = [layout for layout in choice.layouts if not self.breaks(layout)]
        if not sound:
            return None
        black, white = map(intersection, zip(*sound, strict=True))
        # The dots round new shading are a basic step of their own.
        facts = self.facts(Layout(black, white & ~self.layout(black).white))
        found = Deduction(facts, self._why, choice, facts, _BLANK)
        return found.sized(len(choice.layouts) - len(sound)) if facts else None

    def _fault(self, state: State, layout: Layout) -> Reason | None:
        """Its focus is what has to be pencilled in as well."""
        sheet, sketch = self.sheet, pencilled(state, self.facts(layout))
        if flaw := first_flaw(sketch):
            return flaw()._replace(focus=())
        if not self.wall or not (way := barred_way(sketch, self.wall)):
            return None
        fault, grounds = fault_of(sketch, self.wall, way.gates), way.grounds(sketch, self.wall)
        assert fault
        here, gates = named(sheet, way.here), named(sheet, way.gates)
        opening = f"{here} can join the rest only through {gates}, and then"
        return Reason(
            f"{opening} {uncapitalised(fault.text)}",
            [*grounds.constraints, *fault.constraints],
            [*grounds.premises, *fault.premises],
            painted(sheet, way.gates, self.wall.colour),
            figure=[*cues(fault.figure), *cues(grounds.figure)],
            brief=f"{here} needs {gates}, and {uncapitalised(fault.brief or fault.text)}",
        )

    def _why(self, state: State, choice: Choice, facts: list[Fact], wrong: Layout) -> Reason:
        """Only the layouts that suit `wrong` are shown, and it is pencilled in with each."""
        grounds = choice.grounds(state)
        shown = [layout for layout in choice.layouts if layout.suits(wrong)]
        cases = [layout.plus(wrong) for layout in shown]
        faults = [self._fault(state, case) for case in cases]
        wordings = dict(self._wordings(choice, grounds.text, shown, faults, facts, wrong))
        text = first_that_fits(wordings)
        rules = [*grounds.constraints, *self.apart]
        premises, figure = [*grounds.premises], cues(grounds.figure)
        for case, fault, name in zip(cases, faults, wordings[text], strict=True):
            written = self.facts(case)
            if fault:
                written += fault.focus
                rules += fault.constraints
                premises += resting_on(state, written, fault.premises)[1]
                figure += failing(written, fault, name)
            elif faults.count(None) > 1:
                figure.append(ghost(written, phrase=name))
        return Reason(text, rules, premises, figure=figure)

    def _wordings(
        self,
        choice: Choice,
        owner: str,
        shown: Sequence[Layout],
        faults: Sequence[Reason | None],
        facts: list[Fact],
        wrong: Layout,
    ) -> Iterator[tuple[str, list[str]]]:
        """Ever shorter texts, each with its names for the layouts."""
        sheet, noun = self.sheet, choice.noun
        number = f"only {counted(len(shown), noun)}" if shown else f"no {noun}"
        opening = capitalised(f"{owner} {choice.has} {number}")
        if any(wrong):
            colour = BLACK if wrong.black else WHITE
            supposed = f"{named(sheet, wrong[colour])} is {word(sheet, colour)}"
            opening = f"If {supposed}, {uncapitalised(opening)}"
            is_last = [it[choice.colour] for it in shown] == [wrong[choice.colour]]
            if is_last and colour == choice.colour and choice.has == "has" and faults[0]:
                then = f"Then {uncapitalised(faults[0].text)}"
                outcome = next(conclusion(sheet.model, facts))
                yield f"If {supposed}, {owner} is complete. {then} So {outcome}.", [supposed]
        own = word(sheet, choice.colour)
        by_cells = [f"{named(sheet, it[choice.colour], most=8)} {own}" for it in shown]
        by_letter = [f"{noun} {letter}" for letter in ascii_uppercase[: len(shown)]]
        full = [fault and fault.text for fault in faults]
        brief = [fault and (fault.brief or fault.text) for fault in faults]
        marked = [fault and "A rule breaks where it is marked." for fault in faults]
        sizes = [it[choice.colour].bit_count() for it in shown]
        namings = [by_cells] * (all(sizes) and sum(sizes) <= MOST_NAMED) + [by_letter]
        for causes in full, brief, marked:
            for names in namings:
                for outcome in [*conclusion(sheet.model, facts)][:2]:
                    yield _told(opening, names, causes, outcome), names


def _either(names: list[str]) -> str:
    return ", or ".join(names) if " and " in "".join(names) else listing(names, "or")


def _told(opening: str, names: list[str], causes: Sequence[str | None], outcome: str) -> str:
    """Layouts that fail for the same cause are told together."""
    alike: dict[str | None, list[str]] = {}
    for name, cause in zip(names, causes, strict=True):
        alike.setdefault(cause, []).append(name)
    left = alike.pop(None, [])
    told = [f"With {_either(some)}, {uncapitalised(it)}" for it, some in alike.items() if it]
    if not left[1:]:
        link = "In the one that is left," if left and told else "So"
        return " ".join([f"{opening}.", *told, f"{link} {outcome}."])
    rest = f"{_either(left)}. {'In each' if left[2:] else 'Either way'}, {outcome}."
    return " ".join([f"{opening}.", *told, f"That leaves {rest}"]) if told else f"{opening}: {rest}"
