"""The cells that touch an island."""

from collections.abc import Iterator

from deduce.core.bits import first_of, is_single, lowest, singles, union
from deduce.core.constraints.islands import Chart, Island, Islands
from deduce.core.facts import BLACK, WHITE
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.islands._telling import cited, outlined, pointed_at, stray_name, the
from deduce.rules.kit import graph
from deduce.rules.kit.colours import cells_of, named, painted
from deduce.rules.kit.figures import door, route, squares
from deduce.rules.kit.words import capitalised, counted, listing
from deduce.rules.registry import breach, technique


def _are(cells: int) -> str:
    return "is" if is_single(cells) else "are"


def _link(chart: Chart, island: Island, goals: int) -> int:
    """The white squares that lead from a clue to the nearest of some."""
    if island.clue.square & goals:
        return island.clue.square
    edges = chart.lattice.edges_within(island.body)
    way = graph.shortest_route(chart.lattice, edges, island.clue.square, goals)
    return union(1 << square for square in way)


@technique(
    "island-complete",
    "Finished island",
    tier=1,
    cost=10,
    on=Islands,
    summary="An island has as many cells as its number.",
    aliases=("complete-island",),
)
def island_complete(state: State, rule: Islands) -> Iterator[Deduction]:
    """It may grow no more, so every cell that touches it is shaded."""
    chart = rule.chart(state)
    for island in chart.islands:
        if not island.spare and (shore := island.rim & chart.open):
            yield Deduction(painted(rule.sheet, shore, BLACK), _why_complete, rule, island, shore)


def _why_complete(state: State, rule: Islands, island: Island, shore: int) -> Reason:
    cells = named(rule.sheet, shore, most=8)
    text = f"{capitalised(the(rule, island))} is complete, so {cells} {_are(shore)} shaded."
    figure = [pointed_at(rule, island), outlined(rule, island.body)]
    return Reason(text, [rule], painted(rule.sheet, island.body, WHITE), figure=figure)


@technique(
    "islands-apart",
    "Separation",
    tier=1,
    cost=12,
    on=Islands,
    summary="A cell touches the islands of two different clues.",
)
def islands_apart(state: State, rule: Islands) -> Iterator[Deduction]:
    """An island holds only one clue, so the cell that would join the two is shaded."""
    chart = rule.chart(state)
    if straits := chart.straits & chart.open:
        near = [island for island in chart.islands if island.rim & straits]
        for at, one in enumerate(near):
            for other in near[at + 1 :]:
                if between := one.rim & other.rim & straits:
                    facts = painted(rule.sheet, between, BLACK)
                    yield Deduction(facts, _why_apart, chart, (one, other), between)


def _why_apart(state: State, chart: Chart, pair: tuple[Island, Island], between: int) -> Reason:
    rule, they = chart.rule, "it is" if is_single(between) else "they are"
    text = (
        f"{named(rule.sheet, between)} would join {listing((the(rule, it) for it in pair), 'to')}, "
        f"so {they} shaded."
    )
    beside = [chart.lattice.around(square) for square in singles(between)]
    links = union(_link(chart, island, goals) for island in pair for goals in beside)
    return Reason(text, [rule], cited(chart, links), figure=[pointed_at(rule, it) for it in pair])


@technique(
    "island-exit",
    "Island's only exit",
    tier=2,
    cost=20,
    on=Islands,
    summary="An unfinished island, or unshaded cells with no clue yet, can grow in only one place.",
    aliases=("island-expansion",),
)
def island_exit(state: State, rule: Islands) -> Iterator[Deduction]:
    """The group has to grow, to its size or to a clue. It goes on for as long as it has no
    choice."""
    chart, around = rule.chart(state), rule.sheet.lattice.around
    for island in chart.growing:
        if island.needs > 0 and is_single(island.rim & chart.open):
            yield _growing(chart, island.body, island.needs, island)
    for stray in chart.strays if not chart.spoilt else ():
        if is_single(around(stray) & chart.open):
            yield _growing(chart, stray, len(rule.scope), None)


def _growing(chart: Chart, body: int, most: int, island: Island | None) -> Deduction:
    path, grown = list[int](), body
    while len(path) < most:
        ahead = chart.lattice.around(grown) & ~grown & ~chart.black
        if not is_single(ahead) or ahead & chart.white:
            break
        path.append(ahead)
        grown |= ahead
    facts = [fact for square in path for fact in painted(chart.rule.sheet, square, WHITE)]
    return Deduction(facts, _why_exit, chart, body, path, island)


def _why_exit(
    state: State, chart: Chart, body: int, path: list[int], island: Island | None
) -> Reason:
    rule, sheet, lattice = chart.rule, chart.rule.sheet, chart.lattice
    way = listing((named(sheet, square) for square in path), most=6)
    who = (
        f"{the(rule, island)} must grow" if island else f"{stray_name(rule, body)} must join a clue"
    )
    verdict = "those cells are" if path[1:] else f"{way} is"
    text = f"{capitalised(who)}, and the only way out is through {way}. So {verdict} unshaded."
    trail = squares(sheet, map(lowest, [lattice.nearest(body, path[0]), *path]))
    figure = [outlined(rule, body), route(trail, phrase="the only way out")]
    shore = lattice.around(body | union(path[:-1])) & chart.black
    clues = [pointed_at(rule, island)] if island else []
    return Reason(text, [rule], cited(chart, body | shore), figure=[*clues, *figure])


@technique(
    "island-overgrown",
    "Too large a join",
    tier=2,
    cost=21,
    on=Islands,
    summary="One cell would join an island to more unshaded cells than it has room for.",
)
def island_overgrown(state: State, rule: Islands) -> Iterator[Deduction]:
    """The island would take that cell and all the unshaded cells behind it, which is too many."""
    chart, around = rule.chart(state), rule.sheet.lattice.around
    bridges = around(chart.loose) & chart.open
    for island in chart.growing if bridges and not chart.spoilt else ():
        for square in singles(island.rim & bridges):
            behind = chart.lattice.flood(around(square), chart.loose)
            if behind.bit_count() >= island.spare:
                facts = painted(rule.sheet, square, BLACK)
                yield Deduction(facts, _why_overgrown, rule, island, square, behind)


def _why_overgrown(state: State, rule: Islands, island: Island, square: int, behind: int) -> Reason:
    whole, cell = island.body | behind, named(rule.sheet, square)
    text = (
        f"{cell} would join {the(rule, island)} to {stray_name(rule, behind)}, making "
        f"{whole.bit_count() + 1} cells. So {cell} is shaded."
    )
    figure = [
        pointed_at(rule, island),
        outlined(rule, island.body, phrase=the(rule, island)[4:]),
        outlined(rule, behind, 1, stray_name(rule, behind)[4:]),
    ]
    return Reason(text, [rule], painted(rule.sheet, whole, WHITE), figure=figure)


@technique(
    "island-corner",
    "Last cell's corner",
    tier=2,
    cost=24,
    on=Islands,
    summary="An island needs one more cell, and its two choices both touch the same cell.",
)
def island_corner(state: State, rule: Islands) -> Iterator[Deduction]:
    """Either choice finishes the island, and so shades the cell at the corner between them."""
    chart = rule.chart(state)
    for island in chart.growing:
        if island.needs == 1 and (exits := island.rim & chart.open).bit_count() == 2:
            corner = chart.lattice.around_twice(exits) & chart.open
            if corner:
                facts = painted(rule.sheet, corner, BLACK)
                yield Deduction(facts, _why_corner, chart, island, exits, corner)


def _why_corner(state: State, chart: Chart, island: Island, exits: int, corner: int) -> Reason:
    rule, sheet = chart.rule, chart.rule.sheet
    either, cell = named(sheet, exits, "or"), named(sheet, corner)
    text = (
        f"{capitalised(the(rule, island))} needs one more cell, {either}. Either way it is then "
        f"complete and touches {cell}, so {cell} is shaded."
    )
    figure = [pointed_at(rule, island), door(cells_of(sheet, exits), phrase=either)]
    rules = [rule.growth(island), rule]
    return Reason(text, rules, cited(chart, island.body | island.rim), figure=figure)


@breach(Islands)
def broken_islands(state: State, rule: Islands) -> Reason:
    chart, lattice = rule.chart(state), rule.sheet.lattice
    if shaded := first_of(chart.black & rule.squares):
        text = f"The clue at {named(rule.sheet, shaded)} is shaded."
        return Reason(text, [rule], painted(rule.sheet, shaded, BLACK))
    if not (island := chart.spoilt):
        stray = lattice.flood(first_of(chart.shut_in), chart.loose)
        text = f"{capitalised(stray_name(rule, stray))} {_are(stray)} shut in with no clue."
        premises = cited(chart, stray | lattice.around(stray))
        return Reason(text, [rule], premises, figure=[outlined(rule, stray)])
    known, size = island.body, island.body.bit_count()
    if rivals := island.body & rule.squares & ~island.clue.square:
        body = _link(chart, island, rivals)
        other = next(it for it in chart.islands if it.clue.square & body & rivals)
        fault, known = f"is joined to {the(rule, other)}", body
    elif island.spare < 0:
        fault = f"has at least {counted(size, 'cell')}, too many"
    else:
        fault, known = f"is shut in with only {counted(size, 'cell')}", island.body | island.rim
    figure = [outlined(rule, known & chart.white), pointed_at(rule, island)]
    text = f"{capitalised(the(rule, island))} {fault}."
    return Reason(text, [rule], cited(chart, known), figure=figure)
