"""Telling a run of links as a case, with one move for each link."""

from collections.abc import Sequence

from deduce.core.bits import bits, is_single, lowest, mask_of
from deduce.core.constraints.base import Constraint
from deduce.core.facts import Fact, equals, is_positive, negation, var_of
from deduce.core.model import Model
from deduce.core.state import State
from deduce.core.trace import MAX_STEP_TEXT
from deduce.rules.chains._edges import across_edges, by_rules, edge_rules
from deduce.rules.chains._links import Link, Node, nodes_of
from deduce.rules.deduction import Case, Move, Reason
from deduce.rules.kit.premises import absent, candidates, limited
from deduce.rules.kit.words import line_name, listing, removals, spelled, values
from deduce.rules.patterns._sight import Grounds, Marks, Sight, View, noted
from deduce.rules.patterns._sparing import spared, trimmed
from deduce.rules.patterns._wording import cells, number

_SUBSETS = {2: "naked-pair", 3: "naked-triple"}


def fact_of(node: Node) -> Fact:
    """The claim of a node that has one cell."""
    return equals(lowest(node[1]), node[0])


def claimed(model: Model, node: Node) -> str:
    return f"{cells(model, node[1], 'or')} is {number(model, node[1], node[0])}"


def denied(model: Model, node: Node) -> str:
    digit, members = node
    verb = "is" if is_single(members) else "are"
    return f"{cells(model, members)} {verb} not {number(model, members, digit)}"


def focus_of(links: Sequence[Link]) -> list[Fact]:
    return [equals(cell, digit) for digit, members in nodes_of(links) for cell in bits(members)]


def case(
    state: State, sight: Sight, start: Node, holds: bool, links: Sequence[Link], targets: Marks
) -> Case:
    """Suppose a one-cell claim true or false, and follow the links until the targets are gone."""
    truths = [start] * holds + [link.on for link in links]
    victims = _victims(sight, truths, targets)
    moves, cause = [], start if holds else None
    for index, link in enumerate(links):
        lost = [following.off for following in links[index + 1 : index + 2]]
        moves.append(_move(state, sight, cause, link, lost + victims.get(link.on, [])))
        cause = link.on
    premises: list[Fact] = []
    views: list[View] = []
    edges: list[Constraint] = []
    clashes: list[str] = []
    for truth, lost in victims.items():
        if is_single(truth[1]):
            edges += edge_rules(state.model, truth, lost)
            clashes += _clash(state.model, truth, lost)
            premises.append(fact_of(truth))
            views += [(truth[1], members) for digit, members in lost if digit == truth[0]]
        else:
            premises += [fact for digit, members in lost for fact in absent(members, digit)]
    grounds = sight.grounds(edges, views)
    ending = Reason("; ".join([*grounds.notes, *clashes]), grounds.constraints, premises)
    return Case(fact_of(start) if holds else negation(fact_of(start)), moves, ending, refuted=False)


def _clash(model: Model, truth: Node, lost: Sequence[Node]) -> list[str]:
    """A note on those targets that a true claim rules out across an edge, if there are any."""
    beside = [node for node in lost if edge_rules(model, truth, [node])]
    if not beside:
        return []
    cause, *victims = (f"{digit} in {cells(model, members)}" for digit, members in (truth, *beside))
    return [f"{cause} rules out {listing(victims)}{by_rules(edge_rules(model, truth, beside))}"]


def _victims(sight: Sight, truths: Sequence[Node], targets: Marks) -> dict[Node, list[Node]]:
    """Each target, under the last true claim that rules it out."""
    victims: dict[Node, list[Node]] = {}
    for mark in bits(targets):
        digit, cell = divmod(mark, sight.stride)
        truth = next(
            (value, members)
            for value, members in reversed(truths)
            if (sight.seeing(members) >> cell & 1 if value == digit else members == 1 << cell)
            or across_edges(sight.model, (value, members)) >> mark & 1
        )
        victims.setdefault(truth, []).append((digit, 1 << cell))
    return victims


def _move(state: State, sight: Sight, cause: Node | None, link: Link, lost: list[Node]) -> Move:
    """One link. A claim about several cells is no fact, so it concludes what it rules out."""
    model, (gone, vacated), (digit, holders) = state.model, link.off, link.on
    technique, argument, premises = _argument(state, link)
    views: list[View] = []
    edges: list[Constraint] = []
    placed = cause[1] if cause and cause[0] == gone and is_single(cause[1]) else 0
    # Only houses cross a digit out unasked; any other sight is part of this move.
    if placed and (distant := vacated & ~model.peers[lowest(placed)]):
        views.append((placed, distant))
        premises.append(equals(lowest(placed), gone))
        vacated ^= distant
    if cause and is_single(cause[1]) and (edges := edge_rules(model, cause, [link.off])):
        premises.append(fact_of(cause))
        vacated = 0
    premises += absent(vacated, gone)
    if cause is None:
        text = f"Then {argument}."
    elif is_single(cause[1]) and link.house is None:
        left = number(model, holders, digit)
        text = f"So {denied(model, link.off)}{by_rules(edges)}, and must be {left}."
    elif is_single(cause[1]):
        # The cause's own cell loses the digit by being filled, not by the rule on an edge.
        off = (gone, link.off[1] & ~cause[1]) if edges else link.off
        text = f"So {denied(model, off)}{by_rules(edges)}, and {argument}."
    else:
        text = f"Now {argument}."
    facts, onward = [fact_of(link.on)], []
    if not is_single(holders):
        facts = list({fact: None for rival, members in lost for fact in absent(members, rival)})
        views += [(holders, members) for rival, members in lost if rival == digit]
        onward = edge_rules(model, link.on, lost)
        edges += onward
        text += f" That removes {removals(model, facts)}{by_rules(onward)}."
    grounds = sight.grounds([link.house, *edges] if link.house else edges, views)
    if not grounds.constraints:  # a step cites some rule, even if its cell's candidates suffice
        grounds = sight.grounds(sight.grid.houses_of[lowest(holders)][:1], ())
    if not is_single(holders) and not onward:
        premises = _needed(state, link, grounds, premises, facts)
    focus = candidates(state, link.cells) if link.is_set else focus_of([link])
    return Move(technique, facts, grounds.reason(text, premises, focus))


def _needed(
    state: State, link: Link, grounds: Grounds, premises: list[Fact], facts: list[Fact]
) -> list[Fact]:
    """The premises by which a link that ends on several cells makes its eliminations."""
    if link.is_set:
        borrows = any(map(is_positive, premises))
        return premises if borrows else trimmed(state, grounds.constraints, premises, facts)
    digit = link.on[0]
    hidden = spared(state, grounds, digit, mask_of(map(var_of, facts)))
    return [fact for fact in premises if is_positive(fact) or not hidden >> var_of(fact) & 1]


def _argument(state: State, link: Link) -> tuple[str, str, list[Fact]]:
    """A link's technique, its words, and what it needs besides its first claim being false."""
    model, (gone, vacated), (digit, holders) = state.model, link.off, link.on
    house, members = link.house, bits(link.cells)
    if house is None:
        premises = limited(state, members[0], 1 << gone | 1 << digit)
        argument = f"{model.name(members[0])} can only be {number(model, holders, digit)}"
        return "naked-single", argument, premises
    if not members:
        premises = absent(house.mask & ~(vacated | holders), digit)
        if is_single(holders):
            return (
                "hidden-single",
                f"in {line_name(house.name)} only {cells(model, holders)} can hold {digit}",
                premises,
            )
        argument = f"in {line_name(house.name)} only {cells(model, holders, 'or')} can hold {digit}"
        return "claiming" if house.is_line else "pointing", argument, premises
    left = 0
    for cell in members:
        left |= state.dom[cell] & ~(1 << gone)
    premises = [fact for cell in members for fact in limited(state, cell, left | 1 << gone)]
    premises += absent(link.cells & ~vacated, gone) + absent(link.cells & ~holders, digit)
    argument = f"{cells(model, link.cells)} must hold {values(model, members[0], left)}"
    if holders != link.cells:
        argument += f", with the {number(model, holders, digit)} in {cells(model, holders, 'or')}"
    return _SUBSETS[len(members)], argument, premises


def two_ways(
    state: State, sight: Sight, links: Sequence[Link], targets: Marks, lead: str
) -> Reason:
    """A chain, split at its first one-cell claim into that claim being false and being true."""
    model = state.model
    at = next(index for index, link in enumerate(links) if is_single(link.off[1]))
    pivot, back = links[at].off, [link.reversed() for link in reversed(links[:at])]
    cases = [
        case(state, sight, pivot, False, links[at:], targets),
        case(state, sight, pivot, True, back, targets),
    ]
    first, last = claimed(model, links[0].off), claimed(model, links[-1].on)
    chain = f"a chain of {spelled(len(links))} links"
    if back:
        text = (
            f"Follow {chain} both ways from {cells(model, pivot[1])}. If it is not "
            f"{number(model, pivot[1], pivot[0])}, {last}; if it is, {first}."
        )
    else:
        text = f"Either {first}, or it is not and {chain} shows that {last}."
    text += f" Both cases remove {removals(model, sight.eliminations(targets), 80)}."
    if lead and len(lead) + len(text) < MAX_STEP_TEXT:
        text = f"{lead} {text}"
    return Reason(with_notes(text, cases), (), (), focus_of(links), cases)


def with_notes(text: str, cases: Sequence[Case]) -> str:
    """A step's text, saying how its cases reach the targets where houses alone do not show it."""
    return noted(text, dict.fromkeys(each.ending.text for each in cases if each.ending.text))
