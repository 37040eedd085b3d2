"""Pieces of sentences that many techniques share."""

import re
from collections.abc import Iterable, Iterator, Sequence

from deduce.core.bits import bits, lowest
from deduce.core.constraints.houses import House
from deduce.core.facts import OFF, YES, Fact, is_positive, value_of, var_of
from deduce.core.model import Model
from deduce.core.trace import MAX_STEP_TEXT, MOST_WORDS

_SMALL_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"
HEADINGS = ("up", "right", "down", "left")  # by direction
AXES = ("vertically", "horizontally")  # by the parity of a direction


def listing(items: Iterable[object], joint: str = "and", most: int = 12) -> str:
    """`a, b and c`. A longer list than `most` is cut short; the board shows the rest."""
    return _joined([*map(str, items)], joint, most)


def _joined(words: list[str], joint: str, most: int) -> str:
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def names(model: Model, variables: Iterable[int], joint: str = "and", most: int = 12) -> str:
    """`r1c1, r1c2 and r1c3`."""
    return _joined([model.variables[var].name for var in variables], joint, most)


def values(model: Model, var: int, mask: int, joint: str = "and") -> str:
    """Some values of a variable, in words: `2, 5 and 7`."""
    return listing([model.variables[var].words[value] for value in bits(mask)], joint, 17)


def spelled(number: int) -> str:
    words = _SMALL_NUMBERS.split()
    return words[number] if number < len(words) else str(number)


def plural_of(noun: str) -> str:
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def counted(number: int, noun: str, plural: str = "") -> str:
    """`one cell`, `three cells`."""
    return f"{spelled(number)} {noun if number == 1 else plural or plural_of(noun)}"


def capitalised(sentence: str) -> str:
    """A sentence's first letter in capitals, unless it starts with a cell's name."""
    return sentence if sentence[1:2].isdigit() else sentence[:1].upper() + sentence[1:]


def uncapitalised(sentence: str) -> str:
    is_label = sentence[1:2] == ":" or sentence[1:2].isupper()
    return sentence if is_label else sentence[:1].lower() + sentence[1:]


def line_name(name: str) -> str:
    """`row 3`; in a pair, where it is known as `A:row 3`, `row 3 of grid A`."""
    grid, _, line = name.rpartition(":")
    return f"{line} of grid {grid}" if grid else line


def cell_names(model: Model, cells: int, joint: str = "and", most: int = 8) -> str:
    """`names`, for a set of cells."""
    return names(model, bits(cells), joint, most)


def digit_word(model: Model, cells: int, digit: int) -> str:
    """A digit as the board of some cells shows it, since a grid may list any numbers."""
    return model.variables[lowest(cells)].words[digit]


def house_names(houses: Sequence[House]) -> str:
    """`rows 1, 4 and 7`, `rows 1 and 4 and box 9`."""
    by_kind: dict[str, list[House]] = {}
    for house in houses:
        is_numbered = house.label != house.name
        by_kind.setdefault(house.kind if is_numbered else house.name, []).append(house)
    parts = [
        f"{kind}{'es' if kind == 'box' else 's'} {listing(house.label for house in some)}"
        if some[1:]
        else some[0].name.removeprefix(some[0].sheet.prefix)
        for kind, some in by_kind.items()
    ]
    return line_name(houses[0].sheet.prefix + listing(parts))


def places_clause(model: Model, house: House, digit: int, places: int) -> str:
    """`the 8 of box 2 can only go in r3c4 or r3c6`."""
    return (
        f"the {digit} of {line_name(house.name)} can only go in {names(model, bits(places), 'or')}"
    )


def fits(text: str) -> bool:
    """Whether a text is short enough for one step."""
    return len(text) <= MAX_STEP_TEXT and word_count(text) <= MOST_WORDS


def first_that_fits(texts: Iterable[str]) -> str:
    """Of ever shorter ways to word a step, the first that is short enough, or else the last."""
    text = ""
    for text in texts:
        if fits(text):
            break
    return text


def abridged(text: str) -> str:
    """A last resort, for a text whose shortest wording is still too long for a trace. It keeps
    what the step is about and what it finds, and says that the working has been left out.
    """
    first, *_, last = 2 * re.split(r"(?<=\.) ", text)
    short = f"{first} The working is too long to give here. {last}"
    return short if len(short) <= MAX_STEP_TEXT else f"{text[: MAX_STEP_TEXT - 1]}…"


def word_count(text: str) -> int:
    """Cell names and numbers are not words."""
    return len(re.findall(r"\b[A-Za-z][a-z']+\b|\ba\b", text))


def claim(model: Model, fact: Fact) -> str:
    """A fact as a clause: `r3c4 is not 7`, `the line uses r1c1-r1c2`."""
    variable, value, holds = model.variables[var_of(fact)], value_of(fact), is_positive(fact)
    name, role = model.noun(var_of(fact)), variable.role
    if role in ("start", "end"):
        verb = f"{role}s" if holds == (value == YES) else f"does not {role}"
        return f"the path {verb} at {name}"
    if role == "edge" and (value == OFF or len(variable.labels) == 2):
        return f"the line {'does not use' if holds == (value == OFF) else 'uses'} {name}"
    if role == "edge":
        heading = HEADINGS["NESW".index(variable.labels[value])]
        return f"the path {'runs' if holds else 'does not run'} {heading} along {name}"
    if role == "colour" and not holds:
        return f"{name} is {variable.words[1 - value]}"
    return f"{name} is {'' if holds else 'not '}{variable.words[value]}"


def removals(model: Model, facts: Sequence[Fact], room: int = 110, summary: str = "") -> str:
    """What some eliminations take away: `3 from r1c1 and r1c2, and 5 and 6 from r1c4`."""
    holders: dict[int, list[int]] = {}
    for fact in sorted(facts, key=lambda fact: (value_of(fact), fact)):
        holders.setdefault(value_of(fact), []).append(var_of(fact))
    lost: dict[tuple[int, ...], int] = {}
    for value, cells in holders.items():
        lost[tuple(cells)] = lost.get(tuple(cells), 0) | 1 << value
    parts = [f"{values(model, at[0], mask)} from {names(model, at)}" for at, mask in lost.items()]
    text = ", and ".join(parts) if len(parts) < 3 else f"{'; '.join(parts[:-1])}; and {parts[-1]}"
    if len(text) <= room:
        return text
    cells = sorted({var_of(fact) for fact in facts})
    return summary or f"{len(facts)} candidates from {names(model, cells, most=5)}"


def conclusion(model: Model, facts: Sequence[Fact]) -> Iterator[str]:
    """Ever shorter clauses for some facts: `r1c1 is 4, and r1c2 and r1c3 are not 1 or 9`."""
    said: dict[tuple[int, bool], int] = {}
    lines: dict[bool, list[int]] = {}
    clauses = []
    for fact in facts:
        var, value, holds = var_of(fact), value_of(fact), is_positive(fact)
        variable = model.variables[var]
        if variable.role == "colour":
            said[var, True] = 1 << (value if holds else 1 - value)
        elif variable.role in ("number", "type"):
            said[var, holds] = said.get((var, holds), 0) | 1 << value
        elif variable.role == "edge" and (value == OFF or len(variable.labels) == 2):
            lines.setdefault(holds != (value == OFF), []).append(var)
        else:
            clauses.append(claim(model, fact))
    alike: dict[str, list[int]] = {}
    for (var, holds), mask in said.items():
        alike.setdefault("not " * (not holds) + values(model, var, mask, "or"), []).append(var)
    for most in (12, 4):
        parts = [
            f"{names(model, cells, most=most)} {_are(what) if cells[1:] else f'is {what}'}"
            for what, cells in alike.items()
        ]
        for on, edges in lines.items():
            verb, joint = ("uses", "and") if on else ("does not use", "or")
            parts.append(f"the line {verb} {listing(map(model.noun, edges), joint, most)}")
        *first, last = parts + clauses
        yield f"{('; ' if first[1:] else ', ').join([*first, 'and'])} {last}" if first else last
    yield "the marks on the board follow"


def _are(what: str) -> str:
    """`are not turns or branches`, for `not a turn or a branch`."""
    return "are " + re.sub(r"\ban? (.+?)(?=,| or |$)", lambda found: plural_of(found[1]), what)


def candidates_clause(model: Model, cell: int, left: int) -> str:
    """`r1c1 is at most 4`, `r1c1 is 2 or 5`, `r1c1 is not 3`."""
    every = model.domains[cell]
    name, words, lost = model.name(cell), model.variables[cell].words, every & ~left
    if left.bit_count() > 2 and lost and all(words[value].isdigit() for value in bits(every)):
        if lowest(lost) >= left.bit_length():
            return f"{name} is at most {words[bits(left)[-1]]}"
        if lowest(left) >= lost.bit_length():
            return f"{name} is at least {words[lowest(left)]}"
    if 0 < lost.bit_count() < left.bit_count():
        return f"{name} is not {values(model, cell, lost, 'or')}"
    return f"{name} is {values(model, cell, left, 'or')}"
