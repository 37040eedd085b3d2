"""Pieces of sentences about objects and the counts that need them."""

from collections.abc import Sequence

from deduce.core.bits import bits, is_single, union
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.objects import Need, Quota, Spacing
from deduce.core.state import State
from deduce.rules.deduction import Reason
from deduce.rules.kit.words import cell_names, counted, listing, plural_of, spelled
from deduce.rules.objects._field import closing, lack, owner_of, placed_in, ruled_out

MOST_NAMED = 3  # counts that one object would complete


def together(needs: Sequence[Need]) -> str:
    """`rows 3 to 5`, `the regions at r1c1 and r1c4`, `the 2 at r1c1 and the 1 at r1c4`."""
    kind = needs[0].kind
    if len(needs) == 1 or not kind or any(need.kind != kind for need in needs):
        return listing(need.holder for need in needs)
    labels = [need.holder.split()[-1] for need in sorted(needs, key=lambda it: it.scope)]
    those = needs[0].holder.rstrip("rc0123456789").replace(kind, plural_of(kind))
    if labels[2:] and labels[0].isdigit() and int(labels[-1]) - int(labels[0]) == len(labels) - 1:
        return f"{those}{labels[0]} to {labels[-1]}"
    return those + listing(labels)


def _lacking(state: State, needs: Sequence[Need]) -> tuple[int, str]:
    total = sum(lack(state, need) for need in needs)
    return total, "more " * (total < sum(need.count for need in needs))


def needs_clause(state: State, needs: Sequence[Need]) -> str:
    """`row 3 needs one more star`."""
    total, more = _lacking(state, needs)
    objects = counted(total, more + needs[0].spacing.noun)
    return f"{together(needs)} {f'need {objects} in all' if needs[1:] else f'needs {objects}'}"


def takes(state: State, quotas: Sequence[Quota]) -> str:
    """`takes only one more`."""
    total, more = _lacking(state, quotas)
    return f"take{'s' * (not quotas[1:])} {'only ' * bool(total)}{spelled(total)} {more}".strip()


def crossed(spacing: Spacing, new: int, cells: int, quotas: Sequence[Quota], who: str = "") -> str:
    """`the cells that it touches, and the other cells of row 3, which is now complete`."""
    parts = []
    if any(spacing.rivals[cell] & cells for cell in bits(new)):
        verb = plural_of(spacing.verb) if is_single(new) else spacing.verb
        parts.append(f"the cells that {who or ('it' if is_single(new) else 'they')} {verb}")
    if quotas:
        they = "which are" if quotas[1:] else "which is"
        holders = listing((quota.holder for quota in quotas), most=4)
        rest = "the rest of" if quotas[0].kind else "the other cells beside"
        parts.append(f"{rest} {holders}, {they} complete")
    return ", and ".join(parts)


def with_crosses(
    state: State, spacing: Spacing, new: int, reason: Reason, empty: int = 0
) -> Reason:
    """A reason for placing objects, made a reason for all of their `marks`."""
    if not new or not (cells := ruled_out(state, spacing, new) & ~empty):
        return reason
    quotas = closing(state, spacing, new, cells)
    who = f"the {spacing.noun if is_single(new) else plural_of(spacing.noun)}" * bool(empty)
    text = f"{reason.text} Cross out {crossed(spacing, new, cells, quotas, who)}."
    cited: list[Constraint] = [*reason.constraints, spacing, *quotas]
    premises = [*reason.premises, *placed_in(state, quotas)]
    return reason._replace(text=text, constraints=cited, premises=premises)


def are(state: State, cells: int, noun: str = "") -> str:
    """`r1c1 is a star`; with no noun, `r2c3 and r2c4 are empty`."""
    one, many = (f"a {noun}", plural_of(noun)) if noun else ("empty", "empty")
    what = f"is {one}" if is_single(cells) else f"are {many}"
    return f"{cell_names(state.model, cells, most=6)} {what}"


def would_rule_out(
    state: State, spacing: Spacing, by: int, lost: int, quotas: Sequence[Quota], what: str
) -> str:
    """`would touch both`, or `would touch r4c1 and complete row 3, and so rule out both`."""
    if not quotas:
        return f"would {spacing.verb} {what}"
    counts = [quota.holder for quota in quotas]
    if all(quota.mask & by == by for quota in quotas):
        near = lost & ~union(quota.mask for quota in quotas)
        does = f"{spacing.verb} {cell_names(state.model, near, most=4)} and " * bool(near)
        return f"would {does}complete {listing(counts, most=4)}, and so rule out {what}"
    if quotas[MOST_NAMED:]:
        counts = [*dict.fromkeys(f"its {it.kind}" if it.kind else "a number" for it in quotas)]
    return f"would rule out {what}, by {spacing.verb}ing or by completing {listing(counts, 'or')}"


def all_of(cells: int) -> str:
    count = cells.bit_count()
    return "it" if count == 1 else "both" if count == 2 else f"all {spelled(count)}"


def tile_name(state: State, spacing: Spacing, tile: int) -> str:
    """`r1c1/r1c2`, and why it holds only one if its cells are no rivals."""
    cells, owner = [*map(state.model.name, bits(tile))], owner_of(state, spacing, tile)
    if owner and owner.kind and cells[4:]:
        return f"{owner.holder} (which {takes(state, [owner])})"
    name = f"{cells[0]}–{cells[-1]}" if cells[4:] else "/".join(cells)
    return f"{name} ({owner.holder} {takes(state, [owner])})" if owner else name
