"""Finding a path's cells, and saying what it does in one."""

from collections.abc import Iterator, Sequence

from deduce.core.constraints.base import Domains
from deduce.core.constraints.cells import IS_OFF, IS_ON, Slide, entering, leaving
from deduce.core.facts import NO, WALL, YES, Fact, allowed_by, var_of
from deduce.core.geometry import DIRECTIONS, Square, opposite, step
from deduce.core.model import Model
from deduce.rules.kit.words import HEADINGS, listing

_ORIGINS = ("above", "the right", "below", "the left")
_SIDES = ("top", "right", "bottom", "left")
START, END = 4, 5  # their places in a cell's scope


def slides_of(model: Model) -> dict[Square, Slide]:
    return {slide.square: slide for slide in model.all(Slide)}


def onwards(slide: Slide, way: int) -> Iterator[Slide]:
    """A cell and those beyond it in one direction, except the last before the wall."""
    slides = slide.sheet.model.derived(slides_of)
    while slide.scope[way] != WALL:
        yield slide
        slide = slides[step(slide.square, way)]


def name_of(slide: Slide) -> str:
    return slide.sheet.name(slide.square)


def denies_tips(model: Model, facts: Sequence[Fact]) -> str:
    """`neither starts nor ends`, or only as much of that as the facts say."""
    tip, *other = {model.variables[var_of(fact)].role for fact in facts}
    return "neither starts nor ends" if other else f"does not {tip}"


def domains_under(slide: Slide, facts: Sequence[Fact]) -> Domains:
    """The domains of a cell's scope, if nothing were known but the facts."""
    domains = list(slide.read(slide.sheet.model.domains))
    for fact in facts:
        if var_of(fact) in slide.scope:
            domains[slide.scope.index(var_of(fact))] &= allowed_by(fact)
    return tuple(domains)


def doings(slide: Slide, facts: Sequence[Fact]) -> str:
    """Facts about a cell, as things that the path does there: `enters from above and ends`."""
    domains = domains_under(slide, facts)
    sides = [way for way in DIRECTIONS if slide.scope[way] != WALL]

    def having(left: Sequence[int]) -> list[int]:
        return [way for way in sides if domains[way] == left[way]]

    ins, outs = ([1 << move(way) for way in DIRECTIONS] for move in (entering, leaving))
    phrases = [
        ("enters from {}", having(ins), _ORIGINS, "and"),
        ("leaves going {}", having(outs), HEADINGS, "and"),
        ("uses the {} side", having([IS_ON] * 4), _SIDES, "and"),
        ("does not use the {} side", having([IS_OFF] * 4), _SIDES, "or"),
        ("does not enter from {}", having([IS_OFF | out for out in outs]), _ORIGINS, "or"),
        ("does not leave going {}", having([IS_OFF | way for way in ins]), HEADINGS, "or"),
    ]
    parts = [
        phrase.format(listing([words[way] for way in found], joint))
        + "s" * (phrase.endswith("side") and joint == "and" and len(found) > 1)
        for phrase, found, words, joint in phrases
        if found
    ]
    tips = {"start": domains[START], "end": domains[END]}
    parts = [f"{tip}s" for tip, domain in tips.items() if domain == 1 << YES] + parts
    if neither := [tip for tip, domain in tips.items() if domain == 1 << NO]:
        parts.append(f"does not {listing(neither, 'or')}")
    return ", and ".join(parts) if len(parts) == 2 and " or " in parts[0] else listing(parts)


def is_entered(domains: Domains) -> bool:
    return any(domains[way] == 1 << entering(way) for way in DIRECTIONS)


def is_left(domains: Domains) -> bool:
    return any(domains[way] == 1 << leaving(way) for way in DIRECTIONS)


def visits(cases: Sequence[Domains], entered: bool) -> str:
    """Some cases of a cell's table, as what the path may do: `start going up or cross itself`.

    If the reader has been told where the cell is `entered`, that is not repeated.
    """
    starts, ends, straights, crossing = [], [], [], False
    turns: dict[int, list[str]] = {}
    for case in cases:
        ins = [way for way in DIRECTIONS if case[way] == 1 << entering(way)]
        outs = [way for way in DIRECTIONS if case[way] == 1 << leaving(way)]
        if len(ins) == 2:
            crossing = True
        elif not ins:
            starts += [HEADINGS[way] for way in outs]
        elif not outs:
            ends.append(_ORIGINS[ins[0]])
        elif outs[0] == opposite(ins[0]):
            straights.append(HEADINGS[outs[0]])
        else:
            turns.setdefault(ins[0], []).append(HEADINGS[outs[0]])
    phrases = {
        "pass straight through" + " going {}" * (not entered): straights,
        **{
            f"come from {_ORIGINS[side]} and " * (not entered) + "turn to go {}": ways
            for side, ways in turns.items()
        },
        "start there going {}": starts,
        "end there" + " coming from {}" * (not entered): ends,
    }
    parts = [phrase.format(listing(found, "or")) for phrase, found in phrases.items() if found]
    parts += ["cross itself"] * crossing
    return ", or ".join(parts) or "start and end"
