"""Taking some totals from others: the rule of 45, and a crossword's areas."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits, is_single, mask_of, union
from deduce.core.constraints.balances import Amount, Balance, Overhang, amount_of
from deduce.core.constraints.houses import House
from deduce.core.constraints.leftovers import band_name
from deduce.core.constraints.totals import Cage
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import area, group
from deduce.rules.kit.words import capitalised, cell_names, counted, house_names
from deduce.rules.registry import technique
from deduce.rules.totals._account import added, introduction
from deduce.rules.totals._every import consequences
from deduce.rules.totals._sums import last_cell

MOST_OPEN = 4
MOST_ADDED = 9  # totals that a sentence lists


def _summed(rules: Sequence[Amount]) -> str:
    amounts = [amount_of(rule) for rule in rules]
    return f"{added(amounts)} = " * (1 < len(amounts) <= MOST_ADDED) + str(sum(amounts))


def _terms(model: Model, cells: int) -> str:
    return " + ".join(map(model.name, bits(cells)))


@introduction.register
def _introduce(rule: Balance, state: State) -> Reason:
    model, houses = state.model, [it for it in rule.plus if isinstance(it, House)]
    inner = mask_of(cell for cell, weight in rule.weights.items() if weight > 0)
    outer, (plus, minus) = (
        rule.mask & ~inner,
        (union(it.mask for it in side) for side in (rule.plus, rule.minus)),
    )
    innies, outies = cell_names(model, inner), cell_names(model, outer)
    if houses:
        where = band_name(houses) if houses[2:] and houses[0].is_line else house_names(houses)
        where, them = capitalised(where), "them" if houses[1:] else "it"
        kinds = {"cage" if isinstance(it, Cage) else "diagonal" for it in rule.minus}
        noun = "marked " * bool(inner and outer) + ("sum" if len(kinds) > 1 else min(kinds))
        how = "" if inner and outer else f" {'covering' if outer else 'inside'} {them}"
        others = f"the {counted(len(rule.minus), noun).removeprefix('one ')}{how}"
        both = f"They leave out {innies} and stick out at {outies}"
        text = f"{where} add{'s' * (not houses[1:])} up to {sum(map(amount_of, houses))}"
    else:
        where, others = "In the marked area, the sums across", "those down"
        both = f"Only the runs across cover {innies}, and only those down {outies}"
        text = f"{where} come to {_summed(rule.plus)}"
    text += f", and {others} to {_summed(rule.minus)}"
    less, more = sorted(sum(map(amount_of, side)) for side in (rule.plus, rule.minus))
    difference = f"{more} − {less} = {more - less}"
    if inner and outer and rule.mask.bit_count() > MOST_OPEN:  # an equation will follow
        text += (
            f". {both}, so the {'former' if rule.total >= 0 else 'latter'} make {difference} more"
        )
    elif inner and outer and not rule.total:
        text += f". {both}, so {_terms(model, inner)} = {_terms(model, outer)}"
    elif inner and outer:
        big, small = (inner, outer) if rule.total > 0 else (outer, inner)
        equation = f"{_terms(model, big)} = {_terms(model, small)} + {more - less}"
        text += f". {both}. As {difference}, {equation}"
    else:
        is_one, kind = is_single(rule.mask), "innie" if inner else "outie"
        left = f"{'is' if is_one else 'are'} left over" if inner else f"stick{'s' * is_one} out"
        if houses:
            left += f" (an {kind})" if is_one else f" ({kind}s)"
        else:
            left = f"{'is' if is_one else 'are'} only in the sums {'across' if inner else 'down'}"
        if rule.total * (1 if inner else -1) < 0:
            difference = f"{less} − {more} = {less - more}"
        text += f". {innies or outies} {left}, so {'it is' if is_one else 'they make'} {difference}"
    figure = [
        area(bits(plus), phrase=where),
        group(bits(minus) if houses else (), hue=4, phrase=others),
        group(bits(inner), hue=1, phrase=innies),
        group(bits(outer), hue=3, phrase=outies),
    ]
    return Reason(text, [rule], (), figure=figure)


def _open_cells(state: State, overhang: Overhang) -> int:
    return (overhang.mask & ~state.placed).bit_count()


@technique(
    "innie-or-outie",
    "Innie or outie",
    tier=2,
    cost=21,
    on=Overhang,
    when=lambda overhang: len(overhang.houses) == 1,
    summary="Some cages fill a house but for one empty cell, or stick out of it by one.",
    aliases=("innie", "outie"),
)
def innie_or_outie(state: State, overhang: Overhang) -> Iterator[Deduction]:
    """A house adds up to the sum of all the digits, 45 for nine. That cell is the difference."""
    if _open_cells(state, overhang) == 1:
        yield from last_cell(state, overhang.balance)


@technique(
    "rule-of-45",
    "Rule of 45",
    tier=3,
    cost=30,
    on=Overhang,
    when=lambda overhang: len(overhang.houses) > 1,
    probe=True,
    summary="Some cages fill several houses but for one empty cell, or stick out of them by one.",
    aliases=("45-rule",),
)
def rule_of_45(state: State, overhang: Overhang) -> Iterator[Deduction]:
    """Each house adds up to the sum of all the digits, 45 for nine. That cell is the difference."""
    yield from innie_or_outie(state, overhang)


@technique(
    "hidden-cage",
    "Hidden cage",
    tier=3,
    cost=31,
    on=Overhang,
    by_cases=True,
    summary="Some cages differ from some houses in only two to four empty cells.",
    aliases=("cage-splitting", "pseudo-cage", "virtual-cage"),
)
def hidden_cage(state: State, overhang: Overhang) -> Iterator[Deduction]:
    """The rule of 45 gives those cells a sum, or a difference, which works like any cage's."""
    if 1 < _open_cells(state, overhang) <= MOST_OPEN:
        yield from consequences(state, overhang.balance)
