"""Citing, wording and drawing one link at a time."""

from itertools import product

from deduce.core.bits import bits, is_single, lowest, union
from deduce.core.facts import Fact, equals
from deduce.core.model import Model
from deduce.rules.chains._candidates import Candidates, Node, each_of, eliminations
from deduce.rules.chains._links import Link
from deduce.rules.kit.clashes import Clashes, rule_name
from deduce.rules.kit.figures import Cue, group, strong, weak
from deduce.rules.kit.premises import absent, holding
from deduce.rules.kit.seeing import Grounds
from deduce.rules.kit.words import (
    cell_names,
    conclusion,
    digit_word,
    line_name,
    listing,
    values,
)


def fact_of(node: Node) -> Fact:
    """The claim of a node that has one cell."""
    return equals(lowest(node[1]), node[0])


def facts_of(*nodes: Node) -> list[Fact]:
    return [fact for digit, cells in nodes for fact in holding(cells, digit)]


def claimed(model: Model, node: Node) -> str:
    """`r1c1 or r1c2 is 5`."""
    return f"{cell_names(model, node[1], 'or')} is {digit_word(model, node[1], node[0])}"


def located(model: Model, node: Node) -> str:
    """`5 in r1c1 or r1c2`."""
    return f"{digit_word(model, node[1], node[0])} in {cell_names(model, node[1], 'or')}"


def drawn(cause: Node | None, link: Link, phrase: str = "", hue: int = 0) -> list[Cue]:
    """A link, and how the claim before it leads there."""
    joint = [weak(facts_of(cause), facts_of(link.off))] if cause else []
    cells = [group(bits(link.cells), hue=hue)] if link.is_set else []
    return [*joint, strong(facts_of(link.off), facts_of(link.on), phrase), *cells]


class LinkGrounds(Grounds):
    def link(self, link: Link) -> None:
        """One of a link's two claims is true."""
        if link.house and not link.cells:
            self.confine(link.house, link.on[0], link.off[1] | link.on[1])
            return
        self.cite(*filter(None, [link.house]))
        self.limit(link.cells, self.digits_in(link.cells))
        for digit, cells in link.off, link.on:
            self.premises += absent(link.cells & ~cells, digit)

    def digits_in(self, cells: int) -> int:
        return union(self.state.dom[cell] for cell in bits(cells))

    def clash(self, truth: Node, lost: Node) -> str:
        """A true claim rules another out. Returns ` (by a white dot)`, or nothing."""
        rules, (digit, cells), (rival, others) = [], truth, lost
        for cell in bits(cells):
            seen = others & self.vision.sees[cell] if digit == rival else 0
            self.see(1 << cell, seen, digit)
            between = self.model.derived(Clashes).between
            rules += [between(cell, digit, other, rival) for other in bits(others & ~seen)]
        self.cite(*(found := [rule for rule in rules if rule]))
        return f" (by {listing(dict.fromkeys(map(rule_name, found)))})" if found else ""

    def outcome(self, link: Link, must: bool = True) -> str:
        """`r1c1 must be 5`, `row 1 has its 5 in r1c1`."""
        model, holders = self.model, link.on[1]
        if link.house is None:
            return claimed(model, link.on).replace(" is ", " must be " if must else " is ")
        if not link.cells:
            verb = "must put" if must else "has"
            return f"{line_name(link.house.name)} {verb} its {located(model, link.on)}"
        left = values(model, lowest(holders), self.digits_in(link.cells) & ~(1 << link.off[0]))
        where = f" ({located(model, link.on)})" if holders != link.cells else ""
        return f"cells {cell_names(model, link.cells)} {'must ' * must}hold {left}{where}"

    def loss(self, cause: Node, lost: Node) -> str:
        """`r1c5 loses 2`, because of a true claim."""
        model, (digit, cells), by = self.model, lost, self.clash(cause, lost)
        who = "that cell" if cells == cause[1] else cell_names(model, cells)
        return f"{who} lose{'s' * is_single(cells)} {digit_word(model, cells, digit)}{by}"

    def hop(self, cause: Node, link: Link) -> str:
        """`With 2 in r1c1, r1c5 loses 2, so it must be 3.`"""
        self.link(link)
        outcome = self.outcome(link)
        if link.house is None:
            outcome = f"it must be {digit_word(self.model, link.cells, link.on[0])}"
        return f"With {located(self.model, cause)}, {self.loss(cause, link.off)}, so {outcome}."

    def ends(self, first: Node, last: Node, targets: Candidates) -> str:
        """One of two claims is true, and each rules the targets out."""
        model, digit, lost = self.model, first[0], each_of(self.model, targets)
        cells, holders = union(cell for _, cell in lost), first[1] | last[1]
        if {rival for rival, _ in (last, *lost)} == {digit} and not (
            cells & ~self.vision.seeing(holders)
        ):
            return f"So {claimed(model, (digit, holders))}. {self.deny(cells, holders, digit)}"
        for end, target in product((first, last), lost):
            self.rules_out(end, target)
            self.figure += [weak(facts_of(end), facts_of(target))] * (end[1] != target[1])
        either = f"{claimed(model, first)}{',' * (holders.bit_count() > 2)} or "
        if first[1] == last[1] and is_single(holders):
            either += digit_word(model, holders, last[0])
        else:
            either += claimed(model, last)
        return f"So {either}. Either way, {next(conclusion(model, eliminations(model, targets)))}."

    def rules_out(self, truth: Node, lost: Node) -> None:
        """A clash that the text does not spell out, with a remark if it is not plain to see."""
        if by := self.clash(truth, lost):
            remark = f"{located(self.model, truth)} rules out {located(self.model, lost)}{by}"
            self.remarks[remark] = None
