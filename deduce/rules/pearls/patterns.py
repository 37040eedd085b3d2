"""Small arrangements of pearls and lines that rule out one way through a pearl."""

from collections.abc import Iterator

from deduce.core.constraints.loops import SingleLoop
from deduce.core.state import State
from deduce.rules.deduction import Deduction
from deduce.rules.pearls._pictures import Picture, has_pearls, matches
from deduce.rules.registry import technique

SIDE_LINE = [
    Picture(
        """
        bo.
          |
        """,
        "An arm {right} from the black pearl at {0} cannot go straight through {1}, which has a "
        "line from the side.",
    )
]


@technique(
    "blocked-arm",
    "Blocked arm",
    tier=1,
    cost=15,
    on=SingleLoop,
    when=has_pearls,
    summary="A line comes sideways into a cell next to a black pearl.",
)
def blocked_arm(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """An arm goes straight through the next cell, so it would branch there. It points away."""
    return matches(state, loop, SIDE_LINE)


ADJACENT_BLACKS = [
    Picture(
        "boB",
        "An arm {right} from the black pearl at {0} would go straight through the black pearl at "
        "{1}, where the loop must turn.",
    )
]


@technique(
    "adjacent-blacks",
    "Adjacent black pearls",
    tier=2,
    cost=20,
    on=SingleLoop,
    when=has_pearls,
    summary="Two black pearls are side by side.",
    aliases=("two-blacks",),
)
def adjacent_blacks(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """An arm cannot go straight through a black pearl, so each points away from the other."""
    return matches(state, loop, ADJACENT_BLACKS)


THREE_WHITES = [
    Picture(
        "W woW",
        "The white pearls at {0}, {1} and {2} stand in a line. Running along them, the loop could "
        "turn on neither side of the middle one.",
    )
]


@technique(
    "three-whites",
    "Three white pearls",
    tier=2,
    cost=20,
    on=SingleLoop,
    when=has_pearls,
    summary="Three white pearls stand side by side in a line.",
    aliases=("three-in-a-row",),
)
def three_whites(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """A line along them would turn on neither side of the middle one, so the loop crosses them."""
    return matches(state, loop, THREE_WHITES)


_NO_TURN = "Running {along} through the white pearl at {1}, the line could not turn beside it: "
NO_TURN = [
    Picture("-. woW", _NO_TURN + "it would join a straight line at {0}, and {2} is a white pearl."),
    Picture(
        """
        x
        . woW
        x
        """,
        _NO_TURN + "{0} is closed on both sides, and {2} is a white pearl.",
    ),
    Picture(
        """
        x
        . wo.-
        x
        """,
        _NO_TURN + "{0} is closed on both sides, and it would join a straight line at {2}.",
    ),
    Picture(
        """
        x   x
        . wo.
        x   x
        """,
        _NO_TURN + "{0} and {2} are closed on both sides.",
    ),
]


@technique(
    "no-turn",
    "No room to turn",
    tier=2,
    cost=20,
    on=SingleLoop,
    when=has_pearls,
    summary="The loop cannot turn in either of two opposite neighbours of a white pearl.",
    aliases=("two-whites-and-a-line",),
)
def no_turn(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """The loop must turn next to a white pearl, so it runs through it the other way."""
    return matches(state, loop, NO_TURN)


_NO_TURN_AHEAD = "An arm {right} from the black pearl at {0} would run straight into the white "
WHITES_AHEAD = [
    Picture(
        "bo. W W",
        _NO_TURN_AHEAD + "pearls at {2} and {3}, leaving the first with no turn beside it.",
    ),
    Picture(
        "bo. W .-",
        _NO_TURN_AHEAD
        + "pearl at {2} and on along the line at {3}, with no turn beside that pearl.",
    ),
    Picture(
        """
              x
        bo. W .
              x
        """,
        _NO_TURN_AHEAD
        + "pearl at {2}, and could not turn after it, as {3} is closed on both sides.",
    ),
]


@technique(
    "white-ahead",
    "White pearl ahead",
    tier=2,
    cost=27,
    on=SingleLoop,
    when=has_pearls,
    summary="Two cells from a black pearl is a white one, and the loop cannot turn just past it.",
    aliases=("black-gap-white-white",),
)
def white_ahead(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """An arm that way would go straight on both sides of the white pearl, so it points away."""
    return matches(state, loop, WHITES_AHEAD)


FLANKING_WHITES = [
    Picture(
        """
        . W

        bo.

        . W
        """,
        "An arm {right} from the black pearl at {2} would pass between the white pearls at {1} "
        "and {5}. Their lines would run beside it into {0} and {4}, and block its other arm.",
    )
]


@technique(
    "flanking-whites",
    "Flanking white pearls",
    tier=2,
    cost=27,
    on=SingleLoop,
    when=has_pearls,
    summary="A black pearl has white pearls on both diagonals of one side.",
    aliases=("diagonal-whites", "mickey-mouse"),
)
def flanking_whites(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """An arm between them would turn both their lines across the path of the other arm."""
    return matches(state, loop, FLANKING_WHITES)
