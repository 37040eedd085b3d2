"""Runs of dots of one colour within a house."""

from collections.abc import Iterator, Sequence

from deduce.core.constraints.runs import DotRun
from deduce.core.facts import Fact, is_positive
from deduce.core.model import Model
from deduce.core.state import State
from deduce.core.trace import MAX_STEP_TEXT, MOST_CASES
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.premises import needed
from deduce.rules.kit.words import capitalised, names
from deduce.rules.registry import breach, technique
from deduce.rules.relations._listing import (
    as_cited,
    excluded,
    fillings,
    in_play,
    narrowing,
    outcome,
    stated,
    written,
)

ROOM_FOR_PREMISES = 90  # characters
_STEPS = {"white dot": "count up or down by 1", "black dot": "keep doubling or keep halving"}


@technique(
    "dot-run",
    "Run of dots",
    tier=2,
    cost=21,
    on=DotRun,
    summary="Dots of one colour join three or more cells of a house, end to end.",
    aliases=("white-chain", "black-chain", "dot-chain"),
)
def dot_run(state: State, run: DotRun) -> Iterator[Deduction]:
    """A change of direction would repeat a digit in the house, so the digits rise or fall all the
    way along, and each candidate needs a whole run to belong to.
    """
    domains = run.read(state.dom)
    left = run.table.narrowed(domains)
    if left and left != domains:
        facts = narrowing(state, run.scope, left)
        yield Deduction(facts, _why_run, run, facts)


def _why_run(state: State, run: DotRun, facts: Sequence[Fact]) -> Reason:
    model, cells = state.model, run.scope
    layouts, premises = fillings(run, run.read(state.dom)), needed(state, run, facts)
    text = (
        f"{run.kind.capitalize()}s join {names(model, cells)} in {run.house.name}, so their digits "
        f"{_STEPS[run.kind]}. "
    )
    apparent = fillings(run, as_cited(state, cells, premises))
    if len(layouts) == len(apparent) <= MOST_CASES:
        text += f"Only {written(layouts)} fits, so "
        text += f"{outcome(model, facts, MAX_STEP_TEXT - 1 - len(text))}."
    else:
        text += _without_listing(model, premises, facts, MAX_STEP_TEXT - len(text))
    return Reason(text, [*run.dots, run.house], premises, in_play(cells, layouts))


def _without_listing(
    model: Model, premises: Sequence[Fact], facts: Sequence[Fact], room: int
) -> str:
    """What follows for a run that can be filled in too many ways to name."""
    known = stated(model, premises, ", and ")
    if len(known) > ROOM_FOR_PREMISES:
        opening = "With these candidates, "
    else:
        opening = f"Since {known}, " if known else ""
    text = f"{opening}no such run has {excluded(model, facts)}."
    if any(map(is_positive, facts)) or len(text) > room:
        opening += "in every such run "
        text = f"{opening}{outcome(model, facts, room - 1 - len(opening))}."
    return capitalised(text)


@breach(DotRun)
def _broken_run(state: State, run: DotRun) -> Reason:
    text = f"{names(state.model, run.scope)} cannot {_STEPS[run.kind]} along their {run.kind}s."
    return Reason(text, [*run.dots, run.house], needed(state, run))
