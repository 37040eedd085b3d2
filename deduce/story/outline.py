"""The few key ideas of a solve: where it opens, where it first sticks, and what gets it going."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from deduce.core.bits import mask_of
from deduce.core.facts import Fact, is_entry, value_of, var_of
from deduce.core.model import Model
from deduce.core.state import State
from deduce.core.trace import Idea, Step, Trace
from deduce.rules.kit.words import capitalised, conclusion, listing, spelled, values, word_count
from deduce.story.regions import is_sweeping, located, region
from deduce.story.shorthand import anchors, jots, written

LEAST_IDEAS, MOST_IDEAS = 3, 6
_ENDING = re.compile(r"(?:\. So|, so) ((?:(?!, so |\. ).){10,70})\.$")
_PLACE = re.compile(r"r\d+c\d+")
_LONGEST_GIST = 56  # characters
_MOST_NAMED = 3  # cells or digits, in place of a gist that is too long
_SHORTEST_FINISH = 4  # steps
_OPENS = 0.08  # of a solve: a step that is followed by less opens nothing worth naming


def _entries(step: Step) -> int:
    return sum("!=" not in fact and not fact.endswith("=off") for fact in step.conclusions)


def _progress(steps: Sequence[Step]) -> list[float]:
    """The share of all the entries that is made before each step, and at the end."""
    made = list(accumulate(map(_entries, steps), initial=0))
    return [count / max(1, made[-1]) for count in made]


def hardest(steps: Sequence[Step]) -> int | None:
    """The number, from 1, of the step that asks the most of a solver; None if all are basic."""
    ranks = [(step.tier, step.size, word_count(step.text)) for step in steps]
    if not ranks or max(ranks)[0] == 1:
        return None
    at = ranks.index(max(ranks))
    if steps[at].tier == 2:  # A pattern is hardest when it is first met.
        at = [step.technique for step in steps].index(steps[at].technique)
    return at + 1


def break_in(steps: Sequence[Step]) -> int | None:
    """The step that gets past the first real bottleneck. None, if that comes only after half-way.

    A pattern is no real bottleneck where a wider argument is needed before half-way too.
    """
    done = _progress(steps)
    early = [at for at in range((len(steps) + 1) // 2) if done[at] < 0.5]
    for tier in (3, 2):
        if stalls := [at for at in early if steps[at].tier >= tier]:
            # Several hard steps may go by before anything moves. The hardest of them does it.
            stuck = [at for at in stalls if done[at] - done[stalls[0]] < _OPENS / 4]
            return 1 + max(stuck, key=lambda at: (steps[at].tier, at))
    return None


def turning_points(steps: Sequence[Step]) -> list[int]:
    """The numbers of the steps that bring an idea or open much, the most telling first."""
    done, firsts = _progress(steps), {step.technique: step for step in reversed(steps)}
    named = break_in(steps), hardest(steps)

    def weight(at: int) -> tuple[bool, int, bool, float]:
        step = steps[at]
        opened = done[_next_stall(steps, at)] - done[at]
        return at + 1 in named, min(step.tier, 4), firsts[step.technique] is step, opened

    hard = {at + 1: weight(at) for at, step in enumerate(steps) if step.tier > 1}
    turning = [
        number
        for number, (is_named, tier, is_new, opened) in hard.items()
        if is_named or tier > 2 or is_new or opened >= 3 * _OPENS
    ]
    return sorted(turning, key=hard.__getitem__, reverse=True)


def routine_finish(steps: Sequence[Step]) -> int:
    """The number of the step from which a solve needs no telling: all basic, and near the end."""
    told = [at for at, step in enumerate(steps) if step.tier > 1]
    start = max([2 * len(steps) // 3, *(at + 1 for at in told)])
    return 1 + (start if len(steps) - start >= _SHORTEST_FINISH else len(steps))


def _next_stall(steps: Sequence[Step], at: int) -> int:
    """Where a step as hard as this one is next needed."""
    later = range(at + 1, len(steps))
    return next((each for each in later if steps[each].tier >= steps[at].tier), len(steps))


def outline_of(trace: Trace, start: State) -> list[Idea]:
    """`start` is the position before the first step."""
    steps, model = trace.steps, start.model
    hard = [number for number, step in enumerate(steps, 1) if step.tier > 1]
    if not hard:
        return list(_phases(trace, model, 1, len(steps), LEAST_IDEAS))
    opening, finish = range(1, hard[0]), range(hard[-1] + 1, len(steps) + 1)
    room = MOST_IDEAS - bool(opening) - bool(finish)
    keys = sorted(turning_points(steps)[:room])
    spare = max(0, LEAST_IDEAS - len(keys) - bool(opening) - bool(finish))
    repeats = [number for number in reversed(hard) if number not in keys][:spare]
    keys, spare = sorted(keys + repeats), spare - len(repeats)
    return [
        *_phases(trace, model, 1, len(opening), 1 + spare * (not finish)),
        *_key_ideas(trace, start.copy(), keys),
        *_phases(trace, model, finish.start, len(steps), 1 + spare),
    ]


def in_a_sentence(trace: Trace, technique: str) -> str:
    """A technique's name: `hidden single`, but `X-wing` and `Sue de Coq`."""
    name = trace.names.get(technique) or technique.replace("-", " ")
    return name.lower() if name[1:2].islower() and name[1:].islower() else name


def _phases(trace: Trace, model: Model, first: int, last: int, count: int) -> Iterator[Idea]:
    """A run of basic steps, in so many parts."""
    steps, length = trace.steps, last - first + 1
    cuts = sorted({first + length * part // count for part in range(count + 1)})
    for start, stop in pairwise(cuts):
        run = steps[start - 1 : stop - 1]
        if start == 1:
            share = round(100 * _progress(steps)[stop - 1]) if count == 1 else 0
            place = f"{located(region(model, run[:1], whole=''))},"
            place = "all over the grid," if is_sweeping(run[0]) else place
            text = f"It opens {place} by {in_a_sentence(trace, run[0].technique)}"
            text += f", and basic steps do {share}% of the work" * (share >= 10)
        elif stop > len(steps):
            text = "The rest is routine"
        else:
            ((usual, _),) = Counter(step.technique for step in run).most_common(1)
            text = f"Basic steps go on {located(region(model, run))}"
            text += f", mostly by {in_a_sentence(trace, usual)}"
        yield Idea("opening" if start == 1 else "routine", f"{text}.", tuple(range(start, stop)))


def _key_ideas(trace: Trace, state: State, numbers: Sequence[int]) -> Iterator[Idea]:
    steps, model = trace.steps, state.model
    done, first = _progress(steps), break_in(steps)
    told = set[str]()
    for number, step in enumerate(steps[: numbers[-1]], 1):
        facts = [model.facts[text] for text in step.conclusions if text in model.facts]
        if number in numbers:
            gist = _gist(state, step, facts)
            text = f"By {in_a_sentence(trace, step.technique)}"
            if where := anchors(step, gist):
                word = "in" if where[0][-1].isdigit() else "in the"
                place = f"{'at' if _PLACE.search(where[0]) else word} {listing(where)}"
                # A cell here would read as the first of those that follow.
                text += f" ({place})" if _PLACE.search(where[-1]) else f" {place}"
            text += f", {gist}"
            if text in told:
                text = f"{capitalised(in_a_sentence(trace, step.technique))} is needed again"
            told.add(text)
            stop = _next_stall(steps, number - 1)
            if done[stop] - done[number] >= _OPENS:
                rest = "the rest" if stop == len(steps) else region(model, steps[number:stop])
                text += f", which opens {rest}"
            yield Idea("break-in" if number == first else "idea", f"{text}.", (number,))
        for fact in facts:
            state.apply(fact)


def _gist(state: State, step: Step, facts: Sequence[Fact]) -> str:
    """What a step finds, as a short clause."""
    model = state.model
    entries = [fact for fact in facts if is_entry(model.variables, fact)]
    lines = [fact for fact in entries if model.variables[var_of(fact)].role == "edge"]
    if lines:
        gist = f"the line runs {written(jots(state, lines, step.text))}"
        if model.sheets[model.variables[var_of(lines[0])].sheet].on_vertices:
            gist = next(conclusion(model, lines))
    else:
        gist = next(conclusion(model, entries or facts)) if facts else ""
    if 0 < len(gist) <= _LONGEST_GIST:
        return gist
    if (role := model.variables[var_of(facts[0])].role if facts else "") in ("start", "end"):
        return f"the {role} is narrowed down"
    if (ending := _ENDING.search(step.text)) and _PLACE.search(ending[1]):
        return ending[1]
    if not entries and (lost := _losses(model, facts)):
        return lost
    change = "is settled" if entries else "is narrowed down"
    return f"part of {region(model, [step], 'the grid')} {change}"


def _losses(model: Model, facts: Sequence[Fact]) -> str:
    """`eight cells lose 9`, where the cells are too many to name. Nothing, if not of digits."""
    cells = dict.fromkeys(map(var_of, facts))
    if not cells or any(model.variables[cell].role != "number" for cell in cells):
        return ""
    digits = mask_of(map(value_of, facts))
    if len(cells) <= _MOST_NAMED:
        verb = "are" if len(cells) > 1 else "is"
        return f"{listing(map(model.name, cells))} {verb} narrowed down"
    if digits.bit_count() > _MOST_NAMED:
        return ""
    return f"{spelled(len(cells))} cells lose {values(model, var_of(facts[0]), digits, 'or')}"
