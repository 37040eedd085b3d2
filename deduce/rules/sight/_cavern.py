"""What the techniques that rule out some of a clue's layouts have in common."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from deduce.core.constraints.base import Constraint
from deduce.core.constraints.shading import Colouring, Connected, Sight
from deduce.core.facts import BLACK, WHITE, Fact
from deduce.core.model import Model
from deduce.core.state import State
from deduce.core.trace import MAX_STEP_TEXT
from deduce.rules.deduction import Reason
from deduce.rules.sight._arms import Domains, essential, in_view
from deduce.rules.sight._layouts import Family, every, surviving, tightened


class Cavern(NamedTuple):
    """A grid with clues, and its rules."""

    grid: Colouring
    clues: dict[int, Sight]  # by cell
    cave: Connected
    shading: Connected


def caverns(model: Model) -> dict[Colouring, Cavern]:
    found = {}
    for grid in model.all(Colouring):
        sheet = grid.sheet
        if clues := {sheet.cell[it.square]: it for it in model.all(Sight) if it.sheet is sheet}:
            rules = {it.colour: it for it in model.all(Connected) if it.sheet is sheet}
            found[grid] = Cavern(grid, clues, rules[WHITE], rules[BLACK])
    return found


class Grounds(NamedTuple):
    text: str  # {it} stands for the clue
    constraints: Sequence[Constraint]
    premises: Sequence[Fact]


class Ban:
    """A family of layouts, and why none of them is possible."""

    __slots__ = ("layouts",)
    layouts: Family

    def grounds(self, state: State, brief: bool) -> Grounds:
        raise NotImplementedError

    def watched(self, state: State) -> Sequence[int]:
        """Cells that it may rest on besides its premises. `given` shows which it does."""
        return ()

    def given(self, dom: Domains) -> Family:
        return self.layouts

    def as_told(self, state: State) -> Family:
        """The layouts that its sentence rules out."""
        return self.layouts


def has_clues(grid: Colouring) -> bool:
    return grid in grid.sheet.model.derived(caverns)


def open_clues(state: State, cavern: Cavern) -> Iterator[tuple[Sight, Family]]:
    """The clues that still have a choice, each with its layouts."""
    undecided = state.unplaced
    for clue in cavern.clues.values():
        if clue.mask & undecided:
            layouts = tightened(every(clue.lengths(state.dom)), clue.count)
            if any(lengths & lengths - 1 for lengths in layouts):
                yield clue, layouts


def reason_under(
    state: State, clue: Sight, bans: Sequence[Ban], facts: list[Fact], texts: Iterable[str]
) -> Reason:
    """Why the bans leave no way round the facts. The first of the texts that fits is used."""

    def fails(dom: Domains) -> bool:
        return not surviving(every(clue.lengths(dom)), clue.count, [it.given(dom) for it in bans])

    among = [cell for ban in bans for cell in ban.watched(state)]
    among += in_view(clue, clue.lengths(state.dom))
    grounds = [ban.grounds(state, False) for ban in bans]
    granted = list(dict.fromkeys(fact for each in grounds for fact in each.premises))
    return Reason(
        next(text for text in texts if len(text) <= MAX_STEP_TEXT),
        [clue, *(rule for each in grounds for rule in each.constraints)],
        essential(state, among, facts, fails, granted),
        state.knowledge(clue.sheet.cell[clue.square]),
    )
