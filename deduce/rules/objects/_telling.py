"""How a finding about a zone is cited, said and drawn."""

from collections.abc import Iterable, Iterator

from deduce.core.bits import bits, has, is_single, lowest, union
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.objects import Quota, Surplus, open_cells
from deduce.core.facts import BLACK
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cases import pencilled
from deduce.rules.kit.figures import Cue, area, clue, group, note
from deduce.rules.kit.premises import holding
from deduce.rules.kit.words import (
    capitalised,
    cell_names,
    first_that_fits,
    listing,
    plural_of,
    spelled,
    uncapitalised,
)
from deduce.rules.objects._field import (
    closing,
    empty_in,
    lack,
    marks,
    owner_of,
    placed_in,
    ruled_out,
)
from deduce.rules.objects._room import Tiling, Zone
from deduce.rules.objects._words import (
    all_of,
    are,
    needs_clause,
    takes,
    tile_name,
    together,
    with_crosses,
    would_rule_out,
)

BASE, COVER, CORE = 0, 1, 3  # hues
# How much a text says: all; not why a tile holds one; not even its cells, which the figure shows.
FULLY, BRIEFLY, BY_THE_FIGURE = DETAILS = 2, 1, 0


def deductions(state: State, zone: Zone, findings: Iterable[Tiling]) -> Iterator[Deduction]:
    spacing, free = zone.base[0].spacing, open_cells(state)
    for found in sorted(findings, key=lambda it: -it.new.bit_count()):
        # A step that clears the outer cells has said enough, and leaves any others to the next.
        empty = found.empty & free & zone.outer or found.empty & free & ~found.new
        if found.new & free or empty:
            size = len(zone.base) + len(zone.cover) + len(found.tiles) + 2 * found.supposed
            facts = marks(state, spacing, found.new, empty)
            yield Deduction(facts, _why, zone, found._replace(empty=empty)).sized(size // 2)
            if state.base and (found.new | empty) & zone.inner:
                return  # A what-if would tell the others too, of cells that are no longer open.


def _why(state: State, zone: Zone, found: Tiling) -> Reason:
    return _Telling(state, zone, found).reason()


class _Telling:
    def __init__(self, state: State, zone: Zone, found: Tiling) -> None:
        self.state, self.zone, self.found = state, zone, found
        self.tiles = sorted(found.tiles, key=lowest)
        self.spacing = spacing = zone.base[0].spacing
        self.is_full = found.cores == found.tiles and not found.supposed
        # What a new object rules out anyway is left to the sentence that says so.
        empty = found.empty & ~ruled_out(state, spacing, found.new)
        self.cleared = empty & zone.outer if self.is_full else 0
        self.spoilers = empty ^ self.cleared  # they are empty for what they would rule out
        targets = (zone.inner & ~union(found.tiles) & ~empty,) if found.supposed else found.cores
        ways = [self._way(cell, targets) for cell in bits(self.spoilers)]
        self.spoilt = [*dict.fromkeys(target for target, _ in ways)]
        self.completed = [*dict.fromkeys(quota for _, quotas in ways for quota in quotas)]
        self.owners = [owner_of(state, spacing, tile) for tile in self.tiles]
        self.names = [tile_name(state, spacing, tile) for tile in self.tiles]

    def _way(self, cell: int, targets: Iterable[int]) -> tuple[int, list[Quota]]:
        """Cells that an object there would all rule out, and the fewest quotas by which it does."""
        ways = ((it, closing(self.state, self.spacing, 1 << cell, it)) for it in targets)
        rivals = self.spacing.rivals[cell]
        whole = (way for way in ways if not way[0] & ~(rivals | union(it.mask for it in way[1])))
        return min((way for way in whole if not has(way[0], cell)), key=lambda way: len(way[1]))

    def reason(self) -> Reason:
        state, zone, owners = self.state, self.zone, [*filter(None, self.owners)]
        needs = [*zone.base, *zone.cover, *owners, *self.completed]
        cited: list[Constraint] = [*needs, self.spacing, Surplus(zone.base, [*zone.cover, *owners])]
        premises = [
            *empty_in(state, Surplus(zone.base, zone.cover).inner),
            *placed_in(state, needs),
        ]
        bare = Reason("", cited, premises)
        reason = with_crosses(
            state, self.spacing, self.found.new, bare, self.cleared | self.spoilers
        )
        tell = (
            self._supposing if self.found.supposed else self._full if self.is_full else self._cored
        )
        crosses = reason.text, " Cross out what that rules out." * bool(reason.text)
        text = first_that_fits(
            " ".join(filter(None, tell(detail))) + crosses[detail < FULLY] for detail in DETAILS
        )
        return reason._replace(text=text, figure=[*self._figure(text)])

    def _opening(self, state: State) -> str:
        """`Row 1 needs two stars, and column 1 takes only one more, so one must be outside it`."""
        base, cover = self.zone.base, self.zone.cover
        wants = capitalised(needs_clause(state, base))
        if not cover:
            return wants
        if not self.zone.inner:
            lie = f"{'Their' if base[1:] else 'Its'} open cells are all"
            lie += " in" if cover[0].kind else " beside"
            return f"{wants}. {lie} {together(cover)}, which {takes(state, cover)}"
        rest = sum(lack(state, it) for it in base) - sum(lack(state, it) for it in cover)
        outside = "outside" if cover[0].kind else "away from"
        so = f"so {spelled(rest)} must be {outside} {self._cover}"
        return f"{wants}, and {together(cover)} {takes(state, cover)}, {so}"

    @property
    def _cover(self) -> str:
        first, *more = self.zone.cover
        if more:
            return f"those {plural_of(first.kind)}"
        return f"that {first.kind or first.count}"

    def _places(self, detail: int) -> str:
        """`each of r1c1/r1c2 and r3c1/r3c2, as no star touches another`."""
        if detail == BY_THE_FIGURE:
            return "each marked group"
        places = f"{'each of ' * (len(self.tiles) > 1)}{listing(self.names)}"
        pairs = zip(self.tiles, self.owners, strict=True)
        if detail < FULLY or all(owner or is_single(tile) for tile, owner in pairs):
            return places
        return f"{places}, as no {self.spacing.noun} {plural_of(self.spacing.verb)} another"

    def _spoiling(self, what: str, detail: int) -> str:
        if not self.spoilers:
            return ""
        where = cell_names(self.state.model, self.spoilers, "or", 6)
        if detail == BY_THE_FIGURE and self.spoilers.bit_count() > 3:
            where = "a crossed cell"
        does = would_rule_out(
            self.state, self.spacing, self.spoilers, union(self.spoilt), self.completed, what
        )
        return f"A {self.spacing.noun} at {where} {does}."

    def _full(self, detail: int) -> Iterator[str]:
        state, tiles, new = self.state, self.tiles, self.found.new
        opening, noun = self._opening(state), self.spacing.noun
        if tiles[1:] and union(tiles) != new:
            room = f"room for just {spelled(len(tiles))}: one in {self._places(detail)}"
            yield f"{opening}. There is {room}.{f' So {are(state, new, noun)}.' * bool(new)}"
        elif new:
            yield f"{opening}. No other cell is left, so {are(state, new, noun)}."
        elif tiles:
            yield f"{opening}. Only {self.names[0]} is left, with room for just one."
        else:
            yield f"{opening}. So {are(state, self.cleared)}."
        if tiles and self.cleared:
            is_one = sum(lack(state, quota) for quota in self.zone.cover) == 1
            rest = f"other {noun} uses" if is_one else f"other {plural_of(noun)} use"
            yield f"The {rest} up {self._cover}, so {are(state, self.cleared)}."
        names = [tile_name(state, self.spacing, it).partition(" (")[0] for it in self.spoilt]
        some = (
            "all of one group"
            if names[2:] or detail < FULLY
            else listing((f"all of {it}" for it in names), "or")
        )
        yield self._spoiling(some if tiles[1:] else all_of(union(tiles)), detail)

    def _cored(self, detail: int) -> Iterator[str]:
        (core,) = self.found.cores
        where, opening = cell_names(self.state.model, core, "or"), self._opening(self.state)
        if self.tiles and all(map(is_single, self.tiles)):
            yield f"{opening}. Even with {listing(self.names)}, one more is in {where}."
        elif self.tiles:
            yield f"{opening}. At most one fits in {self._places(detail)}. So one is in {where}."
        else:
            yield f"{opening}: in {where}."
        yield self._spoiling(all_of(core), detail)

    def _supposing(self, detail: int) -> Iterator[str]:
        state = self.state
        yield self._spoiling(self._lost, detail)
        opening = self._opening(pencilled(state, holding(self.spoilers, BLACK)))
        yield f"With that {self.spacing.noun}, {uncapitalised(opening)}."
        if self.tiles:
            room = f"{spelled(len(self.tiles))}: one" if self.tiles[1:] else "one,"
            yield f"But there is room for only {room} in {self._places(detail)}."
        else:
            yield "But no cell is left."
        yield f"So {are(state, self.spoilers)}."

    @property
    def _lost(self) -> str:
        return cell_names(self.state.model, union(self.spoilt), most=5)

    def _figure(self, text: str) -> Iterator[Cue]:
        for side, hue in (self.zone.base, BASE), (self.zone.cover, COVER):
            phrase = together(side) if side else ""
            phrase = phrase if phrase in text else capitalised(phrase)
            if any(isinstance(need, Quota) and need.kind for need in side):
                yield area(bits(union(need.mask for need in side)), hue, phrase=phrase)
            elif side:
                yield clue(*(it if isinstance(it, Quota) else it.cell for it in side))
        if numbers := [it for it in (*self.owners, *self.completed) if it and not it.kind]:
            yield clue(*numbers)
        hues = (2, CORE, 4) if self.is_full else (2, 4)
        named = zip(self.tiles, self.names, strict=True)
        shown = [
            (tile, name.partition(" (")[0]) for tile, name in named if not tile & self.found.new
        ]
        for at, (tile, name) in enumerate(shown):
            yield area(bits(tile), hue := hues[at % len(hues)], phrase=name)
            if shown[len(hues) :]:
                yield note(bits(tile), at + 1, hue, name)
        if self.found.supposed:
            yield group(bits(union(self.spoilt)), hue=CORE, phrase=self._lost)
        elif not self.is_full:
            (core,) = self.found.cores
            yield group(bits(core), hue=CORE, phrase=cell_names(self.state.model, core, "or"))
