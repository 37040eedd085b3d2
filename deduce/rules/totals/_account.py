"""Wording a step about a total, and gathering what it cites and draws meanwhile."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import singledispatch

from deduce.core.bits import bits, has, highest, interval, is_single, lowest, mask_of, union
from deduce.core.constraints.totals import Arrow, Cage, Total
from deduce.core.facts import Fact, differs
from deduce.core.state import State
from deduce.core.tallies import HIGH, LOW, Tally, Way, lack_in, shared_out
from deduce.rules.deduction import Reason
from deduce.rules.kit.figures import cues, group
from deduce.rules.kit.premises import fewest, narrowing, stated
from deduce.rules.kit.seeing import Grounds
from deduce.rules.kit.words import (
    capitalised,
    cell_names,
    counted,
    house_names,
    listing,
    names,
    spelled,
)

MOST_ENTRIES = 6  # placed digits that a sentence lists
MOST_HOUSES = 8
MOST_TERMS = 12  # open cells that an equation spells out
MOST_RECALLED = 4  # combinations that are named only to be dismissed


@singledispatch
def introduction(rule: Total, state: State) -> Reason:
    """Why some cells make their total, as a sentence without its full stop."""
    title = capitalised(rule.title)
    figure = [group(rule.scope, phrase=title)]
    return Reason(f"{title} adds up to {rule.total}", [rule], (), figure=figure)


@introduction.register
def _introduce_arrow(rule: Arrow, state: State) -> Reason:
    title = capitalised(rule.title)
    text = f"{title} adds up to its circle"
    if rule.covered:
        text += f", and has {-rule.total} from {house_names(rule.covered)}"
    return Reason(text, [rule, *rule.covered], (), figure=[group(rule.scope, phrase=title)])


def digits_in(digits: int, joint: str = "or") -> str:
    return listing(bits(digits), joint, 17)


def added(digits: Iterable[int]) -> str:
    return "+".join(map(str, digits))


def facts_for(state: State, rule: Total, allowed: Mapping[int, int]) -> list[Fact]:
    """What it takes to leave the cells at some positions only these digits."""
    cells = [rule.scope[at] for at in allowed]
    return narrowing(cells, [state.dom[cell] for cell in cells], allowed.values())


_ASIDES = (
    ("With the candidates left, that is", "That is"),
    (", where the cells in a bracket see each other", ""),
    (" in each case.", "."),
)


class Account:
    """`tally` is the state's own, unless the step supposes something of the cells in `supposed`."""

    def __init__(
        self,
        state: State,
        rule: Total,
        tally: Tally | None = None,
        supposed: int = 0,
        grounds: Grounds | None = None,
    ) -> None:
        self.state, self.model, self.rule = state, state.model, rule
        self.tally = tally or rule.tally(state)
        self.grounds = grounds or Grounds(state)
        self.lead = lead = introduction(rule, state)
        self.full = rule.digits
        self.entries = interval(0, len(rule.scope)) & ~self.tally.open & ~supposed
        self.grounds.cite(*lead.constraints)
        shared = (
            it for where, it in rule.houses.items() if (where & self.tally.open).bit_count() > 1
        )
        self.grounds.cite(*[*shared][:MOST_HOUSES])
        cells = [rule.scope[at] for at in bits(self.entries)]
        self.grounds.premises += lead.premises
        self.grounds.premises += stated(state, cells, [state.dom[cell] for cell in cells])
        self.grounds.figure += cues(lead.figure) if grounds is None else ()

    def names(self, where: int, joint: str = "and") -> str:
        return names(self.model, [self.rule.scope[at] for at in bits(where)], joint, 9)

    def lacks(self, where: int, digits: int) -> None:
        """Cite that the cells at some positions have lost those of some digits that they have."""
        for at in bits(where):
            cell = self.rule.scope[at]
            lost = digits & self.full & ~self.state.dom[cell] & ~self.tally.domains[at]
            self.grounds.premises += [differs(cell, digit) for digit in bits(lost)]

    def point_at(self, where: int, hue: int = 1, phrase: str = "") -> None:
        cells = bits(self.rule.cells_at(where))
        self.grounds.figure.append(group(cells, hue=hue, phrase=phrase or self.names(where)))

    def opening(self, tally: Tally | None = None) -> str:
        """The total, and what it still needs from which cells."""
        tally = tally or self.tally
        text, ending = self.lead.text, f"{self.brackets(tally)}."
        if tally.open.bit_count() > MOST_TERMS:
            return f"{text}."
        if self.entries and tally.open:
            return f"{text}. With {self.placed()}, {self.equation(tally)}{ending}"
        if isinstance(self.rule, Arrow) or (self.rule.title and _has_brackets(tally)):
            return f"{text}: {self.equation(tally)}{ending}"
        if self.rule.title:
            return f"{text} in {counted(len(self.rule.scope), 'cell')}{ending}"
        return f"{text}{ending}"

    def brackets(self, tally: Tally) -> str:
        """Which cells differ, where no cage says so, as a clause to follow an equation."""
        several = [cells for cells in tally.groups if not is_single(cells)]
        if not several or isinstance(self.rule, Cage):
            return ""
        homes = [
            next(it.name for where, it in self.rule.houses.items() if not cells & ~where)
            for cells in several
        ]
        if several == [tally.open]:
            is_said = not self.rule.title and self.lead.text.lower().startswith(f"{homes[0]} adds")
            return f", and they share {homes[0]}" * (not is_said)
        for hue, cells in enumerate(several[:4], 1):
            self.point_at(cells, hue, homes[hue - 1] * (len(several) <= 2))
        if several[2:] or (several[1:] and _has_brackets(tally)):
            return ", where the cells in a bracket see each other"
        shares = (f"{self.names(it)} share {home}" for it, home in zip(several, homes, strict=True))
        return f", where {' and '.join(shares)}"

    def placed(self) -> str:
        """`2 and 7 placed`, or where it matters which cell has which, `2 in r1c1`."""
        digits = {at: highest(self.tally.domains[at]) for at in bits(self.entries)}
        if len(digits) <= 3 and len(set(self.rule.weights.values())) > 1:
            return listing(f"{digit} in {self.names(1 << at)}" for at, digit in digits.items())
        is_few = len(digits) <= MOST_ENTRIES
        return f"{listing(digits.values()) if is_few else counted(len(digits), 'digit')} placed"

    def equation(self, tally: Tally, verb: str = "make") -> str:
        """`r1c1 and r1c2 make 10`, `r1c1 + r1c2 = r3c1 + 2`."""
        weights = set(tally.weights)
        if weights in ({1}, {-1}) and not _has_brackets(tally):
            verb = verb if not is_single(tally.open) else "is" if verb == "make" else "would be"
            return f"{self.names(tally.open)} {verb} {tally.rest * tally.weights[0]}"
        name, scope = self.model.name, self.rule.scope
        return self._sides(
            tally, [[name(scope[at]) for at in bits(it)] for it in tally.groups], " "
        )

    def _sides(self, tally: Tally, groups: Sequence[Sequence[object]], gap: str = "") -> str:
        """The groups' terms as an equation, or only as a sum where they are all on one side."""
        plus, sign = f"{gap}+{gap}", 1 if max(tally.weights) > 0 else -1
        sides: list[list[str]] = [[], []]
        for terms, weight in zip(groups, tally.weights, strict=True):
            text = plus.join(map(str, terms))
            is_shared = sum(other * weight > 0 for other in tally.weights) > 1
            text = f"({text})" if terms[1:] and (is_shared or abs(weight) > 1) else text
            sides[weight * sign < 0].append(f"{abs(weight)}×" * (abs(weight) > 1) + text)
        if (gap or sides[1]) and (rest := tally.rest * sign):
            sides[rest > 0].append(str(abs(rest)))
        return f"{gap}={gap}".join(
            plus.join(side) or "0" for side in sides[: 1 + bool(gap or sides[1])]
        )

    def written(self, way: Way) -> str:
        """`1+2+4`, `(1+2)+1`, `1+2=3`."""
        return self._sides(self.tally, [bits(digits) for digits in way])

    def options(self, ways: Iterable[Way]) -> str:
        return listing(map(self.written, ways), "or")

    def unused(self) -> list[int]:
        """By group: the digits that no settled cell in sight of it all has."""
        tally, sees = self.tally, self.tally.terms.sees
        settled = bits(interval(0, len(sees)) & ~tally.open)
        return [
            self.full & ~union([tally.domains[at] for at in settled if not cells & ~sees[at]])
            for cells in tally.groups
        ]

    def missing(self) -> str:
        """Cite the digits for want of which there are no other ways. Returns `no place for 3`."""
        tally, unused = self.tally, self.unused()
        lost = [
            (at, digit) for at, it in enumerate(unused) for digit in bits(it & ~tally.pools[at])
        ]
        count = len(tally.ways or ())

        def pools(gone: Iterable[tuple[int, int]]) -> list[int]:
            left = unused[:]
            for at, digit in gone:
                left[at] ^= 1 << digit
            return left

        kept = pools(fewest(lost, lambda gone: tally.ways_from(pools(gone), count) is not None))
        for cells, left in zip(tally.groups, kept, strict=True):
            self.lacks(cells, ~left)
        gone = {cells: all & ~it for cells, all, it in zip(tally.groups, unused, kept, strict=True)}
        if not any(gone.values()):
            return ""
        if len(gone) == 1:
            return f"no place for {digits_in(union(gone.values()))}"
        return "the candidates left"

    def ways(self) -> str:
        """The sentence that lists the tally's ways."""
        subject = f"With {given}, that" if (given := self.missing()) else "That"
        order = ", cell by cell," * (len(self.tally.groups) == self.tally.open.bit_count())
        return f"{subject} is{order} {self.options(self.tally.ways or ())}."

    def misfit(self, way: Way) -> str:
        """Why a way cannot be shared out: `would put 4 in both r1c1 and r1c2`."""
        tally = self.tally
        index = next(at for at in range(len(way)) if not shared_out(tally.laid(way, at)))
        where, digits, of_places = lack_in(tally.laid(way, index), way[index])
        cells = bits(tally.groups[index])
        where = mask_of(cells[at] for at in bits(where))
        self.point_at(where)
        if of_places:
            self.lacks(tally.groups[index] & ~where, digits)
            if is_single(where):
                return f"would need {self.names(where)} for both {digits_in(digits, 'and')}"
            only = f"only {self.names(where)}" if where else "no place"
            return f"would have {only} for {digits_in(digits, 'and')}"
        self.lacks(where, way[index] & ~digits)
        if not digits:
            return f"would use no candidate of {self.names(where)}"
        if is_single(digits):
            return f"would put {highest(digits)} in both {self.names(where)}"
        return f"would have only {digits_in(digits, 'and')} for {self.names(where)}"

    def faults(self, causes: Mapping[Way, str]) -> str:
        """`1+9 and 2+8 would use no candidate of r1c2; 3+7 would …`."""
        alike: dict[str, list[str]] = {}
        for way, cause in causes.items():
            alike.setdefault(cause, []).append(self.written(way))
        return "; ".join(f"{listing(ways)} {cause}" for cause, ways in alike.items())

    def reach(self, end: int, without: int = 0) -> str:
        """Cite and say how far the open cells can go, or all but any one of those in `without`."""
        others = [self.tally.having(at, 1) for at in bits(without)] or [self.tally]
        for tally in others:
            self._cite_reach(tally, end)
        tally, clauses = others[0], []
        is_alike = len({str([*map(sorted, it.pushed(end))]) for it in others}) == 1
        for sign in (1, -1):
            if not (own := [at for at, weight in enumerate(tally.weights) if weight * sign > 0]):
                continue
            pushed, cells = tally.pushed(end), union(tally.groups[at] for at in own)
            terms = [(abs(tally.weights[at]), sorted(pushed[at])) for at in own]
            text = "+".join(
                f"{weight}×" * (weight > 1)
                + (f"({added(it)})" if it[1:] and (own[1:] or weight > 1) else added(it))
                for weight, it in terms
            )
            value = str(sum(weight * sum(digits) for weight, digits in terms))
            is_one = is_single(cells) and text == value
            text = f"{text} = " * (text != value and is_alike and len(text) < 50) + value
            who, count = self.names(cells), spelled(cells.bit_count())
            if cells & without:
                them = "them" if without == self.tally.open else self.names(without)
                rest = "other" if is_single(cells) else f"other {count}"
                who = f"whichever of {them} is left out, the {rest}"
                if cells | without == without:
                    who = f"each of {them}" if is_single(cells) else f"any {count} of {them}"
            elif cells == tally.open and cells.bit_count() > (3 if without else 1):
                who = f"without {self.names(without)}, the other {count}" if without else "they"
            verb = "is" if is_one else "make" + "s" * is_single(cells)
            clauses.append(f"{who} {verb} at {'least' if sign == end else 'most'} {text}")
        return ", and ".join(clauses)

    def _cite_reach(self, tally: Tally, end: int) -> None:
        """That no cell can go beyond its share, or if that is not enough, beyond its group's."""
        for by_cell in (True, False):
            beyond = {}
            for cells, weight, digits in zip(
                tally.groups, tally.weights, tally.pushed(end), strict=True
            ):
                for at, digit in zip(bits(cells), digits, strict=True):
                    if weight * end > 0:
                        beyond[at] = interval(0, digit if by_cell else max(digits))
                    else:
                        beyond[at] = ~interval(0, 1 + (digit if by_cell else min(digits)))
            wider = [
                digits | self.full & ~beyond[at] if at in beyond else digits
                for at, digits in enumerate(tally.domains)
            ]
            trial = Tally(tally.terms, tuple(wider))
            limits = trial.limits(end)
            same = all(limits.get(at) == digits for at, digits in tally.limits(end).items())
            if same and trial.spare[end] == tally.spare[end]:
                break
        for at, lost in beyond.items():
            self.lacks(1 << at, lost)

    def objection(self) -> str:
        """Why the tally cannot be met, as a clause to follow `but`."""
        tally = self.tally
        if tally.twice:
            digit = highest(tally.domains[lowest(tally.twice)])
            return f"{self.names(tally.twice)} would both be {digit}"
        if not tally.open:
            terms = [*zip(tally.terms.weights, map(highest, tally.domains), strict=True)]
            made = (sum(w * d * sign for w, d in terms if w * sign > 0) for sign in (1, -1))
            plus, minus = made
            against = f", against {minus}" * bool(minus)
            return f"{self._last_candidates()}the digits come to {plus}{against}"
        if tally.crowded:
            lack = lack_in(tally.cells[tally.groups.index(tally.crowded)], 0)
            where = mask_of(bits(tally.crowded)[at] for at in bits(lack.where))
            self.lacks(where, ~lack.digits)
            if is_single(where):
                return f"no digit is left for {self.names(where)}"
            if is_single(lack.digits):
                return f"{self.names(where)} would both be {highest(lack.digits)}"
            return f"{self.names(where)} have only {digits_in(lack.digits, 'and')} to share"
        if is_single(tally.open):
            digit, over = divmod(tally.rest, tally.weights[0])
            if over or digit < 0 or not has(self.full, digit):
                return "there is no such digit"
            self.lacks(tally.open, 1 << digit)
            return f"{digit} is ruled out there"
        for end in (LOW, HIGH):
            if tally.spare[end] < 0:
                return self.reach(end)
        return self._no_way()

    def _last_candidates(self) -> str:
        """`with only 3 left in r1c1, `: digits that a sum counts, though none is written in."""
        state = self.state
        cells = bits(self.rule.cells_at(self.entries) & ~state.placed)
        left = [f"{highest(state.dom[cell])} left in {self.model.name(cell)}" for cell in cells]
        return f"with only {listing(left)}, " if 0 < len(left) <= MOST_RECALLED else ""

    def _no_way(self) -> str:
        tally = self.tally
        if tally.open.bit_count() == 2:
            one, other = (
                {tally.terms.weights[at] * digit for digit in bits(tally.domains[at])}
                for at in bits(tally.open)
            )
            unless = " without a repeat" * any(tally.rest - it in other for it in one)
            return f"no pair of their candidates does{unless}: {self.candidates(tally.open)}"
        given = self.missing()
        if tally.ways:
            causes = self.faults({way: self.misfit(way) for way in tally.ways})
            if len(tally.ways) == 1:
                causes = f"which{causes.removeprefix(self.written(tally.ways[0]))}"
            options = self.options(tally.ways)
            joint = ", " if len(tally.ways) == 1 else ", and "
            return f"{f'with {given}, ' * bool(given)}that is {options}{joint}{causes}"
        if not given:
            return "no unused digits do"
        if given.startswith("no") and (ways := tally.ways_from(self.unused(), MOST_RECALLED)):
            return f"that takes {self.options(ways)}, and there is {given}"
        return f"with {given} they cannot"

    def candidates(self, where: int) -> str:
        self.lacks(where, -1)
        dom, scope = self.state.dom, self.rule.scope
        return ", and ".join(
            f"{self.names(1 << at)} is {digits_in(dom[scope[at]])}" for at in bits(where)
        )

    def outcome(self, allowed: Mapping[int, int]) -> Iterator[str]:
        """What leaving some cells only these digits comes to, in ever fewer words."""
        cells = {self.rule.scope[at]: digits for at, digits in allowed.items()}
        return outcome(self.grounds, cells)

    def reason(self, texts: Iterable[str]) -> Reason:
        """Where a total has first to be derived, the picture can stand in for a long account."""
        texts = list(texts)
        if not self.rule.title and self.lead.text:
            brief = "The marked sums give the marked cells a total"
            texts += [text.replace(self.lead.text, brief) for text in texts]
        # A list of long combinations needs the room that these asides take.
        for aside, brief in _ASIDES:
            texts.append(texts[-1].replace(aside, brief))
        return self.grounds.reason(*texts)


def _has_brackets(tally: Tally) -> bool:
    """Whether some group of several cells has another on its side of the equation."""
    signs = [weight > 0 for weight in tally.weights]
    groups = zip(tally.groups, signs, strict=True)
    return any(not is_single(cells) and signs.count(sign) > 1 for cells, sign in groups)


def outcome(grounds: Grounds, allowed: Mapping[int, int]) -> Iterator[str]:
    """`r1c1 and r1c2 are 1, 2 or 4`. It cites the earlier removals that make that all of it."""
    state, model = grounds.state, grounds.model
    alike: dict[tuple[int, int], int] = {}  # cells, by what is allowed them and any last candidate
    for cell, digits in allowed.items():
        digits &= model.domains[cell]
        if state.dom[cell] & ~digits:
            left = state.dom[cell] & digits
            key = digits, left * is_single(left)
            alike[key] = alike.get(key, 0) | 1 << cell
    parts = []
    for (digits, last), cells in alike.items():
        full, verb = model.domains[lowest(cells)], "is" if is_single(cells) else "are"
        barred, lost = full & ~digits, union(state.dom[cell] for cell in bits(cells)) & ~digits
        said = f"{verb} {digits_in(digits)}"
        # Listing a digit that the cells no longer have would read as if it were still open.
        stale = digits & ~union(state.dom[cell] for cell in bits(cells))
        if digits.bit_count() > 2 and lowest(barred) > highest(digits):
            said = f"{verb} at most {highest(digits)}"
        elif digits.bit_count() > 2 and highest(barred) < lowest(digits):
            said = f"{verb} at least {lowest(digits)}"
        elif digits.bit_count() > max(0 if stale and not last else 3, lost.bit_count()):
            barred, said = lost, f"cannot be {digits_in(lost)}"
        if last and last != digits:
            is_listed = said == f"{verb} {digits_in(digits)}"
            said = "can only be" if is_listed else f"{said}, which leaves it"
            barred, said = ~last, f"{said} {highest(last)}"
        for cell in bits(cells):
            givens = bits(model.peers[cell] & state.given) if not last else ()
            plain = union(state.dom[peer] for peer in givens)  # no board shows these
            grounds.limit(1 << cell, state.dom[cell] | full & ~barred | plain)
        parts.append(f"{cell_names(model, cells)} {said}")
    whole = "; ".join(parts) if parts[2:] or "," in parts[0] else ", and ".join(parts)
    if parts[2:] and "," not in whole and " and " not in whole:
        whole = listing(parts, most=len(parts))
    return iter(
        [whole, f"{cell_names(model, union(alike.values()), most=5)} can keep only what is shown"]
    )
