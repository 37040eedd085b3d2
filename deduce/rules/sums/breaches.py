"""How a clue of run sums fails."""

from deduce.core.constraints.sums import RunSums
from deduce.core.state import State
from deduce.rules.deduction import Reason
from deduce.rules.kit.sums.trials import broken_line
from deduce.rules.kit.sums.words import LineWords
from deduce.rules.kit.words import capitalised
from deduce.rules.registry import breach
from deduce.rules.sums._sites import RUN_SITES


@breach(RunSums)
def _broken_runs(state: State, line: RunSums) -> Reason:
    words, runs = LineWords(line), line.clue
    whole, told = words.total(runs.members), sum(filter(None, runs.sums))
    if runs.full and told != whole:
        digits = words.its(f"{words.kinds.members} digits")
        text = f"{digits} add up to {whole}, but its clue to {told}."
    elif not all(runs.combinations):
        sums = "sums" if runs.sums[1:] else "sum"
        text = f"{words.its(sums)} cannot be made from its numbers."
    else:
        return broken_line(state, line, RUN_SITES, runs)
    return Reason(capitalised(text), [line], [], figure=words.figure)
