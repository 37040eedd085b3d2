"""What the techniques that rule out some of a clue's layouts have in common."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from deduce.core.constraints.base import Constraint
from deduce.core.constraints.shading import Colouring, Connected
from deduce.core.constraints.sight import Sight
from deduce.core.facts import BLACK, WHITE, Fact, var_of
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Reason
from deduce.rules.kit.words import first_that_fits
from deduce.rules.sight._arms import Domains, essential, in_view, laid_out
from deduce.rules.sight._layouts import Family, every, spelled_out, surviving, tightened

_MOST_TRIED = 60  # layouts, before a premise is simply kept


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
    for cell, clue in cavern.clues.items():
        if clue.mask & undecided and state.dom[cell] == 1 << WHITE:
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
    rules = [rule for each in grounds for rule in each.constraints]
    premises = essential(state, among, facts, fails, granted)
    clues = [rule for rule in (clue, *rules) if isinstance(rule, Sight)]
    return Reason(
        first_that_fits(texts),
        [clue, *rules],
        _pared(state, clue, rules, premises, facts),
        [fact for each in clues for fact in state.knowledge(clue.sheet.cell[each.square])],
    )


def _pared(
    state: State, clue: Sight, rules: Sequence[Constraint], premises: list[Fact], facts: list[Fact]
) -> list[Fact]:
    """Without the premises that the clue's own layouts, or another ban's, stand in for."""
    board, known = State(state.model), [var_of(fact) for fact in premises]

    def fails(dom: Domains) -> bool:
        family = tightened(every(clue.lengths(dom)), clue.count)
        for cell in (*known, *map(var_of, facts)):
            board.reset(cell, dom[cell])
        for tried, layout in enumerate(spelled_out(family, clue.count) if family else ()):
            drawing = laid_out(board, clue, layout)
            if tried == _MOST_TRIED or not any(rule.broken(drawing) for rule in rules):
                return False
        return True

    return essential(state, known, facts, fails)
