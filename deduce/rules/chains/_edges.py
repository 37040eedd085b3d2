"""Weak links between different digits in neighbouring cells: dots and consecutive neighbours."""

from collections.abc import Iterable

from deduce.core.bits import bits, is_single, lowest
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.relations import Relation
from deduce.core.model import Model
from deduce.rules.chains._links import Node
from deduce.rules.patterns._sight import Marks
from deduce.rules.relations._clashes import RULE_NAMES, Clashes
from deduce.rules.words import listing


def across_edges(model: Model, node: Node) -> Marks:
    """All that a claim about one cell rules out directly, if that cell has rules on its edges."""
    clashes, (digit, cells) = model.derived(Clashes), node
    if is_single(cells) and lowest(cells) in clashes.relations:
        return clashes.denied_by(lowest(cells))[digit]
    return 0


def edge_rules(model: Model, truth: Node | None, lost: Iterable[Node]) -> list[Constraint]:
    """The rules by which a true claim takes other digits from other cells."""
    if truth is None or not is_single(truth[1]):
        return []
    between, source = model.derived(Clashes).between, (lowest(truth[1]), truth[0])
    rules = (
        between(*source, cell, digit)
        for digit, cells in lost
        for cell in bits(cells)
        if digit != truth[0]
    )
    return list(dict.fromkeys(filter(None, rules)))


def by_rules(rules: Iterable[Constraint]) -> str:
    """` by the white dot`, or nothing."""
    said = dict.fromkeys(RULE_NAMES[rule.kind] for rule in rules if isinstance(rule, Relation))
    return f" by {listing(said)}" if said else ""
