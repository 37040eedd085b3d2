"""Pencilling in a clue's layouts of black and white, and keeping what the sound ones share."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from string import ascii_uppercase
from typing import NamedTuple

from deduce.core.bits import bits, intersection, mask_of, singles, union
from deduce.core.constraints.shading import Apart
from deduce.core.facts import BLACK, WHITE, Fact, value_of, var_of
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cases import Flaw, failing, first_flaw, pencilled, resting_on
from deduce.rules.kit.colours import dotted, named, painted, word
from deduce.rules.kit.figures import cues, ghost
from deduce.rules.kit.words import (
    capitalised,
    conclusion,
    counted,
    first_that_fits,
    uncapitalised,
)

MOST_FAILURES = 4  # more would not fit a step, with a cause for each
MOST_SHOWN = 4  # with more layouts than this, a step lists only those that fail


class Layout(NamedTuple):
    """The undecided squares that it makes black, and white. Its index is the colour."""

    black: int
    white: int


class Layouts:
    """All the ways to complete one clue, each known by its squares of one `colour`.

    `grounds(state)` cites what shows that there are no others. Its text is the clue's name.
    """

    def __init__(
        self,
        sheet: Sheet,
        layouts: Sequence[Layout],
        grounds: Callable[[State], Reason],
        colour: int = BLACK,
        noun: str = "layout",
    ) -> None:
        self.sheet, self.layouts, self.grounds = sheet, layouts, grounds
        self.colour, self.noun = colour, noun

    def deductions(self, state: State) -> Iterator[Deduction]:
        """Each colour that a square has in every layout but a few, which all fail on sight."""
        layouts = self.layouts

        @cache
        def flaw(at: int) -> Flaw:
            return first_flaw(pencilled(state, self._facts(state, layouts[at])))

        if len(layouts) <= MOST_SHOWN:
            failures = {at: fault for at in range(len(layouts)) if (fault := flaw(at))}
            if facts := self._shared(mask_of(failures)):
                yield Deduction(facts, self._why, facts, failures).sized(len(failures))
                return
        for colour in (BLACK, WHITE):
            for square in singles(union(layout[colour] for layout in layouts)):
                rivals = [at for at, layout in enumerate(layouts) if not layout[colour] & square]
                if len(rivals) <= MOST_FAILURES and all(map(flaw, rivals)):
                    failures = {at: fault for at in rivals if (fault := flaw(at))}
                    facts = painted(self.sheet, square, colour)
                    yield Deduction(facts, self._why, facts, failures).sized(1 + len(rivals))

    def _facts(self, state: State, layout: Layout) -> list[Fact]:
        black, white = layout
        facts = painted(self.sheet, black, BLACK) + painted(self.sheet, white, WHITE)
        return dotted(state, self.sheet, facts)

    def _shared(self, dropped: int) -> list[Fact]:
        kept = [self.layouts[at] for at in bits(mask_of(range(len(self.layouts))) & ~dropped)]
        shared = map(intersection, zip(*kept, strict=True))
        return [
            fact for colour, it in enumerate(shared) for fact in painted(self.sheet, it, colour)
        ]

    def _name(self, layout: Layout) -> str:
        own = word(self.sheet, self.colour)
        return f"{named(self.sheet, layout[self.colour], most=8) or 'nothing more'} {own}"

    def _why(
        self, state: State, facts: list[Fact], failures: dict[int, Callable[[], Reason]]
    ) -> Reason:
        grounds, faults = self.grounds(state), {at: flaw() for at, flaw in failures.items()}
        is_whole = len(self.layouts) <= MOST_SHOWN and len(faults) < len(self.layouts)
        shown = range(len(self.layouts)) if is_whole else [*faults]
        opening = f"{capitalised(grounds.text)} has"
        if is_whole:
            opening += f" only {counted(len(shown), self.noun)}"
        else:
            number = f"only {counted(len(shown), self.noun)}" if shown else f"no {self.noun}"
            opening += f" {number} in which {state.model.name(var_of(facts[0]))} "
            opening += f"could be {word(self.sheet, 1 - value_of(facts[0]))}"
        by_cells = {at: self._name(self.layouts[at]) for at in shown}
        by_letter = {at: f"{self.noun} {ascii_uppercase[n]}" for n, at in enumerate(shown)}
        causes = {at: uncapitalised(fault.text) for at, fault in faults.items()}
        wordings = {
            _told(opening, names, why, outcome): names
            for why in (causes, dict.fromkeys(causes, "a rule breaks where it is marked."))
            for names in (by_cells, by_letter)
            for outcome in [*conclusion(state.model, facts)][:2]
        }
        text = first_that_fits(wordings)
        rules = [*grounds.constraints, *state.model.on(self.sheet, Apart)]
        premises, figure = [*grounds.premises], cues(grounds.figure)
        for at, name in wordings[text].items():
            written = self._facts(state, self.layouts[at])
            if fault := faults.get(at):
                rules += fault.constraints
                premises += resting_on(state, written, fault.premises)[1]
            figure += failing(written, fault, name) if fault else [ghost(written, phrase=name)]
        return Reason(text, rules, premises, figure=figure)


def _told(opening: str, names: dict[int, str], causes: dict[int, str], outcome: str) -> str:
    """Layouts that fail for the same cause are told together."""
    alike: dict[str, list[str]] = {}
    for at, cause in causes.items():
        alike.setdefault(cause, []).append(names[at])
    told = [f"With {', or '.join(some)}, {cause}" for cause, some in alike.items()]
    left = ", or ".join(name for at, name in names.items() if at not in causes)
    if not told:
        return f"{opening}{': ' * bool(left)}{left}. So {outcome}."
    return " ".join(
        [f"{opening}.", *told, f"That leaves {left}, so" if left else "So", f"{outcome}."]
    )
