"""Fitting a clue's runs into the ring of cells around it."""

from collections.abc import Callable, Iterator

from deduce.core.bits import bits, singles
from deduce.core.constraints.rings import Ring
from deduce.core.facts import BLACK, WHITE, Fact
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import area
from deduce.rules.kit.premises import holding
from deduce.rules.kit.walls import least_wall
from deduce.rules.kit.words import capitalised, cell_names, conclusion, counted, listing, names
from deduce.rules.registry import breach, technique
from deduce.rules.rings._misfits import misfit, pointed_at, the


def _colours(black: int, white: int) -> list[Fact]:
    return holding(black, BLACK) + holding(white, WHITE)


def _fewest(state: State, ring: Ring, holds: Callable[[int, int], object]) -> tuple[int, int]:
    """The fewest known black and white cells with which something holds."""
    black, white = ring.known(state)
    older = (state.base or state).placed
    kept = least_wall(black | white, lambda it: holds(black & it, white & it), older)
    return black & kept, white & kept


@technique(
    "ring-fit",
    "Ring fit",
    tier=1,
    cost=13,
    on=Ring,
    summary="Every way to fit a clue's runs around it gives some cell the same colour.",
    aliases=("ring",),
)
def ring_fit(state: State, ring: Ring) -> Iterator[Deduction]:
    """One of the ways is right, so whatever they share is true."""
    black, white = ring.known(state)
    fit = ring.fit(black, white)
    if fit.layouts and (fit.black != black or fit.white != white):
        new = fit.black ^ black, fit.white ^ white
        yield Deduction(_colours(*new), _why_fit, ring, *new)


def _why_fit(state: State, ring: Ring, black: int, white: int) -> Reason:
    def settles(*known: int) -> bool:
        fit = ring.fit(*known)
        return not (black & ~fit.black or white & ~fit.white)

    cited = _fewest(state, ring, settles)
    # Inside a what-if, the reader has only what is cited, and what was known before.
    older = (state.base or state).placed
    dark, light = (now & older | some for now, some in zip(ring.known(state), cited, strict=True))
    outcome = next(conclusion(state.model, _colours(black, white)))
    text = f"{capitalised(_argument(state, ring, dark, light, black, white))} {outcome}."
    return Reason(text, [ring], _colours(*cited), figure=[pointed_at(ring)])


def _argument(
    state: State, ring: Ring, black: int, white: int, new_black: int, new_white: int
) -> str:
    layouts = ring.fit(black, white).layouts
    if ring.clue == "0":
        return f"{the(ring)} has no shaded neighbour, so"
    if layouts == [black]:
        return f"{the(ring)} has all its shading, so"
    if layouts == [ring.mask & ~white]:
        return f"{the(ring)} needs all the room that it has, so"
    if len(layouts) == 1:
        return f"{the(ring)} fits in only one way, so"
    causes: dict[tuple[str, str], int] = {}
    for cell in singles(new_black | new_white):
        if cell & new_white:
            key = "shaded", misfit(ring, black | cell, white)
        else:
            key = "unshaded", misfit(ring, black, white | cell)
        causes[key] = causes.get(key, 0) | cell
    if len(causes) > 2 or not all(cause for _, cause in causes):
        return f"{the(ring)} fits in {counted(len(layouts), 'way')}. In each,"
    told = (
        f"With {cell_names(state.model, cells, 'or')} {colour}, {who} {cause}."
        for who, ((colour, cause), cells) in zip((the(ring), "it"), causes.items(), strict=False)
    )
    return f"{' '.join(told)} So"


@breach(Ring)
def _broken_ring(state: State, ring: Ring) -> Reason:
    cause, who = misfit(ring, *ring.known(state)), capitalised(the(ring))

    def fails(*known: int) -> bool:
        return misfit(ring, *known) == cause if cause else not ring.fit(*known).layouts

    black, white = _fewest(state, ring, fails)
    if not cause:
        known = (black, "shaded"), (white, "unshaded")
        given = listing(f"{names(state.model, bits(it))} {word}" for it, word in known if it)
        cause = f"cannot fit with {given}" if given else "cannot fit around its cell"
    figure = [pointed_at(ring), area(ring.scope)]
    reason = Reason(f"{who} {cause}.", [ring], _colours(black, white), figure=figure)
    return reason._replace(brief=f"{who} cannot fit.")
