"""Runs of links as the cases of a step, with one move for each link."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from deduce.core.bits import is_single, lowest
from deduce.core.constraints.houses import houses_with
from deduce.core.facts import Fact, negation
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.chains._candidates import Candidates, Node, candidates_of, each_of, ruled_out
from deduce.rules.chains._grounds import LinkGrounds, drawn, fact_of, facts_of, located
from deduce.rules.chains._links import Chain, Link, backwards
from deduce.rules.deduction import Case, Move
from deduce.rules.kit.figures import group
from deduce.rules.kit.premises import absent
from deduce.rules.kit.words import cell_names, digit_word, line_name, removals, spelled, values

_SUBSETS = {1: "naked-single", 2: "naked-pair", 3: "naked-triple", 4: "naked-quad"}


class Supposition(NamedTuple):
    """Suppose a claim about one cell true or false, and follow some links."""

    start: Node
    holds: bool
    links: Chain

    @property
    def assumption(self) -> Fact:
        return fact_of(self.start) if self.holds else negation(fact_of(self.start))

    @property
    def truths(self) -> list[Node]:
        return [self.start] * self.holds + [link.on for link in self.links]

    @property
    def hops(self) -> list[tuple[Node | None, Link]]:
        """Each link, after the claim that sets it off."""
        causes = self.truths if self.holds else [None, *self.truths]
        return list(zip(causes, self.links, strict=False))


def split(chain: Chain) -> list[Supposition]:
    """A chain as a claim's being false and being true, at one of its ends if that has one cell.

    Nothing, if every claim has several cells, since a case supposes one fact.
    """
    ways = chain, backwards(chain)
    for at in range(len(chain)):
        for links in ways:
            if is_single((pivot := links[at].off)[1]):
                return [
                    Supposition(pivot, False, links[at:]),
                    Supposition(pivot, True, backwards(links[:at])),
                ]
    return []


def blamed(
    model: Model, runs: Sequence[Supposition], targets: Candidates
) -> Iterator[tuple[Node, Node]]:
    """For each run and target, the last true claim that rules it out, and the target."""
    for run, target in product(runs, each_of(model, targets)):
        own = candidates_of(model, target)
        yield next(it for it in reversed(run.truths) if ruled_out(model, it) & own), target


def agreeing(grounds: LinkGrounds, runs: Sequence[Supposition], targets: Candidates) -> list[Case]:
    """Cases that all remove the targets. Remarks on how they do so are added to the grounds."""
    state, model, cases = grounds.state, grounds.model, []
    for run in runs:
        ending = LinkGrounds(state)
        victims: dict[Node, list[Node]] = {}
        for truth, target in blamed(model, [run], targets):
            victims.setdefault(truth, []).append(target)
            if is_single(truth[1]):
                ending.premises.append(fact_of(truth))
                ending.rules_out(truth, target)
            else:
                ending.premises.append(negation(fact_of(target)))
        grounds.remarks |= ending.remarks
        grounds.causes |= ending.causes
        for cell, others in ending.far.items():
            grounds.far[cell] = grounds.far.get(cell, 0) | others
        useful = max((at for at, it in enumerate(run.links, 1) if it.on in victims), default=0)
        moves = _moves(state, run._replace(links=run.links[:useful]), victims)
        cases.append(Case(run.assumption, moves, ending.reason(""), refuted=False))
    return cases


def refuted(state: State, run: Supposition) -> Case:
    """A case whose last link has neither claim left, since the assumption denies the far one."""
    grounds, (cause, link) = LinkGrounds(state), run.hops[-1]
    model, (digit, cells) = state.model, link.on
    assert cause is not None
    grounds.link(link)
    _cite_cause(grounds, cause, link)
    text = f"With {located(model, cause)}, {grounds.loss(cause, link.off)}"
    grounds.premises.append(run.assumption)
    if run.holds:
        text += f", and with {located(model, run.start)}, {grounds.loss(run.start, link.on)}"
    if link.house is None:
        text += f". So {cell_names(model, cells)} has no candidate left."
    elif link.cells:
        left = grounds.digits_in(link.cells) & ~(1 << digit | 1 << link.off[0])
        text += (
            f". That leaves only {values(model, lowest(cells), left)} for the "
            f"{spelled(link.cells.bit_count())} cells {cell_names(model, link.cells)}."
        )
    else:
        text += f". So {line_name(link.house.name)} has no place left for {digit}."
    ending = grounds.reason(text, figure=[group((), facts_of(link.off, link.on))])
    return Case(run.assumption, _moves(state, run, {}, -1), ending, refuted=True)


def _moves(
    state: State, run: Supposition, victims: dict[Node, list[Node]], stop: int | None = None
) -> list[Move]:
    onward = [[link.off] for link in run.links[1:]] + [[]]
    return [
        _move(state, cause, link, lost + victims.get(link.on, []))
        for (cause, link), lost in zip(run.hops[:stop], onward, strict=False)
    ]


def _cite_cause(grounds: LinkGrounds, cause: Node | None, link: Link) -> None:
    """A claim about several cells is no fact, so what it has ruled out is cited instead."""
    is_fact = cause and is_single(cause[1])
    grounds.premises += facts_of(cause) if cause and is_fact else absent(link.off[1], link.off[0])


def _move(state: State, cause: Node | None, link: Link, lost: Sequence[Node]) -> Move:
    """One link. If it ends on several cells, it concludes that the `lost` claims are false."""
    model, grounds, holders = state.model, LinkGrounds(state), link.on[1]
    _cite_cause(grounds, cause, link)
    if cause and is_single(cause[1]):
        text = grounds.hop(cause, link)
    else:
        grounds.link(link)
        gone = located(model, link.off) if link.house else digit_word(model, holders, link.off[0])
        text = f"Without {gone}, {grounds.outcome(link)}."
    figure, facts = drawn(cause, link), facts_of(link.on)
    if not is_single(holders):
        facts = list({fact: None for digit, cells in lost for fact in absent(cells, digit)})
        by = "".join({grounds.clash(link.on, node): None for node in lost})
        text += f" That removes {removals(model, facts)}{by}."
    if not grounds.constraints:  # a step cites some rule, even if its cell's candidates suffice
        grounds.cite(houses_with(model, holders)[0])
    if link.house and not link.cells:
        locked = "claiming" if link.house.is_line else "pointing"
        technique = "hidden-single" if is_single(holders) else locked
    else:
        technique = _SUBSETS[link.cells.bit_count()]
    return Move(technique, facts, grounds.reason(text, figure=figure))
