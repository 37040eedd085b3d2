"""How a clue of run sums fails, by the simplest reading that shows it."""

from deduce.core.bits import lowest
from deduce.core.combinations import crossed, positions
from deduce.core.constraints.base import Domains
from deduce.core.constraints.sums import RunSums
from deduce.core.runs import Runs, by_fit, by_length, by_sharing, fitting
from deduce.core.state import State
from deduce.rules.deduction import Reason
from deduce.rules.registry import breach
from deduce.rules.sums._cases import cover_of
from deduce.rules.sums._views import breach_of, fewest_premises
from deduce.rules.sums._words import Voice
from deduce.rules.words import capitalised


@breach(RunSums)
def _broken_runs(state: State, line: RunSums) -> Reason:
    voice, runs, domains = Voice(line), line.clue, crossed(line.read(state))
    title, sums = capitalised(line.line), f"sum{'s' * (len(line.sums) > 1)} {voice.clue()}"
    if not by_length(runs, domains):
        if not line.sums:
            cell = voice.cell(lowest(~positions(domains, ~runs.members)))
            text = f"{title} has no run, but {cell} is {voice.inside}."
        elif not all(runs.combinations):
            text = f"{title}'s {sums} cannot be made from its numbers."
        else:
            text = f"{title}'s {voice.inside} and {voice.gap} cells leave no layout for its {sums}."
        return breach_of(state, line, lambda left: not by_length(runs, left), text)
    for run in range(len(line.sums)):
        if _is_stranded(runs, domains, run):
            return _stranded(state, line, run)
    if not by_fit(runs, domains):
        text = f"{title}'s candidates cannot make its {sums} in order, with gaps between."
        return breach_of(state, line, lambda left: not by_fit(runs, left), text)
    text = f"{title} cannot make its {sums} without repeating a number."
    if not by_sharing(runs, domains):
        return breach_of(state, line, lambda left: not by_sharing(runs, left), text)
    return breach_of(state, line, line.rules_out, text)


def _is_stranded(runs: Runs, domains: Domains, run: int) -> bool:
    rough = by_length(runs, domains)
    return bool(rough and not fitting(runs.combinations[run], rough.places[run], domains))


def _stranded(state: State, line: RunSums, run: int) -> Reason:
    voice, runs = Voice(line), line.clue
    domains, premises = fewest_premises(
        state, line.scope, lambda left: _is_stranded(runs, left, run)
    )
    rough = by_length(runs, domains)
    assert rough
    cells = voice.cells(cover_of(rough.places[run]))
    text = f"{capitalised(line.line)} needs {voice.run(run)} within {cells}, but cannot make it."
    return Reason(text, [line], premises)
