"""A genre's lessons, with practice on the live board."""

from collections.abc import Sequence

import deduce
from deduce.app.advice import check, steps_of
from deduce.app.table import table_of
from deduce.core.errors import InputError
from deduce.core.puzzle import Json, Puzzle, fields
from deduce.genres import catalogue
from deduce.puzzles.parsing import parse
from deduce.render.summary import tier_name
from deduce.rules.lookup import find_technique
from deduce.teaching.lessons import course_for, lesson_on


def course(genre: str) -> Json:
    found = catalogue.find(genre)
    lessons = [
        {"id": it.id, "name": it.name, "summary": it.summary, "group": tier_name(it.tier)}
        for it in course_for(found.id if found else genre)
    ]
    return {"lessons": lessons}


def lesson(technique: str, genre: str) -> Json:
    taught = lesson_on(find_technique(technique), genre)
    answer: Json = {"name": taught.technique.name, "introduction": taught.introduction}
    if example := taught.example:
        shown = steps_of(excerpt := example.excerpt(), len(excerpt.steps))
        answer["example"] = {"table": table_of(example.position.puzzle), **shown}
    return answer | {"practice": [table_of(it.position.puzzle) for it in taught.practice]}


def _marked(puzzle: Puzzle, marks: Sequence[str]) -> Puzzle:
    return parse(fields(puzzle) | {"position": list(marks)})


def judge(puzzle: Puzzle, technique: str, picks: Sequence[str]) -> Json:
    """What some new marks come to in a practice position. With none, it gives a move away."""
    wanted = find_technique(technique)
    offered = deduce.moves(puzzle, technique=technique, assume_unique=wanted.unique).moves
    for step in offered:
        if step.trace and (not picks or set(picks) & set(step.conclusions)):
            return {"status": "right", "text": "Yes." * bool(picks), **steps_of(step.trace)}
    if not picks:
        raise InputError("this position has no such move")
    if check(_marked(puzzle, [*fields(puzzle)["position"], *picks]))["status"] == "mistake":
        return {"status": "wrong", "text": "No: that is not so in the solution."}
    return {"status": "other", "text": f"That is true, but {wanted.name} does not show it."}
