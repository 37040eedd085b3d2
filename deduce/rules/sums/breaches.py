"""How a clue of run sums fails, by the simplest reading that shows it."""

from functools import partial

from deduce.core.bits import bits
from deduce.core.combinations import crossed, positions
from deduce.core.constraints.base import Domains
from deduce.core.constraints.sums import RunSums
from deduce.core.runs import Runs, by_fit, by_length, by_sharing, fitting
from deduce.core.state import State
from deduce.rules.deduction import Reason
from deduce.rules.kit.words import capitalised, listing
from deduce.rules.registry import breach
from deduce.rules.sums._cases import cover_of, made_of
from deduce.rules.sums._premises import breach_of
from deduce.rules.sums._words import Voice, cell_count


@breach(RunSums)
def _broken_runs(state: State, line: RunSums) -> Reason:
    voice, runs, domains = Voice(line), line.clue, crossed(line.read(state))
    title, sums = capitalised(voice.name), f"sum{'s' * (len(line.sums) > 1)} {voice.clue()}"
    odd = sum(runs.numbers[value] for value in bits(runs.members))
    if runs.full and (told := sum(filter(None, runs.sums))) != odd:
        return Reason(f"{title}'s odd digits add up to {odd}, but its clue to {told}.", [line], [])
    if not all(runs.combinations):
        return Reason(
            capitalised(f"{voice.its(sums)} cannot be made from its numbers."), [line], []
        )
    if not by_length(runs, domains):
        return breach_of(
            state, line, lambda left: not by_length(runs, left), partial(_no_room, voice, runs)
        )
    for run in range(len(line.sums)):
        if _is_stranded(runs, run, domains):
            return breach_of(
                state, line, partial(_is_stranded, runs, run), partial(_stranded, voice, runs, run)
            )
    if not by_fit(runs, domains):
        text = (
            f"In {voice.name}, the candidates cannot make the {sums} in order, with gaps between."
        )
        return breach_of(state, line, lambda left: not by_fit(runs, left), lambda _: text)
    if not by_sharing(runs, domains):
        return breach_of(
            state, line, lambda left: not by_sharing(runs, left), partial(_rivals, voice, runs)
        )
    text = f"{title} cannot fit in its {sums} without repeating a number."
    return breach_of(state, line, line.rules_out, lambda _: text)


def _no_room(voice: Voice, runs: Runs, domains: Domains) -> str:
    line = (1 << runs.size) - 1
    known = [
        f"{voice.cells(cells)} {word}"
        for values, word in ((runs.gaps, voice.inside), (runs.members, voice.gap))
        if (cells := line & ~positions(domains, values))
    ]
    given = f", with {' and '.join(known)}" if known else ""
    title = capitalised(voice.name)
    if not runs.sums:
        return f"{title} cannot be free of runs{given}."
    if runs.sums == (None,):
        return f"{title} cannot have just one run{given}."
    lengths = f" ({cell_count(runs.combinations[0])})" if len(runs.sums) == 1 else ""
    return f"{title} has no layout for {voice.clue()}{lengths}{given}."


def _is_stranded(runs: Runs, run: int, domains: Domains) -> bool:
    rough = by_length(runs, domains)
    return bool(rough and not fitting(runs.combinations[run], rough.places[run], domains))


def _stranded(voice: Voice, runs: Runs, run: int, domains: Domains) -> str:
    rough = by_length(runs, domains)
    assert rough
    where = voice.within(cover_of(rough.places[run]))
    ways = [way for each in runs.combinations[run].values() for way in each]
    made = f" ({voice.additions(ways)})" if 1 < len(ways) <= 3 else ""
    return (
        f"{capitalised(voice.name)} needs {voice.run(run)}{made} {where}, and the candidates "
        "there cannot make it."
    )


def _rivals(voice: Voice, runs: Runs, domains: Domains) -> str:
    layouts = by_fit(runs, domains)
    parts = [made_of(voice, *each) for each in enumerate(layouts.places if layouts else ())]
    told = listing(parts) if parts and len(listing(parts)) < 160 else "the runs"
    if len(runs.sums) == 1:
        return f"In {voice.name}, {told} cannot take in all the numbers that the line holds."
    each = "both" if len(runs.sums) == 2 else "all"
    return f"In {voice.name}, {told} cannot {each} fit with each number used once."
