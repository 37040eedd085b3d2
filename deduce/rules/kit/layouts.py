"""Pencilling in a clue's layouts of black and white, and keeping what the sound ones share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, product
from string import ascii_uppercase
from typing import Any, NamedTuple

from deduce.core.bits import bits, intersection, is_single, mask_of, singles, union
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.shading import Apart, Connected
from deduce.core.facts import BLACK, WHITE, Fact, var_of
from deduce.core.model import Model
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cases import failing, first_flaw, pencilled, resting_on
from deduce.rules.kit.colours import cells_of, coloured, named, painted, word
from deduce.rules.kit.figures import Cue, area, cues, door, ghost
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
    An island's layouts are shapes, which grow from its `body`.
    """

    layouts: Sequence[Layout]
    grounds: Callable[[State], Reason]
    colour: int = BLACK
    noun: str = "layout"
    has: str = "has"
    body: int = 0

    @property
    def squares(self) -> int:
        return union(black | white for black, white in self.layouts)

    def joined(self, other: Choice) -> Choice:
        def grounds(state: State) -> Reason:
            one, two = self.grounds(state), other.grounds(state)
            rules, premises = [*one.constraints, *two.constraints], [*one.premises, *two.premises]
            figure = cues(one.figure) + cues(two.figure)
            return Reason(_both(one.text, two.text), rules, premises, figure=figure)

        both = (a.plus(b) for a, b in product(self.layouts, other.layouts) if a.suits(b))
        return Choice([*both], grounds, self.colour, has="together have")


def _plain(owner: str) -> str:
    return owner.partition(", which ")[0]


def _both(one: str, other: str) -> str:
    """Two owners' names. What holds of both is said once."""
    (first, _, aside), (second, _, again) = one.partition(", which "), other.partition(", which ")
    is_shared = aside and aside == again
    return f"{first} and {second}, each of which {aside}" if is_shared else f"{one} and {other}"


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
        self._stranded: dict[Layout, int] = {}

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
        every = [*layouts]
        rest = [layout for layout in every if not self.breaks(layout)]
        if len(rest) > MOST_STRANDED or not all(map(self._gates, rest)):
            return False
        # A layout with one cell of its way out closed is a case too, which is cut off on sight.
        return len(every) + sum(map(self._gates, rest)) <= MOST_CASES

    def _gates(self, layout: Layout) -> int:
        """The number of cells in a layout's only way out, if a rule bars that."""
        if layout not in self._stranded:
            way = self.wall and barred_way(self._sketch(layout), self.wall)
            self._stranded[layout] = way.gates.bit_count() if way else 0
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
        opening = f"{here} can join the rest only through {gates}, and if it does,"
        return Reason(
            f"{opening} {uncapitalised(fault.text)}",
            [*grounds.constraints, *fault.constraints],
            [*grounds.premises, *fault.premises],
            painted(sheet, way.gates, self.wall.colour),
            figure=[*cues(fault.figure), *cues(grounds.figure), door(cells_of(sheet, way.gates))],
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
        if choice.body and shown[1:]:
            room = union(it[choice.colour] for it in shown)
            cells = named(self.sheet, room, most=MOST_NAMED)
            figure.append(area(self._grown(state, choice, room), 1, phrase=cells))
        for layout, case, fault, name in zip(shown, cases, faults, wordings[text], strict=True):
            written, panel = self.facts(case), list[Cue]()
            if fault:
                written += fault.focus
                rules += fault.constraints
                premises += resting_on(state, written, fault.premises)[1]
                panel = failing(written, fault, name)
            elif faults.count(None) > 1:
                panel = [ghost(written, phrase=name)]
            if panel and choice.body:
                panel = _outlining(panel, self._grown(state, choice, layout[choice.colour]), name)
            figure += panel
        return Reason(text, rules, premises, figure=figure)

    def _grown(self, state: State, choice: Choice, squares: int) -> list[int]:
        """The cells of an island that takes some squares, with any strays that those bring."""
        own = squares | coloured(state, self.sheet, choice.colour)
        return cells_of(self.sheet, self.sheet.lattice.flood(choice.body, own))

    def _cited(self, faults: Iterable[Reason | None]) -> int:
        cells = mask_of(var_of(fact) for it in faults if it for fact in it.premises)
        return cells >> self.sheet.cell_base

    def _supposing(self, wrong: Layout, noticed: int = 0) -> str:
        """What is supposed, with those of its dots that the reader must notice."""
        sheet, colour = self.sheet, BLACK if wrong.black else WHITE
        text = f"If {named(sheet, wrong[colour])} is {word(sheet, colour)},"
        if wrong.black and (dots := wrong.white & noticed):
            beside = "neighbour" if is_single(dots) else "neighbours"
            text += f" its {beside} {_are(sheet, dots, WHITE)}, and"
        return text

    def _openings(
        self, choice: Choice, owner: str, shown: Sequence[Layout], wrong: Layout, cited: int
    ) -> list[str]:
        """How many layouts there are: first with the reason why, and then without."""
        count = counted(len(shown), choice.noun)
        has = f"{choice.has} {f'only {count}' if shown else f'no {choice.noun}'}"
        bare = full = f"{owner} {has}"
        if choice.body and shown:
            bare, room = f"{_plain(owner)} {has}", union(it[choice.colour] for it in shown)
            if wrong.white & ~room:
                owner = f"{_plain(owner)} cannot take it in. Clear of it and of other islands, it"
            if shown[1:]:
                has = f"can grow only into {named(self.sheet, room, most=MOST_NAMED)}, in {count}"
            full = f"{owner} {has}"
        if not any(wrong):
            return [capitalised(full), capitalised(bare)]
        dotted = self._supposing(wrong, choice.squares | cited)
        return [f"{dotted} {full}", f"{self._supposing(wrong)} {bare}"]

    def _completing(self, choice: Choice, owner: str, wrong: Layout, fault: Reason) -> str:
        """The cell that is supposed is its owner's last, which settles the cells of a fault."""
        cited, rest = self._cited([fault]), 1 - choice.colour
        (layout,) = (it for it in choice.layouts if it.suits(wrong))
        settled = layout[rest] & cited & ~wrong[rest]
        so = f", so {_are(self.sheet, settled, rest)}" if settled else ""
        opening = f"{self._supposing(wrong, cited)} {owner} is complete{so}"
        return f"{opening}. Then {uncapitalised(fault.text)}"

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
        outcomes = [*conclusion(sheet.model, facts)][:2]
        is_last = [it[choice.colour] for it in shown] == [wrong[choice.colour]]
        if is_last and wrong[choice.colour] and choice.has == "has" and faults[0]:
            name = _are(sheet, wrong[choice.colour], choice.colour)
            told = self._completing(choice, _plain(owner), wrong, faults[0])
            yield f"{told} So {outcomes[0]}.", [name]
        openings = self._openings(choice, owner, shown, wrong, self._cited(faults))
        own = word(sheet, choice.colour)
        by_cells = [f"{named(sheet, it[choice.colour], most=8)} {own}" for it in shown]
        by_letter = [f"{noun} {letter}" for letter in ascii_uppercase[: len(shown)]]
        full = [fault and fault.text for fault in faults]
        brief = [fault and (fault.brief or fault.text) for fault in faults]
        marked = [fault and "A rule breaks where it is marked." for fault in faults]
        sizes = [it[choice.colour].bit_count() for it in shown]
        namings = [by_cells] * (all(sizes) and sum(sizes) <= MOST_NAMED) + [by_letter]
        for causes in full, brief, marked:
            for opening, names, outcome in product(openings, namings, outcomes):
                yield _told(opening, names, causes, outcome), names


def _are(sheet: Sheet, squares: int, colour: int) -> str:
    return f"{named(sheet, squares)} {'is' if is_single(squares) else 'are'} {word(sheet, colour)}"


def _outlining(panel: Sequence[Cue], shape: Sequence[int], name: str) -> list[Cue]:
    """A case's marks with its island outlined, which then needs no hatching as a wall."""
    clear = (
        cue._replace(places=tuple(it for it in cue.places if it not in shape))
        if cue.role == "wall"
        else cue
        for cue in panel
    )
    return [*clear, area(shape, 1, phrase=name)]


def _either(names: list[str]) -> str:
    return ", or ".join(names) if " and " in "".join(names) else listing(names, "or")


def _told(opening: str, names: list[str], causes: Sequence[str | None], outcome: str) -> str:
    """Layouts that fail for the same cause are told together."""
    if len(names) == 1 and causes[0]:
        return f"{opening}: {names[0]}. Then {uncapitalised(causes[0])} So {outcome}."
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
