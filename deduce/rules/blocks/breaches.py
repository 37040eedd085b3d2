"""How the sum between two blocks fails."""

from deduce.core.constraints.sums import BetweenSum
from deduce.core.state import State
from deduce.rules.blocks._sites import BLOCK_SITES
from deduce.rules.deduction import Reason
from deduce.rules.kit.sums.trials import broken_line
from deduce.rules.kit.sums.words import LineWords
from deduce.rules.kit.words import capitalised
from deduce.rules.registry import breach


@breach(BetweenSum)
def _broken_sum(state: State, line: BetweenSum) -> Reason:
    words = LineWords(line)
    subject = capitalised(words.its(f"sum {line.total}"))
    if not line.clue.combinations:
        text = f"{subject} is more than all its numbers make."
        return Reason(text, [line], [], figure=words.figure)
    return broken_line(state, line, BLOCK_SITES, line.clue)
