"""Weak links between different digits in neighbouring cells: dots and consecutive neighbours."""

from collections.abc import Iterable
from functools import reduce
from itertools import product
from operator import and_

from deduce.core.bits import bits
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.relations import Relation
from deduce.core.model import Model
from deduce.rules.chains._links import Node
from deduce.rules.kit.clashes import Clashes
from deduce.rules.kit.words import listing
from deduce.rules.patterns._sight import Marks


def across_edges(model: Model, node: Node) -> Marks:
    """All that a claim rules out directly, in a puzzle with rules on its edges."""
    clashes, (digit, cells) = model.derived(Clashes), node
    if not clashes.relations:
        return 0
    return reduce(and_, (clashes.denied_by(cell)[digit] for cell in bits(cells)))


def edge_rules(model: Model, truth: Node, lost: Iterable[Node]) -> list[Constraint]:
    """The rules by which a true claim takes other digits from other cells."""
    between, (digit, holders) = model.derived(Clashes).between, truth
    rules = (
        between(holder, digit, cell, rival)
        for rival, cells in lost
        if rival != digit
        for holder, cell in product(bits(holders), bits(cells))
    )
    return list(dict.fromkeys(filter(None, rules)))


def by_rules(rules: Iterable[Constraint]) -> str:
    """` by the white dot`, or nothing."""
    said = dict.fromkeys(rule.pairing.title for rule in rules if isinstance(rule, Relation))
    return f" by {listing(said)}" if said else ""
