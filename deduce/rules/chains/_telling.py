"""A whole chain in words, part by part, and as a step with its cases."""

from collections.abc import Callable, Iterator

from deduce.core.bits import is_single, union
from deduce.core.facts import negation
from deduce.core.state import State
from deduce.core.trace import DEEP_SIZE
from deduce.rules.chains._candidates import (
    Candidates,
    candidates_of,
    each_of,
    eliminations,
    only_houses,
)
from deduce.rules.chains._cases import Supposition, agreeing, refuted, split
from deduce.rules.chains._grounds import LinkGrounds, drawn, fact_of, facts_of, located
from deduce.rules.chains._links import Chain, effort
from deduce.rules.chains._web import Web
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import Cue, group
from deduce.rules.kit.words import cell_names, claim, counted, digit_word, removals

LONGEST_PART = 4  # links in one sentence
DETAIL = None, LONGEST_PART, DEEP_SIZE  # ever shorter ways to narrate a run
WING, SMALL_SETS = 3, 4  # the most links, and cells in sets, that a pattern of tier 3 has
# A technique's own way to put a chain: its texts, ever shorter, up to what the two ends show.
Account = Callable[[LinkGrounds, Chain], tuple[list[str], list[Cue]]]


def narrated(grounds: LinkGrounds, run: Supposition, summed: int | None) -> str:
    """`If r1c1 is 1, r1c5 is 3, so row 6 has its 3 in r6c9.`, and further parts like it.

    With `summed`, a part has up to so many links, and gives only where they lead.
    """
    model, links = grounds.model, run.links
    count = -(-len(links) // (summed or LONGEST_PART))
    sentences, opening, named = [], f"If {claim(model, run.assumption)}, ", ""
    for index in range(count):
        start, stop = (len(links) * at // count for at in (index, index + 1))
        part = links[start:stop]
        name = _name_of(grounds, part) if count > 1 else ""
        if start:
            opening = f"From {located(model, links[start - 1].on)}, "
        if not summed or len(part) == 1:
            told = ", so ".join(grounds.outcome(link, must=False) for link in part)
            if not (start or run.holds or part[0].house or name):
                told = told.replace(cell_names(model, part[0].cells), "it", 1)
            sentences.append(f"{opening}{f'{name}, ' * (name not in ('', named))}{told}.")
        else:
            links_words = f"{counted(len(part), 'link')} {name}".rstrip()
            sentences.append(f"{opening}{links_words} lead to {located(model, part[-1].on)}.")
        named = name
    return " ".join(sentences)


def _name_of(grounds: LinkGrounds, part: Chain) -> str:
    digit, cells = part[0].on
    if all(link.house is None for link in part):
        return "through two-candidate cells"
    if all(link.off[0] == link.on[0] == digit for link in part):
        return f"along the {digit_word(grounds.model, cells, digit)}s"
    return ""


def run_figure(grounds: LinkGrounds, run: Supposition, hue: int = 0) -> list[Cue]:
    """A run's links, with the claims that it makes true in one hue."""
    links = (drawn(cause, link, grounds.outcome(link, must=False), hue) for cause, link in run.hops)
    supposed = f"If {claim(grounds.model, run.assumption)}"
    truths = group((), facts_of(*run.truths), hue, phrase=supposed)
    views = LinkGrounds(grounds.state)
    for cause, link in run.hops if grounds.vision.twins else ():
        if cause:
            views.clash(cause, link.off)
    twins = (cue for cue in views.figure if cue.role == "group")
    return [truths, *(cue for cues in links for cue in cues), *twins]


def offers(
    state: State,
    web: Web,
    longest: int,
    wanted: Callable[[Chain], object] = bool,
    account: Account | None = None,
) -> Iterator[Deduction]:
    """The chains of a web that a technique takes for its own, shortest first."""
    offered = set()
    for chain, targets in web.chains(longest):
        if targets not in offered and wanted(chain) and not is_pattern(state, chain):
            offered.add(targets)
            yield from deductions(state, chain, targets, account)


def is_pattern(state: State, chain: Chain) -> bool:
    """Whether a technique of tier 3 has this chain, as is sure where only houses join its links."""
    if not only_houses(state.model) or chain[0].off == chain[-1].on:
        return False
    if len(chain) <= WING and not any(link.is_set for link in chain):
        return True
    return effort(chain) <= SMALL_SETS and all(link.cells for link in chain)


def deductions(
    state: State, chain: Chain, targets: Candidates, account: Account | None = None
) -> Iterator[Deduction]:
    model, first, size = state.model, chain[0].off, effort(chain)
    if first == chain[-1].on and is_single(first[1]):
        yield Deduction([fact_of(first)], _why_refuted, Supposition(first, False, chain)).sized(
            size
        )
    elif any(is_single(link.off[1]) or is_single(link.on[1]) for link in chain):
        facts = eliminations(model, targets)
        yield Deduction(facts, _why_chain, chain, targets, account).sized(size)
    else:
        for target in each_of(model, targets):
            facts = [negation(fact_of(target))]
            yield Deduction(facts, _why_refuted, Supposition(target, True, chain)).sized(size)


def patterns(
    state: State, chain: Chain, targets: Candidates, account: Account
) -> Iterator[Deduction]:
    """A chain that is short enough to need no cases. Where more than houses count, each target
    may need words of its own, and gets a step.
    """
    model = state.model
    size = union(link.cells | link.off[1] | link.on[1] for link in chain).bit_count()
    each = (candidates_of(model, target) for target in each_of(model, targets))
    for some in [targets] if only_houses(model) else each:
        yield Deduction(eliminations(model, some), _why_pattern, chain, some, account).sized(size)


def _why_pattern(state: State, chain: Chain, targets: Candidates, account: Account) -> Reason:
    grounds = LinkGrounds(state)
    for link in chain:
        grounds.link(link)
    texts, figure = account(grounds, chain)
    ending = grounds.ends(chain[0].off, chain[-1].on, targets)
    return grounds.reason(*(f"{text} {ending}" for text in texts), figure=figure)


def _why_chain(state: State, chain: Chain, targets: Candidates, account: Account | None) -> Reason:
    grounds, runs = LinkGrounds(state), split(chain)
    cases = agreeing(LinkGrounds(state), runs, targets)
    if account:
        texts, figure = account(grounds, chain)
    else:
        told = [run for run in runs if run.links]
        texts = [" ".join(narrated(grounds, run, it) for run in told) for it in DETAIL]
        figure = [cue for hue, run in enumerate(told) for cue in run_figure(grounds, run, hue)]
    ending = grounds.ends(chain[0].off, chain[-1].on, targets)
    brief = f"Both cases remove {removals(state.model, eliminations(state.model, targets), 60)}."
    texts = [*(f"{text} {ending}" for text in texts), f"{texts[-1]} {brief}"]
    return grounds.reason(*texts, figure=figure)._replace(constraints=(), premises=(), cases=cases)


def _why_refuted(state: State, run: Supposition) -> Reason:
    model, grounds, case = state.model, LinkGrounds(state), refuted(state, run)
    way, verdict = run._replace(links=run.links[:-1]), claim(model, negation(run.assumption))
    texts = [
        *(f"{narrated(grounds, way, it)} {case.ending.text}" for it in DETAIL),
        f"{narrated(grounds, way, DEEP_SIZE)} Then {_short_of(grounds, run)}.",
    ]
    figure = run_figure(grounds, run)
    reason = grounds.reason(*(f"{text} So {verdict}." for text in texts), figure=figure)
    return reason._replace(cases=[case])


def _short_of(grounds: LinkGrounds, run: Supposition) -> str:
    last = run.links[-1]
    cells = cell_names(grounds.model, last.cells or last.off[1] | last.on[1])
    return f"too few candidates are left in {cells}"
