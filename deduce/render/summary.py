"""What a trace comes to, in words that every renderer shares."""

from collections import Counter
from collections.abc import Sequence

from deduce.clues.settings import KEY_MARKS
from deduce.core.puzzle import Puzzle, fields
from deduce.core.trace import TIER_NAMES, Idea, Step, Trace
from deduce.genres import persistence
from deduce.puzzles.grids import grids_of, name_of
from deduce.render.diagram import Diagram
from deduce.rules.kit.words import claim, counted, listing, uncapitalised
from deduce.story.outline import hardest, outline_of
from deduce.story.regions import located, region

_JOINERS = "\u200c\u200d"  # part of the spelling of Persian and Indic words, and of emoji
OUTCOMES = {
    "solved": "Solved: there is exactly one solution.",
    "multiple": "This puzzle has more than one solution.",
    "impossible": "This puzzle has no solution.",
    "stuck": "Stuck: the techniques allowed go no further.",
    "timeout": "Out of time before the puzzle was finished.",
}


def inert(text: object) -> str:
    """Text on one line, with nothing in it that a terminal or a text's direction would obey."""
    plain = str(text)
    if plain.isprintable():
        return plain
    return "".join(
        c if c.isprintable() or c in _JOINERS else " " if c.isspace() else ascii(c)[1:-1]
        for c in plain
    )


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
    steps, lines = f"{len(trace.steps)} step{'s' * (len(trace.steps) != 1)}", []
    if trace.tier is None:
        lines.append(("Result", OUTCOMES[trace.status]))
    else:
        lines.append(("Difficulty", f"{tier_name(trace.tier).capitalize()}; {steps}"))
    hardest_first = sorted(trace.steps, key=lambda step: -step.tier)
    hard = [step for step in hardest_first if step.tier > 1]
    if uses := Counter(step.technique for step in hard or hardest_first):
        names = (f"{technique_name(trace, name)} ×{count}" for name, count in uses.items())
        lines.append(("Techniques", ", ".join(names)))
    if number := hardest(trace.steps):
        name = technique_name(trace, trace.steps[number - 1].technique)
        lines.append(("Hardest", f"Step {number}, {name}"))
    if trace.position:
        marks = f"{counted(len(trace.position), 'mark')}, taken on trust"
        lines.append(("Starts from", f"A position with {marks}."))
    lines += [("Note", warning) for warning in trace.warnings]
    if trace.assume_unique:
        lines.append(("Assumption", "The puzzle is taken to have exactly one solution."))
    return lines


def ideas_of(trace: Trace, diagram: Diagram) -> Sequence[Idea]:
    """The outline of a solve. A trace that was saved without one gets it now."""
    if trace.outline or trace.status != "solved":
        return trace.outline
    return outline_of(trace, diagram.start())


def idea_sentence(idea: Idea) -> str:
    """Without its full stop, to be followed by its steps."""
    text = idea.text.removesuffix(".")
    return f"Break-in: {uncapitalised(text)}" if idea.role == "break-in" else text


def numbers_of(steps: Sequence[int]) -> str:
    return f"steps {steps[0]}–{steps[-1]}" if steps[1:] else f"step {steps[0]}"


def key_lines(puzzle: Puzzle, keys: Sequence[str | None]) -> list[tuple[str, str]]:
    """Each answer key, labelled with the lines that it is read from."""
    lines = []
    for grid, key in zip(grids_of(puzzle), keys, strict=False):
        prefix, answer = grid.prefix, KEY_MARKS.write(grid[KEY_MARKS], grid)["answer"]
        parts = [
            f"{noun}{'s' * (len(answer[name]) > 1)} {listing(answer[name], most=len(answer[name]))}"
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
        text = f"These clues cannot all hold: {listing(trace.clash, most=len(trace.clash))}."
    return text if trace.clash_is_minimal else f"{text} This set may not be minimal."


def difference_sentence(trace: Trace, most: int = 12) -> str:
    places = list(trace.undecided[:most])
    if len(trace.undecided) > most:
        places.append(f"{len(trace.undecided) - most} more")
    return f"These two differ at {listing(places, most=most + 1)}." if places else "Here are two."


def supposition(diagram: Diagram, text: str) -> str:
    """The sentence that opens a what-if."""
    return f"Suppose {_said(diagram, text)}."


def upshot(diagram: Diagram, step: Step, most: int = 3) -> str:
    """The sentence that closes a case in which nothing breaks."""
    said = [_said(diagram, text) for text in step.conclusions[:most]]
    if len(step.conclusions) > most:
        said.append("so on")
    return f"So in this case {listing(said or ['nothing breaks'])}."


def part_heading(diagram: Diagram, number: int, moves: Sequence[Step]) -> str:
    """Names a part of a long what-if by where it runs and what it reaches."""
    place = region(diagram.model, moves, "several places")
    goal = "".join(f", until {_said(diagram, text)}" for text in moves[-1].conclusions[:1])
    return f"Part {number}, {located(place)}{goal}:"


def _said(diagram: Diagram, text: str) -> str:
    """A fact in words."""
    return next((claim(diagram.model, fact) for fact in diagram.facts([text])), text)
