"""The ways in which the path can still visit one cell."""

from collections.abc import Iterator, Sequence

from deduce.core.constraints.cells import IS_OFF, Slide
from deduce.core.facts import NO, YES, Fact, differs, is_positive, value_of, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates, reason_by_candidates
from deduce.rules.kit.figures import group
from deduce.rules.kit.premises import forced, needed
from deduce.rules.kit.words import capitalised
from deduce.rules.paths._cells import (
    END,
    START,
    doings,
    domains_under,
    is_entered,
    is_left,
    name_of,
    visits,
)
from deduce.rules.registry import breach, technique


def _rules_out_tip(cell: Slide, fact: Fact) -> bool:
    return var_of(fact) in cell.scope[START:] and is_positive(fact) == (value_of(fact) == NO)


def _visit(state: State, cell: Slide) -> Iterator[Deduction]:
    facts = forced(state, cell)
    if facts and (facts := [fact for fact in facts if not _rules_out_tip(cell, fact)]):
        yield Deduction(facts, _why_visit, cell, tuple(facts))


@reason_by_candidates
def _why_visit(state: State, cell: Slide, facts: Sequence[Fact]) -> Reason:
    premises = needed(state, cell, facts)
    domains = domains_under(cell, premises)
    cases, name, given = cell.table.live(domains), name_of(cell), doings(cell, premises)
    if len(cell.walls) == 3:
        opening = f"{name} has only one white neighbour"
        opening += f", and the path {given} there" * bool(given)
        subject = "it" if given else "the path"
    else:
        where = f"At {name}{'' if cell.walls else ', with no wall to turn at,'}"
        opening, subject = (
            (f"{where} the path {given}", "it") if given else ("", f"{where} the path")
        )
    options = f"{subject} can only {visits(cases, entered=is_entered(domains))}"
    if (
        given and options.count(", or ") > 1
    ):  # Too many ways to list: the rule behind them is plainer.
        rule = (
            f"The path visits {name} just once, and turns only facing a wall"
            if cell.walls
            else f"With no wall, the path cannot turn or end at {name}"
        )
        text = f"{rule}. It {given}, so it {doings(cell, facts)}."
    elif len(cases) > 1:
        text = (
            f"{opening}. " * bool(opening) + f"{capitalised(options)}, so it {doings(cell, facts)}."
        )
    else:
        text = f"{opening}, so " * bool(opening) + f"{options}."
    return Reason(text, [cell], premises)


@technique(
    "blind-alley",
    "Blind alley",
    tier=1,
    cost=11,
    on=Slide,
    when=lambda cell: len(cell.walls) >= 3,
    summary="A white cell has only one white neighbour.",
    aliases=("dead-end-cell",),
)
@by_candidates
def blind_alley(state: State, cell: Slide) -> Iterator[Deduction]:
    """The path must visit the cell and cannot pass through it, so it starts or ends there."""
    return _visit(state, cell)


@technique(
    "open-cell",
    "Open cell",
    tier=1,
    cost=15,
    on=Slide,
    when=lambda cell: not cell.walls,
    summary="A cell has no wall beside it, and something is known about its sides.",
    aliases=("three-exits",),
)
@by_candidates
def open_cell(state: State, cell: Slide) -> Iterator[Deduction]:
    """With no wall the path can neither turn nor end. So it goes straight through the cell, crosses
    itself there or starts there; and three lines at the cell always mean a fourth.
    """
    return _visit(state, cell)


@technique(
    "cell-by-a-wall",
    "Single visit",
    tier=1,
    cost=16,
    on=Slide,
    when=lambda cell: len(cell.walls) in (1, 2),
    summary="A cell beside a wall has few ways left to be visited.",
    aliases=("turn-at-a-wall",),
)
@by_candidates
def cell_by_a_wall(state: State, cell: Slide) -> Iterator[Deduction]:
    """The path cannot cross itself beside a wall, so it visits the cell exactly once. It turns or
    ends there only if it arrives facing the wall, which fixes the direction of a turn.
    """
    return _visit(state, cell)


@technique(
    "not-an-endpoint",
    "Not an endpoint",
    tier=1,
    cost=17,
    on=Slide,
    summary="A cell's lines and walls show that the path cannot start, or cannot end, in it.",
)
@by_candidates
def not_an_endpoint(state: State, cell: Slide) -> Iterator[Deduction]:
    """The start has one line, leading out. The end has one line, leading in towards a wall."""
    domains = cell.read(state.dom)
    narrowed = cell.table.narrowed(domains)
    if narrowed and narrowed[START:] != domains[START:]:
        for place in (START, END):
            if narrowed[place] == 1 << NO != domains[place]:
                fact = differs(cell.scope[place], YES)
                yield Deduction([fact], _why_not_an_endpoint, cell, fact)


def _why_not_an_endpoint(state: State, cell: Slide, fact: Fact) -> Reason:
    premises, name = needed(state, cell, [fact]), name_of(cell)
    tip = state.model.variables[var_of(fact)].role
    if premises:
        domains = domains_under(cell, premises)
        text = f"At {name} the path {doings(cell, premises)}"
        if is_entered(domains) if tip == "start" else is_left(domains):
            text += f", so it cannot {tip} there."
        else:
            line = "out" if tip == "start" else "in towards a wall"
            text += f". Its {tip} has just one line, leading {line}, so it cannot {tip} there."
    else:
        text = f"The path cannot arrive in {name} facing a wall, so it does not end there."
    return Reason(text, [cell], premises)


@breach(Slide)
def _broken_cell(state: State, cell: Slide) -> Reason:
    premises, name = needed(state, cell), name_of(cell)
    domains = domains_under(cell, premises)
    if not premises:
        text = f"{name} has no white neighbour, so the path cannot visit it."
    elif all(domain & IS_OFF for domain in domains[:START]) and 1 << YES not in domains[START:]:
        text = f"The path has no way to visit {name}, where it {doings(cell, premises)}."
    else:
        text = f"At {name} the path {doings(cell, premises)}, which no slide can do."
    return Reason(text, [cell], premises, figure=[group([name])])
