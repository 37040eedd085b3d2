"""Colouring: candidates that are opposites take different colours, and one colour is all true."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from deduce.core.bits import union
from deduce.core.constraints.houses import HouseGrid
from deduce.core.state import State
from deduce.core.trace import CHAIN_SIZE
from deduce.rules.chains._candidates import Candidates, Node
from deduce.rules.chains._grounds import LinkGrounds, facts_of, located
from deduce.rules.chains._links import Chain
from deduce.rules.chains._telling import offers, patterns
from deduce.rules.chains._web import plain_web
from deduce.rules.deduction import Deduction
from deduce.rules.kit.figures import Cue, group, strong, weak
from deduce.rules.kit.words import cell_names, listing
from deduce.rules.registry import technique


@technique(
    "colouring",
    "Simple colouring",
    tier=3,
    cost=37,
    on=HouseGrid,
    when=HouseGrid.requires_digits,
    summary="Colour six of a digit's places alternately through houses that have just two, and "
    "find a cell that sees both colours.",
    aliases=("simple-colours", "singles-chain", "colour-trap", "colour-wrap"),
)
def colouring(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """Each such house has the digit in exactly one of its two places, so all the cells of one
    colour hold it. Whichever colour that is, a cell that sees both cannot. A longer run of
    colours is an X-chain.
    """
    for chain, targets, bridges in _one_digit(state, grid):
        if not bridges:
            yield from patterns(state, chain, targets, _one_cluster)


@technique(
    "multi-colouring",
    "Multi-colouring",
    tier=3,
    cost=37,
    on=HouseGrid,
    when=HouseGrid.requires_digits,
    summary="Six of a digit's places make two clusters, each in two colours, and a colour of one "
    "sees a colour of the other.",
    aliases=("multi-colours",),
)
def multi_colouring(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """The colours that see each other are not both true, so one of their opposites is. A cell that
    sees both opposites cannot hold the digit.
    """
    for chain, targets, bridges in _one_digit(state, grid):
        if len(bridges) == 1:
            yield from patterns(state, chain, targets, partial(_two_clusters, at=bridges[0]))


def _one_digit(state: State, grid: HouseGrid) -> Iterator[tuple[Chain, Candidates, list[int]]]:
    """Chains of three links in one digit, each with the links that start a new cluster."""
    web = plain_web(state, grid)
    for chain, targets in web.threes:
        if len(_digits(chain)) == 1:
            joints = ((web.number[a.on], web.number[b.off]) for a, b in pairwise(chain))
            yield (
                chain,
                targets,
                [at for at, (a, b) in enumerate(joints, 1) if b not in web.strong[a]],
            )


@technique(
    "3d-medusa",
    "3D Medusa",
    tier=4,
    cost=43,
    on=HouseGrid,
    when=HouseGrid.requires_digits,
    summary="Colour candidates of several digits alternately, through cells with two candidates "
    "and houses with two places, and find one that both colours rule out.",
    aliases=("medusa",),
)
def medusa(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """Of each such pair exactly one is true, so one colour is true throughout. A candidate that
    shares a cell or a house with each colour is false either way.
    """
    web = plain_web(state, grid).coloured()
    return offers(state, web, CHAIN_SIZE, lambda it: len(_digits(it)) > 1, _one_cluster)


def _digits(chain: Chain) -> set[int]:
    return {digit for link in chain for digit, _ in (link.off, link.on)}


def _coloured(grounds: LinkGrounds, chain: Chain, labels: str, hue: int) -> tuple[str, list[Cue]]:
    """`colour A is r1c1 and r4c4; colour B is …`, and those with the links between them."""
    model, told, figure = grounds.model, [], []
    sides: list[list[Node]] = [[link.off for link in chain], [link.on for link in chain]]
    for index, (label, nodes) in enumerate(zip(labels, sides, strict=True)):
        if len(_digits(chain)) == 1:
            members = cell_names(model, union(cells for _, cells in nodes), most=CHAIN_SIZE)
        else:
            members = listing(located(model, node) for node in nodes)
        told.append(f"colour {label} is {members}")
        figure.append(
            group((), facts_of(*dict.fromkeys(nodes)), hue + index, label, f"colour {label}")
        )
    for one, other in pairwise(chain):
        grounds.clash(one.on, other.off)
    order = [node for link in chain for node in (link.off, link.on)]
    return "; ".join(told), figure + [strong(facts_of(a), facts_of(b)) for a, b in pairwise(order)]


def _one_cluster(grounds: LinkGrounds, chain: Chain) -> tuple[list[str], list[Cue]]:
    colours, figure = _coloured(grounds, chain, "AB", 0)
    opening = (
        "Colour candidates alternately through houses with two places and cells with two digits"
    )
    if len(_digits(chain)) == 1:
        opening = f"Colour the {chain[0].on[0]}s alternately through houses with two places"
    return [f"{opening}{it}. One colour is all true." for it in (f": {colours}", "")], figure


def _two_clusters(grounds: LinkGrounds, chain: Chain, at: int) -> tuple[list[str], list[Cue]]:
    first, one = _coloured(grounds, chain[:at], "AB", 0)
    second, other = _coloured(grounds, chain[at:], "CD", 2)
    near, far = chain[at - 1].on, chain[at].off
    grounds.clash(near, far)
    bridge = (
        f"{cell_names(grounds.model, near[1])} (B) sees {cell_names(grounds.model, far[1])} (C)"
    )
    opening = f"Colour the {near[0]}s alternately through houses with two places, in two clusters"
    texts = [
        f"{opening}{colours}. {bridge}, so A or D is all true."
        for colours in (f": {first}; and {second}", "")
    ]
    return texts, [*one, *other, weak(facts_of(near), facts_of(far), bridge)]
