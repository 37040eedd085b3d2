"""Going through the few layouts that a clue has left."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, starmap

from deduce.core.bits import bits, lowest
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.shading import Block, Colouring, Connected, NoChecker
from deduce.core.constraints.sight import Sight, totals
from deduce.core.facts import Fact, var_of
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import HEADINGS, capitalised, spelled
from deduce.rules.registry import breach_wording, technique
from deduce.rules.sight._arms import drawn, forced_by, laid_out, the, verdict
from deduce.rules.sight._cavern import (
    Ban,
    Cavern,
    Grounds,
    caverns,
    has_clues,
    open_clues,
    reason_under,
)
from deduce.rules.sight._layouts import exactly, spelled_out, union

Layout = tuple[int, ...]


def _clash(state: State, cavern: Cavern, clue: Sight, layout: Layout) -> Constraint | None:
    """A rule that the layout breaks as it stands, with nothing further deduced."""
    board = laid_out(state, clue, layout)
    parts = [state.model.parts[index] for index in bits(board.touched)]
    rules = [it for kind in (Block, Sight) for it in parts if isinstance(it, kind)]
    return next((it for it in (*rules, cavern.shading, cavern.cave) if it.broken(board)), None)


class Clash(Ban):
    """One layout, and the rule that it breaks."""

    __slots__ = ("clue", "layout", "rule")

    def __init__(self, clue: Sight, layout: Layout, rule: Constraint) -> None:
        self.clue, self.layout, self.rule = clue, layout, rule
        self.layouts = exactly(layout)

    def grounds(self, state: State, brief: bool) -> Grounds:
        rule, board = self.rule, laid_out(state, self.clue, self.layout)
        wording = breach_wording(rule)
        premises = wording(board, rule).premises if wording else ()
        own = drawn(self.clue, self.layout)
        outside = [fact for fact in premises if fact not in own]
        return Grounds(_fault(board, rule, premises, brief), [rule], outside)


def _fault(board: State, rule: Constraint, premises: Sequence[Fact], brief: bool) -> str:
    if isinstance(rule, Block):
        shape = "checkerboard" if isinstance(rule, NoChecker) else "one-colour 2×2"
        return f"makes a {shape} at {rule.sheet.name(rule.corner)}"
    if isinstance(rule, Sight):
        seen = totals(rule.lengths(board.dom)) << 1
        if brief or lowest(seen) < rule.count < seen.bit_length():
            return f"breaks {the(rule)}"
        return f"gives {the(rule)} too {'many' if lowest(seen) > rule.count else 'few'} cells"
    # A broken connection cites the cell that is cut off, and the cell that it cannot reach, first.
    name, other = (board.model.name(var_of(fact)) for fact in premises[:2])
    if brief:
        return f"cuts off {name}"
    if isinstance(rule, Connected) and rule.outside:
        return f"cuts the shaded {name} off from the border"
    return f"splits the cave between {name} and {other}"


@technique(
    "clue-layouts",
    "Clue layouts",
    tier=3,
    cost=38,
    on=Colouring,
    when=has_clues,
    summary="A clue has at most six layouts left, and some of them break a rule on sight.",
)
def clue_layouts(state: State, grid: Colouring) -> Iterator[Deduction]:
    """Draw each way of making the number. Drop those that make a checkerboard, spoil another clue
    or cut something off just as they stand. Whatever the rest have in common is true."""
    cavern = state.model.derived(caverns)[grid]
    for clue, family in open_clues(state, cavern):
        layouts = list(islice(spelled_out(family, clue.count), MOST_CASES + 1))
        if len(layouts) > MOST_CASES:
            continue
        clashes = {layout: _clash(state, cavern, clue, layout) for layout in layouts}
        left = [layout for layout in layouts if not clashes[layout]]
        if not 0 < len(left) < len(layouts):
            continue
        arms = zip(clue.arms, union(map(exactly, left)), strict=False)
        if facts := [fact for arm, fits in arms for fact in forced_by(state.dom, arm, fits)]:
            bans = [
                Clash(clue, layout, rule)
                for layout, rule in clashes.items()
                if rule and not set(facts).issubset(drawn(clue, layout))
            ]
            if bans:
                yield Deduction(facts, _why_layouts, clue, layouts, bans, facts).sized(len(bans))


def _why_layouts(
    state: State, clue: Sight, layouts: list[Layout], bans: list[Clash], facts: list[Fact]
) -> Reason:
    left = [layout for layout in layouts if all(ban.layout != layout for ban in bans)]

    def told(shape: Callable[[Layout], str], key: str, brief: bool, ending: str) -> str:
        faults: dict[str, list[str]] = {}
        for ban in bans:
            faults.setdefault(ban.grounds(state, brief).text, []).append(shape(ban.layout))
        cases = "; ".join(f"{' or '.join(shapes)} {fault}" for fault, shapes in faults.items())
        return (
            f"{capitalised(the(clue))} has {spelled(len(layouts))} layouts{key}. Seeing {cases}. "
            f"That leaves {' or '.join(map(shape, left))}{ending}."
        )

    ending, key = f", so {verdict(state, facts)}", f" ({'/'.join(HEADINGS)})"
    styles = [
        (_in_words, "", False, ending),
        (_in_figures, key, False, ending),
        (_in_figures, key, True, ending),
        (_in_figures, key, True, ""),
    ]
    return reason_under(state, clue, bans, facts, starmap(told, styles))


def _in_words(layout: Layout) -> str:
    arms = [f"{length} {way}" for length, way in zip(layout, HEADINGS, strict=True) if length]
    return f"({', '.join(arms)})"


def _in_figures(layout: Layout) -> str:
    return "/".join(map(str, layout))
