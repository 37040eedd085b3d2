"""Low digits and high ones: along a whisper line, and counted in a house."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits, highest, is_single, lowest, mask_of, union
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.constraints.relations import Relation
from deduce.core.constraints.whispers import Whisper, halves
from deduce.core.facts import Fact, equals
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import area, group, note
from deduce.rules.kit.premises import candidates, limited, struck
from deduce.rules.kit.seeing import Grounds, Vision
from deduce.rules.kit.subsets import holders_of
from deduce.rules.kit.words import (
    capitalised,
    cell_names,
    counted,
    listing,
    names,
    removals,
    spelled,
)
from deduce.rules.registry import technique

FARTHEST = 8  # cells along a line, each way, that one step colours
MOST_COUNTED = 4  # digits in a half, beyond which a count is too long to follow
_WORDS = ("low", "high")


def _span(digits: int) -> str:
    return f"{lowest(digits)}–{highest(digits)}"


@technique(
    "highs-and-lows",
    "Highs and lows",
    tier=1,
    cost=16,
    on=Whisper,
    summary="One cell of a whisper line is known to be low, or high, and others are not yet.",
    aliases=("polarity",),
)
def highs_and_lows(state: State, line: Whisper) -> Iterator[Deduction]:
    """Two low digits are too close to be neighbours, and so are two high ones."""
    dom, cells = state.dom, line.scope
    lows, highs = line.halves
    if not (mixed := [at for at, it in enumerate(cells) if dom[it] & lows and dom[it] & highs]):
        return
    known = (at for at in range(len(cells)) if at not in mixed and {at - 1, at + 1} & {*mixed})
    for start in sorted(known, key=lambda at: not state.is_placed(cells[at])):
        side = int(not dom[cells[start]] & lows)
        near = sorted(
            (at for at in mixed if abs(at - start) <= FARTHEST), key=lambda at: abs(at - start)
        )
        same, other = (mask_of(cells[at] for at in near if (at - start) % 2 == n) for n in (0, 1))
        facts = struck(state, other, line.halves[side]) + struck(state, same, line.halves[1 - side])
        steps = line.steps[min(start, *near) : max(start, *near)]
        yield Deduction(facts, _why_turns, line, cells[start], side, (same, other), steps)


def _why_turns(
    state: State, line: Whisper, cell: int, side: int, sets: Sequence[int], steps: list[Relation]
) -> Reason:
    model, (lows, highs) = state.model, line.halves
    said = [
        f"{cell_names(model, cells)} {'is' if is_single(cells) else 'are'} {_WORDS[side ^ turn]}"
        for turn, cells in ((1, sets[1]), (0, sets[0]))
        if cells
    ]
    known = f"has no {_WORDS[1 - side]} digit left"
    known = f"is {state.value(cell)}" if state.is_placed(cell) else known
    text = (
        f"Low ({_span(lows)}) and high ({_span(highs)}) digits take turns along a whisper line. "
        f"{model.name(cell)} {known}, so {', and '.join(said)}."
    )
    premises = limited(state, cell, ~line.halves[1 - side])
    figure = [
        note(bits(cells), _WORDS[half][0].upper(), half, _WORDS[half])
        for half, cells in zip((side, 1 - side), sets, strict=True)
    ]
    return Reason(
        text, steps, state.knowledge(cell) if state.is_placed(cell) else premises, figure=figure
    )


def _flanked(model: Model) -> list[tuple[int, Relation, Relation]]:
    """Each cell of a whisper line that has two neighbours there which see each other."""
    around: dict[int, dict[Relation, None]] = {}
    for step in (step for line in model.all(Whisper) for step in line.steps):
        for cell in step.scope:
            around.setdefault(cell, {})[step] = None
    return [
        (cell, one, other)
        for cell, steps in around.items()
        for one in steps
        for other in steps
        if (flanks := bits((one.mask | other.mask) ^ 1 << cell))[1:] and one.name < other.name
        if model.derived(Vision).sees[flanks[0]] >> flanks[1] & 1
    ]


@technique(
    "whisper-flanks",
    "Whisper flanks",
    tier=2,
    cost=20,
    on=HouseGrid,
    when=lambda grid: grid.sheet.model.derived(_flanked),
    summary="A cell's two neighbours on a whisper line see each other, and one of its candidates "
    "leaves them a single digit.",
    aliases=("flanks",),
)
def whisper_flanks(state: State, _: HouseGrid) -> Iterator[Deduction]:
    """They cannot both take that digit. So among nine digits, such a cell is never 4 or 6."""
    dom = state.dom
    for cell, one, other in state.model.derived(_flanked):
        if not state.is_placed(cell):
            flanks = (one.mask | other.mask) ^ 1 << cell
            held = dom[lowest(flanks)] | dom[highest(flanks)]
            if lost := mask_of(it for it in bits(dom[cell]) if is_single(one.partners[it] & held)):
                facts = struck(state, 1 << cell, lost)
                yield Deduction(facts, _why_flanks, cell, (one, other), flanks, lost)


def _why_flanks(
    state: State, cell: int, steps: Sequence[Relation], flanks: int, lost: int
) -> Reason:
    model, grounds, partners = state.model, Grounds(state, *steps), steps[0].partners
    held, name = union(state.dom[it] for it in bits(flanks)), model.name(cell)
    only = [lowest(partners[digit] & held) for digit in bits(lost)]
    grounds.limit(flanks, held | ~union(partners[digit] for digit in bits(lost)))
    grounds.see(1 << lowest(flanks), 1 << highest(flanks), only[0], drawn=True)
    forcing: dict[int, list[int]] = {}
    for digit, both in zip(bits(lost), only, strict=True):
        forcing.setdefault(both, []).append(digit)
    cases = (
        f"{listing(digits, 'or')} in {name} would make them both {both}"
        for both, digits in forcing.items()
    )
    them = cell_names(model, flanks)
    text = (
        f"{name}'s neighbours on a whisper line, {them}, see each other. But "
        f"{', and '.join(cases)}. So {name} is not {listing(bits(lost), 'or')}."
    )
    shown = [equals(flank, digit) for flank in bits(flanks) for digit in only]
    return grounds.reason(text, figure=[group(bits(flanks), shown, phrase=them)])


def _suppliers(model: Model) -> dict[tuple[House, int], list[tuple[Relation, int]]]:
    """By house and half: the marks inside it that always hold so many digits of that half."""
    found: dict[tuple[House, int], list[tuple[Relation, int]]] = {}
    marks = [it for it in model.all(Relation) if it.pairing.misfits]
    for house in model.all(House) if marks else ():
        for side, half in enumerate(halves(house.sheet.digits)):
            if house.required and half.bit_count() <= MOST_COUNTED:
                counts = ((it, _least(it, half)) for it in marks if not it.mask & ~house.mask)
                found[house, side] = [(mark, count) for mark, count in counts if count]
    return found


def _least(mark: Relation, half: int) -> int:
    pairs = ((a, b) for a in bits(mark.sheet.digits) for b in bits(mark.partners[a]))
    return min(((half >> a & 1) + (half >> b & 1) for a, b in pairs), default=0)


def _most(marks: Sequence[tuple[Relation, int]], sure: int) -> tuple[int, list[Relation], int]:
    """How many digits of a half some cells and marks hold, which marks count, and which cells."""
    if not marks:
        return sure.bit_count(), [], sure
    (mark, count), *rest = marks
    best = _most(rest, sure)
    if count > (sure & mark.mask).bit_count():
        apart = [it for it in rest if not it[0].mask & mark.mask]
        total, used, cells = _most(apart, sure & ~mark.mask)
        if total + count > best[0]:
            return total + count, [mark, *used], cells
    return best


def _tally(grounds: Grounds, side: int, marks: Sequence[Relation], cells: int) -> list[str]:
    """Cite and draw what holds a half's digits. Returns a clause for each."""
    state, model = grounds.state, grounds.model
    half = halves(model.sheets[0].digits)[side]
    grounds.cite(*marks)
    grounds.limit(cells, half)
    clauses = []
    for mark in marks:
        them, joint = names(model, mark.scope), mark.pairing.title
        is_one = _least(mark, half) == 1
        clauses.append(f"one of {them} (joined by {joint})" if is_one else f"{them} ({joint})")
        grounds.figure.append(group(mark.scope, label=str(_least(mark, half)), phrase=them))
    if cells:
        clauses.append(them := cell_names(model, cells))
        grounds.figure.append(group(bits(cells), candidates(state, cells), 1, phrase=them))
    return clauses


def _stock(house: House, side: int) -> str:
    half = halves(house.sheet.digits)[side]
    return f"{house.name} has {counted(half.bit_count(), _WORDS[side] + ' digit')} ({_span(half)})"


@technique(
    "low-count",
    "Count of highs and lows",
    tier=3,
    cost=30,
    on=House,
    when=lambda house: any(house.sheet.model.derived(_suppliers).get((house, n)) for n in (0, 1)),
    summary="The Xs, Vs and whisper lines in a house account for all its low digits, or high ones.",
)
def low_count(state: State, house: House) -> Iterator[Deduction]:
    """Among nine digits, an X or two neighbours on a whisper line hold one low digit and one high,
    and a V two low ones. Once all four are counted, no other cell of the house has one.
    """
    for side, half in enumerate(halves(house.sheet.digits)):
        sure = house.mask & ~holders_of(state, house.sheet.digits & ~half)
        total, marks, cells = _most(state.model.derived(_suppliers)[house, side], sure)
        rest = house.mask & ~cells & ~union(mark.mask for mark in marks)
        if marks and total == half.bit_count() and (facts := struck(state, rest, half)):
            yield Deduction(facts, _why_count, house, side, marks, cells, facts).sized(len(marks))


def _why_count(
    state: State, house: House, side: int, marks: list[Relation], cells: int, facts: list[Fact]
) -> Reason:
    grounds = Grounds(state, house)
    text = (
        f"{capitalised(_stock(house, side))}, and these are sure to be {_WORDS[side]}: "
        f"{'; '.join(_tally(grounds, side, marks, cells))}. "
        f"That makes {spelled(halves(house.sheet.digits)[side].bit_count())}, so no other cell is "
        f"{_WORDS[side]}, which removes {removals(state.model, facts, 60)}."
    )
    return grounds.reason(text, figure=[area([house], 2, phrase=capitalised(house.name))])


@technique(
    "whisper-parity",
    "Whisper parity",
    tier=3,
    cost=32,
    on=HouseGrid,
    when=lambda grid: grid.sheet.model.all(Whisper) and grid.sheet.model.derived(_suppliers),
    by_cases=True,
    summary="One of the two ways to alternate along a whisper line would give a house too many "
    "low digits, or too many high ones.",
    aliases=("polarity-count",),
)
def whisper_parity(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """Every second cell of the line is of one kind, and a house has only so many of each."""
    for line in state.model.on(grid.sheet, Whisper):
        for (house, side), marks in state.model.derived(_suppliers).items():
            half = line.halves[side]
            sure = house.mask & ~holders_of(state, grid.numbers & ~half)
            for turn in (0, 1):
                places = [
                    at
                    for at, it in enumerate(line.scope)
                    if at % 2 == turn and house.mask >> it & 1
                ]
                alike = mask_of(line.scope[at] for at in places)
                if (alike & ~sure).bit_count() < 2 or places[-1] - places[0] > 2 * FARTHEST:
                    continue
                apart = [it for it in marks if not it[0].mask & alike]
                total, used, cells = _most(apart, sure & ~alike)
                facts = struck(state, alike, half)
                if facts and total + alike.bit_count() > half.bit_count():
                    steps = line.steps[places[0] : places[-1]]
                    yield Deduction(facts, _why_parity, house, side, alike, steps, used, cells)


def _why_parity(
    state: State,
    house: House,
    side: int,
    alike: int,
    steps: list[Relation],
    marks: list[Relation],
    cells: int,
) -> Reason:
    grounds, them = Grounds(state, house, *steps), cell_names(state.model, alike)
    others = "; ".join(_tally(grounds, side, marks, cells))
    text = (
        f"{them} are an even number of steps apart on a whisper line, so are all low or all high. "
        f"{capitalised(_stock(house, side))}{f', and these take some: {others}' * bool(others)}. "
        f"Too few are left for them, so they are {_WORDS[1 - side]}."
    )
    figure = [group(bits(alike), hue=3, phrase=them), area([house], 2)]
    return grounds.reason(text, figure=figure)
