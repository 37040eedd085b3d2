"""Small arrangements of pearls and lines that rule out one way through a pearl."""

from collections.abc import Iterator

from deduce.core.constraints.loops import SingleLoop
from deduce.core.state import State
from deduce.rules.deduction import Deduction
from deduce.rules.kit.pictures import Picture
from deduce.rules.loops._pearl_pictures import PearlPatterns, tried
from deduce.rules.registry import technique

SIDE_LINE = PearlPatterns(
    Picture(
        """
        Bo.
          |
        """,
        "An arm {right} from the black pearl at {a1} cannot go straight through {a2}, which has a "
        "line from the side.",
    )
)


@technique(
    "blocked-arm",
    "Blocked arm",
    tier=1,
    cost=15,
    on=SingleLoop,
    when=SIDE_LINE.on,
    summary="A line comes sideways into a cell next to a black pearl.",
)
def blocked_arm(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """An arm goes straight through the next cell, so it would branch there. It points away."""
    return SIDE_LINE.deductions(state, loop)


ADJACENT_BLACKS = PearlPatterns(
    Picture(
        "BoB",
        "The black pearls at {a1} and {a2} are side by side. An arm from one would go straight "
        "through the other, where the loop must turn.",
    )
)


@technique(
    "adjacent-blacks",
    "Adjacent black pearls",
    tier=2,
    cost=20,
    on=SingleLoop,
    when=ADJACENT_BLACKS.on,
    summary="Two black pearls are side by side.",
    aliases=("two-blacks",),
)
def adjacent_blacks(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """An arm cannot go straight through a black pearl, so each points away from the other."""
    return ADJACENT_BLACKS.deductions(state, loop)


THREE_WHITES = PearlPatterns(
    Picture(
        "WoWoW",
        "The white pearls at {a1}, {a2} and {a3} stand in a line. Running along them, the loop "
        "could turn on neither side of the middle one.",
        tried("Running along them", "a1 a2 a3", breaks="a2"),
    )
)


@technique(
    "three-whites",
    "Three white pearls",
    tier=2,
    cost=20,
    on=SingleLoop,
    when=THREE_WHITES.on,
    summary="Three white pearls stand side by side in a line.",
    aliases=("three-in-a-row",),
)
def three_whites(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """A line along them would turn on neither side of the middle one, so the loop crosses them."""
    return THREE_WHITES.deductions(state, loop)


def _no_turn(drawing: str, cause: str) -> Picture:
    text = "Running {along} through the white pearl at {a2}, the line could not turn beside it: "
    return Picture(drawing, text + cause, tried("Running {along}", "a1 a2 a3", breaks="a2"))


NO_TURN = PearlPatterns(
    _no_turn("-. WoW", "it would join a straight line at {a1}, and {a3} is a white pearl."),
    _no_turn(
        """
        x
        . WoW
        x
        """,
        "{a1} is closed on both sides, and {a3} is a white pearl.",
    ),
    _no_turn(
        """
        x
        . Wo.-
        x
        """,
        "{a1} is closed on both sides, and it would join a straight line at {a3}.",
    ),
    _no_turn(
        """
        x   x
        .oWo.
        x   x
        """,
        "{a1} and {a3} are closed on both sides.",
    ),
)


@technique(
    "no-turn",
    "No room to turn",
    tier=2,
    cost=20,
    on=SingleLoop,
    when=NO_TURN.on,
    summary="The loop cannot turn in either of two opposite neighbours of a white pearl.",
    aliases=("two-whites-and-a-line",),
)
def no_turn(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """The loop must turn next to a white pearl, so it runs through it the other way."""
    return NO_TURN.deductions(state, loop)


def _ahead(drawing: str, cause: str) -> Picture:
    text = (
        "An arm {right} from the black pearl at {a1} would run straight into the white pearl at "
        "{a3}, and could not turn just past it either: "
    )
    return Picture(drawing, text + cause, tried("An arm {right}", "a1 a2 a3 a4", breaks="a3"))


WHITES_AHEAD = PearlPatterns(
    _ahead("Bo. W W", "{a4} is a white pearl too."),
    _ahead("Bo. W .-", "it would join a straight line at {a4}."),
    _ahead(
        """
              x
        Bo. W .
              x
        """,
        "{a4} is closed on both sides.",
    ),
)


@technique(
    "white-ahead",
    "White pearl ahead",
    tier=2,
    cost=27,
    on=SingleLoop,
    when=WHITES_AHEAD.on,
    summary="Two cells from a black pearl is a white one, and the loop cannot turn just past it.",
    aliases=("black-gap-white-white",),
)
def white_ahead(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """An arm that way would go straight on both sides of the white pearl, so it points away."""
    return WHITES_AHEAD.deductions(state, loop)


FLANKING_WHITES = PearlPatterns(
    Picture(
        """
        . W

        Bo.

        . W
        """,
        "An arm {right} from the black pearl at {b1} would pass between the white pearls at {a2} "
        "and {c2}. Their lines would run beside it into {a1} and {c1}, and block its other arm.",
        tried("An arm {right}", "b1 b2", "a2 a1", "c2 c1", breaks="a1 c1"),
    )
)


@technique(
    "flanking-whites",
    "Flanking white pearls",
    tier=2,
    cost=27,
    on=SingleLoop,
    when=FLANKING_WHITES.on,
    summary="A black pearl has white pearls on both diagonals of one side.",
    aliases=("diagonal-whites", "mickey-mouse"),
)
def flanking_whites(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """An arm between them would turn both their lines across the path of the other arm."""
    return FLANKING_WHITES.deductions(state, loop)
