"""Which cells see each other, that is, cannot hold the same number, and by what rules.

No kind of constraint is named here. Each is asked, through its definition, whether two of its cells
could be equal, or could differ. So a new rule is seen through by every technique that asks.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from deduce.core.bits import bits, has, is_single, lowest, mask_of, union
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.houses import NUMBERS, House, houses_with
from deduce.core.constraints.relations import Relation
from deduce.core.facts import Fact, equals
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Reason
from deduce.rules.kit.figures import Cue, group, route, weak
from deduce.rules.kit.premises import absent, limited
from deduce.rules.kit.words import cell_names, digit_word, first_that_fits, listing

Partners = dict[int, dict[int, Constraint]]  # by cell and other cell: the rule that relates them


class View(NamedTuple):
    """How one cell sees another: `eye`, which is the first or its twin, sees `seen` by a rule."""

    eye: int
    seen: int
    rule: Constraint
    twins: tuple[Constraint, ...] = ()


class Vision:
    """A cell sees those that some rule keeps it apart from, and whatever its twins see.

    It is had from `model.derived(Vision)`.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self._apart, self.twins = _promises(model)
        self.is_far = bool(self._apart or self.twins)  # whether anything but houses counts
        self.sees = model.peers[:]
        for cell, others in self._apart.items():
            self.sees[cell] |= mask_of(others)
        direct, twinned = self.sees[:], mask_of(self.twins)
        for cell, twins in self.twins.items():
            self.sees[cell] |= union(direct[twin] for twin in twins)
        for cell in bits(model.numbers) if self.twins else ():
            seen = bits(self.sees[cell] & twinned)
            self.sees[cell] |= mask_of(twin for other in seen for twin in self.twins[other])
            self.sees[cell] &= ~(1 << cell)

    def seeing(self, cells: int) -> int:
        """The cells that see every one of these."""
        common, sees = self.model.numbers, self.sees
        while cells:  # `bits`, unrolled: every pattern and chain passes through here
            cell = cells.bit_length() - 1
            cells ^= 1 << cell
            common &= sees[cell]
        return common

    def losers(self, state: State, digit: int, holders: int, among: int = -1) -> Iterator[int]:
        """The cells that lose a digit if one of the holders has it, in sets that make one step.

        A cell that needs more than houses to see them gets a step, and its words, to itself.
        """
        targets = self.seeing(holders) & state.can[digit] & among & ~state.placed
        for cell in bits(targets) if self.is_far else ():
            if holders & ~self.model.peers[cell]:
                targets ^= 1 << cell
                yield 1 << cell
        if targets:
            yield targets

    def view(self, cell: int, other: int) -> View:
        """The most direct one."""
        if rule := self._direct(cell, other):
            return View(cell, other, rule)
        ends = ([(it, None), *self.twins.get(it, {}).items()] for it in (cell, other))
        views = (
            View(eye, seen, rule, (*filter(None, (twin, other_twin)),))
            for (eye, twin), (seen, other_twin) in product(*ends)
            if (rule := self._direct(eye, seen))
        )
        return min(views, key=lambda view: len(view.twins))

    def beyond_houses(self, cell: int, others: int) -> Iterator[tuple[int, Constraint]]:
        """Those of some cells that another rule, such as a knight's move, keeps from a cell."""
        return (it for it in self._apart.get(cell, {}).items() if has(others, it[0]))

    def _direct(self, cell: int, other: int) -> Constraint | None:
        if has(self.model.peers[cell], other):
            return houses_with(self.model, mask_of((cell, other)))[-1]
        return self._apart.get(cell, {}).get(other)

    def line_between(self, cell: int, twin: int) -> Sequence[int]:
        rule = self.twins[cell][twin]
        return rule.line if isinstance(rule, Relation) else ()

    def alike(self, cell: int, twin: int) -> str:
        return "mirrors" if self.line_between(cell, twin) else "matches"

    def told(self, cell: int, others: int) -> str:
        """`r1c1 sees r1c5 and touches r2c2. It also matches r5c5, which sees r5c9`."""
        name = self.model.name
        by_eye: dict[int, dict[str, list[str]]] = {cell: {}}
        for other in sorted(bits(others), key=lambda it: not has(self.model.peers[cell], it)):
            eye, seen, rule, _ = self.view(cell, other)
            words = name(seen)
            if seen != other:
                words += f" (which {self.alike(other, seen)} {name(other)})"
            by_eye.setdefault(eye, {}).setdefault(rule.apart, []).append(words)
        clauses = [
            (f"{self.alike(cell, eye)} {name(eye)}, which " if eye != cell else "")
            + " and ".join(way.format(listing(seen)) for way, seen in ways.items())
            for eye, ways in by_eye.items()
            if ways
        ]
        return f"{name(cell)} {'. It also '.join(clauses)}"


def _promises(model: Model) -> tuple[Partners, Partners]:
    """The cells of a sheet that share no house and yet must differ; and those that must agree."""
    apart: Partners = {}
    twins: Partners = {}
    trial = State(model)

    def forbids(rule: Constraint, one: int, other: int, alike: bool) -> bool:
        """Whether, whatever number the one holds, the other cannot hold it too, or any other."""
        before, broken = (trial.dom[one], trial.dom[other]), True
        for digit in bits(before[0] & NUMBERS):
            trial.reset(one, 1 << digit)
            trial.reset(other, before[1] & (1 << digit if alike else ~(1 << digit)))
            if not (broken := not trial.dom[other] or rule.broken(trial)):
                break
        trial.reset(one, before[0])
        trial.reset(other, before[1])
        return broken

    for rule in model.constraints.values():
        if isinstance(rule, House) or rule.wide or not rule.apart:
            continue
        for one, other in combinations(bits(rule.mask & model.numbers), 2):
            sheets = {model.variables[cell].sheet for cell in (one, other)}
            if has(model.peers[one], other) or len(sheets) > 1:
                continue
            if forbids(rule, one, other, alike=True):
                partners = apart
            elif forbids(rule, one, other, alike=False) and forbids(rule, other, one, alike=False):
                partners = twins
            else:
                continue
            partners.setdefault(one, {}).setdefault(other, rule)
            partners.setdefault(other, {}).setdefault(one, rule)
    return apart, twins


class Grounds:
    """What a step about numbers cites and draws, gathered as its argument is made."""

    def __init__(self, state: State, *rules: Constraint) -> None:
        self.state, self.model, self.vision = state, state.model, state.model.derived(Vision)
        self.constraints = dict.fromkeys(rules)
        self.premises: list[Fact] = []
        self.figure: list[Cue] = []
        # For remarks in the text: what each cell sees other than along a house, what the rules
        # behind that have to add, and anything else that is not plain to see.
        self.far: dict[int, int] = {}
        self.causes: dict[str, None] = {}
        self.remarks: dict[str, None] = {}
        self._twins: set[int] = set()
        self._denials: dict[str, tuple[int, int, str]] = {}  # by sentence: cell, holders, digit

    def cite(self, *rules: Constraint) -> None:
        self.constraints.update(dict.fromkeys(rules))

    def limit(self, cells: int, digits: int = 0) -> None:
        """Some cells hold nothing but these digits, or by default, their candidates."""
        for cell in bits(cells):
            self.premises += limited(self.state, cell, digits or self.state.dom[cell])

    def confine(self, house: House, digit: int, places: int) -> None:
        """A house has its digit in one of some places."""
        self.cite(house)
        self.premises += absent(house.mask & ~places, digit)

    def see(self, cells: int, others: int, digit: int, drawn: bool = False) -> None:
        """Each of some cells sees each of some others. Only a house's view may go undrawn."""
        for cell in bits(cells):
            for other in bits(others):
                self._cite_view(cell, other, digit, drawn)
            if far := others & ~self.model.peers[cell]:
                self.far[cell] = self.far.get(cell, 0) | far

    def _cite_view(self, cell: int, other: int, digit: int, drawn: bool) -> None:
        eye, seen, rule, twins = self.vision.view(cell, other)
        homes = houses_with(self.model, mask_of((eye, seen)))
        self.cite(next((home for home in homes if home in self.constraints), rule), *twins)
        if rule.apart_because:
            self.causes[rule.apart_because] = None
            self.figure.append(group(bits(rule.apart_through), hue=2, phrase=rule.apart_because))
        shows = has(self.state.dom[eye] & self.state.dom[seen], digit)
        if shows and (drawn or twins or not homes):
            self.figure.append(weak([equals(eye, digit)], [equals(seen, digit)]))
        for one, twin in ((cell, eye), (seen, other)):
            if one != twin:
                self._draw_twins(one, twin)

    def _draw_twins(self, one: int, other: int) -> None:
        """Each pair has its own hue, in which a line that joins them is traced too."""
        if (pair := mask_of((one, other))) not in self._twins:
            hue = 3 + len(self._twins) % 2
            phrase = f"{self.vision.alike(one, other)} {self.model.name(other)}"
            self._twins.add(pair)
            self.figure.append(group(bits(pair), hue=hue, label="=", phrase=phrase))
            if line := self.vision.line_between(one, other):
                self.figure.append(route(line, hue, phrase))

    def deny(self, targets: int, holders: int, digit: int) -> str:
        """One of the holders has a digit, and the targets see them all. Returns that, in words."""
        one = is_single(targets)
        self.see(targets, holders, digit, drawn=one and holders.bit_count() <= 3)
        verb, they = ("sees", "it") if one else ("see", "they")
        whom = {1: "it", 2: "both"}.get(holders.bit_count(), "them all")
        lost = digit_word(self.model, targets, digit)
        sentence = f"{cell_names(self.model, targets)} {verb} {whom}, so {they} cannot be {lost}."
        if one and lowest(targets) in self.far:
            self._denials[sentence] = lowest(targets), holders, lost
        return sentence

    @property
    def because(self) -> str:
        return f", as {listing(self.causes)}" if self.causes else ""

    def reason(self, *texts: str, figure: Iterable[Cue] = ()) -> Reason:
        """With the first of the texts that leaves room for the remarks, or for a word on them."""
        ways: Iterable[str] = texts
        if self.far or self.remarks:
            hint = f"The dashed links join candidates that clash{self.because}."
            ways = [*map(self._remarked, texts), *(f"{hint} {it}" for it in texts), *texts]
        text = first_that_fits(ways)
        return Reason(text, [*self.constraints], self.premises, figure=[*figure, *self.figure])

    def _remarked(self, text: str) -> str:
        """A text with each remark just before the sentence that leans on it."""
        far, name, told = dict(self.far), self.model.name, self.vision.told
        sentences = re.split(r"(?<=\.) ", text)
        denials = {at: self._denials[it] for at, it in enumerate(sentences) if it in self._denials}
        for cell, holders, _ in denials.values():
            far[cell] &= ~holders

        def first_naming(cell: int) -> int:
            naming = (at for at, it in enumerate(sentences) if re.search(rf"{name(cell)}\b", it))
            return next(naming, 0)

        notes = {len(sentences) - 1: [*self.remarks]}
        for cell, others in far.items():
            if others:
                at = max(map(first_naming, bits(others | 1 << cell)))
                notes.setdefault(at, []).append(told(cell, others))
        parts, because = [], self.because
        for at, sentence in enumerate(sentences):
            if notes.get(at):
                parts.append(f"Note that {'; '.join(notes[at])}{because}.")
                because = ""
            if at in denials:
                cell, holders, lost = denials[at]
                parts.append(f"{told(cell, holders)}{because}. So {name(cell)} cannot be {lost}.")
                because = ""
            elif sentence:
                parts.append(sentence)
        return " ".join(parts)
