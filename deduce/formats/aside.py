"""What an input holds besides its puzzle, and what the user has to be told about that."""

import re
from dataclasses import dataclass, field

from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Puzzle
from deduce.puzzles.grids import grids_of, name_of
from deduce.puzzles.marks import read_position
from deduce.puzzles.modelling import boards_of

_LONGEST_QUOTE = 600
# With the words of a genre's own rules, these can say nothing new about it.
_PLAIN_WORDS = (
    "normal standard classic regular usual ordinary rules apply puzzle fill place enter grid with "
    "digits numbers from into each every empty cell such that must contain appears exactly once "
    "only rows columns boxes regions blocks outlined bold repeat cannot have good luck enjoy"
)


@dataclass
class Aside:
    """A reader fills in what its format has."""

    warnings: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    """What is drawn but stands for no rule that we know, each like "the cell colours"."""
    rules: str = ""
    """The setter's rules, in words."""
    solution: list[str] = field(default_factory=list)
    """The setter's answer, as facts like `r1c1=5`. State the empty cells and unused edges too."""

    def told(self, puzzle: Puzzle) -> Puzzle:
        """The puzzle with its warnings. The rules text is quoted whenever it may matter."""
        warnings, rules = list(self.warnings), " ".join(self.rules.split())
        quote = f"the rules text was not used: {quoted(rules, _LONGEST_QUOTE)}"
        if self.unused:
            warnings.append(
                f"{' and '.join(self.unused)} were not used; if the rules give them a meaning, "
                "this is not the whole puzzle"
            )
        if self.solution and not _allows(puzzle, self.solution):
            warnings.append(
                f"the link's own solution is no solution of this {name_of(puzzle)}, "
                "so the setter's puzzle has other rules or clues"
            )
        if not rules or not _says_more(rules, puzzle):
            return puzzle._told(warnings)
        if warnings or not self.solution:
            return puzzle._told([*warnings, quote])
        return puzzle._told([], quote)


def _allows(puzzle: Puzzle, solution: list[str]) -> bool:
    try:
        setup, facts = read_position(puzzle, solution)
    except InputError:
        return False
    state = setup.marked(facts)
    rules = setup.model.constraints.values()
    return all(state.dom) and not any(rule.broken(state) for rule in rules)


def _says_more(rules: str, puzzle: Puzzle) -> bool:
    own = [name_of(puzzle), *(grid.genre.rules for grid in grids_of(puzzle))]
    notes = (board.note for board in boards_of(puzzle))
    return bool(_stems(rules) - _stems(" ".join((_PLAIN_WORDS, *own, *notes))))


def _stems(text: str) -> set[str]:
    return {word[:4].removesuffix("s") for word in re.findall(r"[^\W\d]{4,}", text.lower())}
