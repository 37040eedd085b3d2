"""What a trace comes to, in words that every renderer shares."""

from collections import Counter
from collections.abc import Sequence

from deduce.clues.settings import KEY_MARKS
from deduce.core.facts import is_positive, value_of, var_of
from deduce.core.puzzle import Puzzle, fields
from deduce.core.trace import TIER_NAMES, Step, Trace
from deduce.genres import persistence
from deduce.puzzles.grids import grids_of, name_of
from deduce.render.diagram import Diagram

_HEADINGS = {"N": "up", "E": "right", "S": "down", "W": "left"}
_JOINERS = "\u200c\u200d"  # part of the spelling of Persian and Indic words, and of emoji
OUTCOMES = {
    "solved": "Solved: there is exactly one solution.",
    "multiple": "This puzzle has more than one solution.",
    "impossible": "This puzzle has no solution.",
    "stuck": "Stuck: the techniques allowed go no further.",
    "timeout": "Out of time before the puzzle was finished.",
}


def break_in(trace: Trace) -> list[int]:
    """The numbers, from 1, of the one or two steps that crack a puzzle; none if all are basic.

    They are the steps of the hardest tier after which easier steps find the most.
    """
    hardest = max((step.tier for step in trace.steps), default=1)
    opened: Counter[int] = Counter()
    latest = 0
    for number, step in enumerate(trace.steps, 1):
        if step.tier == hardest > 1:
            latest = number
        if latest:
            opened[latest] += 1
    best = opened.most_common(2)
    return sorted(number for number, count in best if 3 * count >= best[0][1])


def inert(text: object) -> str:
    """Text on one line, with nothing in it that a terminal or a text's direction would obey."""
    plain = str(text)
    if plain.isprintable():
        return plain
    return "".join(
        c if c.isprintable() or c in _JOINERS else " " if c.isspace() else ascii(c)[1:-1]
        for c in plain
    )


def listed(items: Sequence[object]) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def title_of(puzzle: Puzzle) -> str:
    name, own = name_of(puzzle), puzzle.title or puzzle.id
    return name if own in (None, "") else f"{name} – {own}"


def credit_of(puzzle: Puzzle) -> str:
    author, source = (fields(puzzle).get(name) for name in ("author", "source"))
    return "; ".join(filter(None, [author and f"By {author}", source]))


def rules_of(puzzle: Puzzle) -> list[str]:
    """The rules, with a paragraph for each grid of a pair."""
    genres = [(grid.prefix, grid.genre) for grid in grids_of(puzzle)]
    if len(genres) == 1:
        return [genres[0][1].rules]
    return [persistence.RULES, *(f"{side} {each.name}. {each.rules}" for side, each in genres)]


def technique_name(trace: Trace, technique: str) -> str:
    name = trace.names.get(technique) or technique.replace("-", " ")
    return name[:1].upper() + name[1:]


def tier_name(tier: int) -> str:
    return f"tier {tier}, {TIER_NAMES[tier]}" if tier in TIER_NAMES else f"tier {tier}"


def step_heading(trace: Trace, step: Step) -> str:
    return f"{technique_name(trace, step.technique)} ({tier_name(step.tier)})"


def overview(trace: Trace) -> list[tuple[str, str]]:
    """Labelled lines on how a solve went."""
    steps, lines = counted(len(trace.steps), "step"), []
    if trace.tier is None:
        lines.append(("Result", OUTCOMES[trace.status]))
    else:
        lines.append(("Difficulty", f"{tier_name(trace.tier).capitalize()}; {steps}"))
    hardest_first = sorted(trace.steps, key=lambda step: -step.tier)
    if uses := Counter(step.technique for step in hardest_first):
        names = (f"{technique_name(trace, name)} ×{count}" for name, count in uses.items())
        lines.append(("Techniques", ", ".join(names)))
    if trace.status == "solved":
        cracks = [
            f"step {number} ({technique_name(trace, trace.steps[number - 1].technique)})"
            for number in break_in(trace)
        ]
        text = listed(cracks) if cracks else "none needed: every step is basic"
        lines.append(("Break-in", text[0].upper() + text[1:]))
    if trace.assume_unique:
        lines.append(("Assumption", "The puzzle is taken to have exactly one solution."))
    return lines


def key_lines(puzzle: Puzzle, keys: Sequence[str | None]) -> list[tuple[str, str]]:
    """Each answer key, labelled with the lines that it is read from."""
    lines = []
    for grid, key in zip(grids_of(puzzle), keys, strict=False):
        prefix, answer = grid.prefix, KEY_MARKS.write(grid[KEY_MARKS], grid)["answer"]
        parts = [
            f"{noun}{'s' * (len(answer[name]) > 1)} {listed(answer[name])}"
            for name, noun in (("rows", "row"), ("cols", "column"))
            if answer.get(name)
        ]
        where = f" ({'; '.join(parts)})" if parts else ""
        if key is not None:
            lines.append((f"Key {prefix[:1]}".strip() + where, key))
    return lines


def clash_sentence(trace: Trace) -> str:
    if not trace.clash:
        return "The board itself allows no solution, whatever its clues."
    if len(trace.clash) == 1:
        text = f"The clue at {trace.clash[0]} cannot be met."
    else:
        text = f"These clues cannot all hold: {listed(trace.clash)}."
    return text if trace.clash_is_minimal else f"{text} This set may not be minimal."


def difference_sentence(trace: Trace, most: int = 12) -> str:
    places = list(trace.undecided[:most])
    if len(trace.undecided) > most:
        places.append(f"{len(trace.undecided) - most} more")
    return f"These two differ at {listed(places)}." if places else "Here are two."


def supposition(diagram: Diagram, text: str) -> str:
    """The sentence that opens a what-if."""
    return f"Suppose {_said(diagram, text)}."


def upshot(diagram: Diagram, step: Step, most: int = 3) -> str:
    """The sentence that closes a case in which nothing breaks."""
    said = [_said(diagram, text) for text in step.conclusions[:most]]
    if len(step.conclusions) > most:
        said.append("so on")
    return f"So in this case {listed(said or ['nothing breaks'])}."


def _said(diagram: Diagram, text: str) -> str:
    """A fact in words."""
    facts = diagram.facts([text])
    if not facts:
        return text
    name, role, labels, words, _, _ = diagram.model.variables[var_of(facts[0])]
    value, no = value_of(facts[0]), "" if is_positive(facts[0]) else " not"
    if role == "edge" and text.endswith(("=on", "=off")):
        return f"the line {'uses' if text.endswith('on') else 'does not use'} {name}"
    if role == "edge":
        runs = "does not run" if no else "runs"
        return f"the line {runs} {_HEADINGS[labels[value]]} along {name}"
    if role in ("start", "end"):
        return f"the path {f'does not {role}' if '!=' in text else f'{role}s'} at {name}"
    return f"{name} is{no} {words[value]}"
