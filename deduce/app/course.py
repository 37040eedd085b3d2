"""A genre's lessons, with practice on the live board."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from deduce.app.advice import reel_of
from deduce.app.table import table_of
from deduce.core.bits import bits
from deduce.core.facts import is_positive
from deduce.core.puzzle import Json
from deduce.core.trace import Step
from deduce.genres import catalogue
from deduce.hints.judging import LAST_RESORTS, Judge
from deduce.render.lesson import Exhibit
from deduce.render.moments import Alternatives
from deduce.render.summary import tier_name
from deduce.rules.kit.words import spelled
from deduce.rules.lookup import find_technique
from deduce.teaching import lessons
from deduce.teaching.exhibits import Script, script_of

_BY_WEIGHT = ("wrong", "right", "other", "later", "known", "unclear")


def course(genre: str) -> Json:
    techniques = dict.fromkeys(chain.from_iterable(map(lessons.syllabus, _kinds(genre))))
    listed = [
        {"id": it.id, "name": it.name, "summary": it.summary, "group": tier_name(it.tier)}
        for it in sorted(techniques, key=lambda it: it.tier)
    ]
    return {"lessons": listed}


def _kinds(genre: str) -> list[str]:
    """A style has its genre's lessons. Those are kept in a file, so any other name is refused."""
    known = catalogue.offered(styles=True)
    ids = dict.fromkeys(catalogue.genre_id(name, known) for name in genre.split("+"))
    return [found.id if (found := catalogue.find(id)) else id for id in ids]


@lru_cache(maxsize=4)
def _script(name: str, genre: str) -> Script:
    technique, kinds = find_technique(name), _kinds(genre) if genre else []
    homes = (kind for kind in kinds if not kinds[1:] or technique in lessons.syllabus(kind))
    return script_of(lessons.lesson_on(technique, next(homes, None)))


def lesson(technique: str, genre: str, number: int) -> Json:
    """Exhibit 0 is the example, and the others are for practice."""
    _, introduction, exhibits = _script(technique, genre)
    answer: Json = {"name": find_technique(technique).name, "introduction": introduction}
    if not 0 <= number < len(exhibits):
        return answer
    exhibit = exhibits[number]
    answer |= {"table": table_of(exhibit.trace.puzzle), "isLast": exhibit is exhibits[-1]}
    if not exhibit.judge:
        return answer | {"reel": _reel(exhibit, exhibit.step)}
    board, model = exhibit.board, exhibit.board.model
    known = (fact for var in bits(model.everything) for fact in board.knowledge(var))
    answer["table"]["marks"] = list(map(model.spell, known))
    facts = [fact for move in exhibit.judge.sought for fact in move.deduction.facts]
    return answer | {"task": _task(exhibit.judge), "removes": not any(map(is_positive, facts))}


def _task(judge: Judge) -> str:
    task, count = "Your turn: find it, and mark what it proves.", len(judge.sought)
    if judge.technique in LAST_RESORTS or count < 2:
        return task
    return f"{task} There are {spelled(count)}, and any will do."


def judge(technique: str, genre: str, number: int, picks: Sequence[str]) -> Json:
    """What some new marks come to in a practice position. With none, it gives a move away."""
    exhibit = _script(technique, genre).exhibits[number]
    if not picks or not exhibit.judge:
        return {"status": "shown", "text": "", "reel": _reel(exhibit, exhibit.step)}
    verdicts = map(exhibit.judge.verdict, picks)
    kind, text, step = min(verdicts, key=lambda verdict: _BY_WEIGHT.index(verdict.kind))
    return {"status": kind, "text": text, "reel": step and _reel(exhibit, step)}


def _reel(exhibit: Exhibit, step: Step) -> Json:
    replay = Alternatives(step.trace or exhibit.trace, exhibit.board, [step])
    return reel_of(replay, range(len(replay.moments)))
