"""Taking clues away from a draft until it is as hard as ordered."""

from deduce.engine.budget import Budget
from deduce.engine.plan import Options
from deduce.generating.draft import Group, SettersDraft
from deduce.generating.trials import Attempt, Goal, rival_solutions, tried

LEADS_FOLLOWED = 2


class Thinning:
    """Starts from a draft that the goal's techniques solve, and keeps it so."""

    def __init__(self, draft: SettersDraft, goal: Goal, budget: Budget, on_target: bool) -> None:
        self._draft, self._goal, self._budget = draft, goal, budget
        self._kept, self._on_target = list(draft.groups), on_target
        # Sets of clues with which the wanted step was made, though the puzzle was not finished.
        self._leads: list[tuple[bool, list[Group]]] = []

    def run(self) -> list[Group] | None:
        """The groups that stay, or None if the puzzle stays too easy."""
        if self._goal.options.max_tier > 3:
            self._thin_for_what_ifs()
        else:
            self._thin(self._goal)
            for fruitful, lead in sorted(self._leads, reverse=True)[:LEADS_FOLLOWED]:
                # Any step of a tier is common enough to wait for one that leads somewhere.
                promising = fruitful or self._goal.technique
                if promising and not self._on_target and self._complete(lead, fruitful):
                    self._thin(self._goal)
        return self._kept if self._on_target else None

    def pared(self, groups: list[Group]) -> list[Group] | None:
        """The same, from some groups of which few can go, tried in their order."""
        self._kept = groups
        self._thin(self._goal, stride=1)
        return self._kept if self._on_target else None

    def _try(self, groups: list[Group], goal: Goal) -> Attempt:
        return tried(self._draft.puzzle(groups), goal, self._budget)

    def _thin(self, goal: Goal, stride: int = 0) -> None:
        """Try doing without each group in turn; many at once, for as long as that succeeds."""
        index, stride = 0, stride or 1 + len(self._kept) // 4
        while index < len(self._kept):
            fewer = self._kept[:index] + self._kept[index + stride :]
            trial = self._try(fewer, goal)
            if trial.solved and trial.on_target >= self._on_target:
                self._kept, self._on_target = fewer, trial.on_target
                continue
            if trial.on_target and not self._on_target:
                self._leads.append((trial.fruitful, fewer))
            index += stride == 1
            stride = max(1, stride // 3)

    def _complete(self, lead: list[Group], fruitful: bool) -> bool:
        """Add clues that leave the wanted step needed, until the puzzle can be finished."""
        for group in [group for group in reversed(self._draft.groups) if group not in lead]:
            trial = self._try([*lead, group], self._goal)
            if trial.on_target and trial.fruitful >= fruitful:
                lead, fruitful = [*lead, group], trial.fruitful
                if trial.solved:
                    self._kept = [group for group in self._draft.groups if group in lead]
                    self._on_target = True
                    return True
        return False

    def _thin_for_what_ifs(self) -> None:
        """What-ifs are slow, so patterns do most of the thinning, and the first hit ends it."""
        if self._on_target:
            return
        easy = min(3, self._draft.whole[0].genre.making.mending_tier)
        self._thin(Goal(Options(easy)))
        for group in self._kept:
            fewer = [other for other in self._kept if other != group]
            if easy < 3 and rival_solutions(self._draft.puzzle(fewer), self._budget):
                continue
            trial = self._try(fewer, self._goal)
            if trial.solved:
                self._kept, self._on_target = fewer, trial.on_target
                if trial.on_target:
                    return
        self._on_target = False
