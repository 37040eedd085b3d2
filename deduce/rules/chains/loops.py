"""Chains whose last claim rules out their first, so that they close into a loop."""

from collections.abc import Iterator

from deduce.core.bits import union
from deduce.core.constraints.houses import HouseGrid
from deduce.core.state import State
from deduce.core.trace import CHAIN_SIZE
from deduce.rules.chains._candidates import Candidates, Node, eliminations
from deduce.rules.chains._cases import Supposition, agreeing, split
from deduce.rules.chains._grounds import LinkGrounds, facts_of
from deduce.rules.chains._links import Chain, backwards, effort
from deduce.rules.chains._telling import DETAIL, is_pattern, narrated, run_figure
from deduce.rules.chains._web import Web, grouped_web, plain_web
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import group, weak
from deduce.rules.kit.seeing import Vision
from deduce.rules.kit.words import claim, removals
from deduce.rules.registry import technique

LONGEST = CHAIN_SIZE // 2  # links, since the two cases go round it in opposite directions
MOST_FAR = 12  # removals in one step, where each may cite a rule that is no house


@technique(
    "continuous-loop",
    "Continuous loop",
    tier=4,
    cost=43,
    on=HouseGrid,
    summary="An inference chain ends on a candidate that rules out the one it started from.",
    aliases=("continuous-nice-loop", "aic-loop", "xy-ring", "xy-cycle"),
)
def continuous_loop(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """Every second candidate round the loop is true, whichever half that is. So wherever two of
    them clash, one is true, and whatever both rule out is false.
    """
    return _loops(state, plain_web(state, grid), grouped=False)


@technique(
    "grouped-loop",
    "Grouped continuous loop",
    tier=4,
    cost=44,
    on=HouseGrid,
    when=HouseGrid.requires_digits,
    summary="A continuous loop treats a digit's places where a line meets a box as one.",
    aliases=("grouped-continuous-nice-loop",),
)
def grouped_loop(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """Every second claim round the loop is true, a group's being that one of its cells holds the
    digit. So whatever two neighbouring claims both rule out is false.
    """
    return _loops(state, grouped_web(state, grid), grouped=True)


def _loops(state: State, web: Web, grouped: bool) -> Iterator[Deduction]:
    def kills(node: Node) -> Candidates:
        return web.kills[web.number[node]]

    offered = set()
    for chain, _ in web.chains(LONGEST):
        closes = not web.own[web.number[chain[0].off]] & ~kills(chain[-1].on)
        if closes and grouped == any(it.is_grouped for it in chain) and (runs := split(chain)):
            loop = [*runs[0].links, *backwards(runs[1].links)]
            joints = zip(loop, loop[1:] + loop[:1], strict=True)
            parts = [kills(one.on) & kills(other.off) for one, other in joints]
            if (targets := union(parts)) not in offered and not is_pattern(state, chain):
                offered.add(targets)
                is_crowded = state.model.derived(Vision).is_far and targets.bit_count() > MOST_FAR
                for some in filter(None, parts) if is_crowded else [targets]:
                    facts = eliminations(state.model, some)
                    yield Deduction(facts, _why_loop, loop, some).sized(effort(loop))


def _why_loop(state: State, loop: Chain, targets: Candidates) -> Reason:
    model, grounds, start = state.model, LinkGrounds(state), loop[0].off
    runs = Supposition(start, False, loop), Supposition(start, True, backwards(loop[1:]))
    cases = agreeing(grounds, runs, targets)
    otherwise = f"If {claim(model, runs[1].assumption)}"
    ending = (
        f"{otherwise}, the loop runs the other way. So of each two candidates in it that clash, "
        f"one is true, which removes {removals(model, eliminations(model, targets), 90)}."
    )
    figure = [
        *run_figure(grounds, runs[0]),
        group((), facts_of(*runs[1].truths), 1, phrase=otherwise),
        weak(facts_of(loop[-1].on), facts_of(start)),
    ]
    texts = (f"{narrated(grounds, runs[0], it)} {ending}" for it in DETAIL)
    return grounds.reason(*texts, figure=figure)._replace(cases=cases)
