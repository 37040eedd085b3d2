"""A solver's questions, answered with words and with drawings for their own board."""

from collections.abc import Iterable, Sequence
from importlib import import_module

import deduce
from deduce.core.errors import OutOfTimeError
from deduce.core.facts import is_entry, negation, var_of
from deduce.core.puzzle import Json, Puzzle, fields
from deduce.core.trace import FORMAT, Trace
from deduce.engine.budget import Budget
from deduce.formats.traces import read_trace
from deduce.positions import Position, name_techniques
from deduce.puzzles.modelling import set_up
from deduce.rating.reasons import reasons
from deduce.render import summary
from deduce.render.diagram import Diagram
from deduce.render.film import Film
from deduce.render.html import idea_link, item_of, timeline_of
from deduce.render.ink import Ink, gathered
from deduce.render.moments import Replay
from deduce.render.scene import Scene, Tone
from deduce.render.svg import Artist, Sprite
from deduce.rules.kit.words import counted, listing

_WARMING_SECONDS = 2
_NO_SOLUTION = {"status": "impossible", "text": "This puzzle has no solution, whatever you mark."}


def check(puzzle: Puzzle) -> Json:
    """Wrong pencil marks are pointed at by their cell, so as not to give its number away."""
    position = Position(puzzle)
    if (wrong := position.wrong(Budget())) is None:
        return _NO_SOLUTION
    if not wrong:
        return {"status": "right", "text": "Nothing is wrong so far."}
    diagram = Diagram(puzzle)
    marks = position.written(wrong)
    inks = [ink for fact in diagram.facts(marks) if (ink := diagram.ink(fact))]
    places = list(dict.fromkeys(ink.pointer() for ink in inks))
    text = f"Something is wrong in {counted(len(places), 'place')}."
    if any(ink.kind == "candidate" for ink in inks):
        text += " Candidates count: a cell's must include its answer."
    names = dict.fromkeys(position.model.name(var_of(fact)) for fact in wrong)
    return {
        "status": "mistake",
        "text": text,
        "mistakes": marks,
        "where": listing(names),
        "overlay": overlay(diagram, places, "fault"),
    }


def hint(puzzle: Puzzle, level: int, why: str | None = None) -> Json:
    """Asked why something false is so, it says why not."""
    found = deduce.hint(puzzle, level=level, why=why)
    if why and found.mistakes == [why] and why not in fields(puzzle).get("position", ()):
        asked = Position(puzzle, [why])
        found = deduce.hint(puzzle, level=level, why=asked.model.spell(negation(asked.asked[0])))
    if found.status == "impossible":
        return _NO_SOLUTION
    if found.status == "mistake" and (level < 3 or why):
        return check(puzzle)
    answer = found.to_json()
    del answer["steps"], answer["look"]
    if found.steps and (trace := found.steps[0].trace):
        is_plain = len(found.steps) == 1 and found.status == "hint" and not why
        return answer | steps_of(trace) | ({"text": ""} if is_plain else {})
    diagram = Diagram(puzzle)
    inks = [ink for name in found.look for ink in diagram.places.covered(name)]
    return answer | {"overlay": overlay(diagram, gathered(inks) if level == 1 else inks, "look")}


def warm(puzzle: Puzzle) -> Json:
    """Load what hints need while the solver is still reading the board."""
    try:
        Position(puzzle).remember_solution(Budget(_WARMING_SECONDS))
    except OutOfTimeError:
        return {}
    if deduce.hint(puzzle, max_tier=3, timeout=_WARMING_SECONDS).steps:
        hint(puzzle, 3)
    if any(it.role in ("edge", "colour") for it in set_up(puzzle).model.variables):
        import_module("networkx")
    return {}


def overlay(diagram: Diagram, inks: Iterable[Ink], tone: Tone) -> list[Sprite]:
    scene = Scene(diagram, diagram.printed().snapshot())
    scene.marks = dict.fromkeys(inks, tone)
    return list(Artist(diagram).overlay(scene))


def moves(puzzle: Puzzle, tier: int) -> Json:
    """Each move comes with what `move` needs to draw it."""
    found = deduce.moves(puzzle, max_tier=tier)
    if found.status in ("mistake", "impossible"):
        return check(puzzle)
    traces = [step.trace for step in found.moves if step.trace]
    listed = [
        {"name": summary.technique_name(trace, step.technique), "step": step.to_json()}
        for step, trace in zip(found.moves, traces, strict=True)
    ]
    position = list(traces[0].position) if traces else []
    return {"status": found.status, "text": found.text, "moves": listed, "position": position}


def move(puzzle: Puzzle, position: Sequence[str], step: Json) -> Json:
    data = {"format": FORMAT, "puzzle": fields(puzzle), "status": "stuck", "position": position}
    trace = read_trace(data | {"steps": [step]})
    name_techniques(trace)
    return {"status": "hint", "text": "", **steps_of(trace)}


def walkthrough(puzzle: Puzzle) -> Json:
    """From its position, if it has one."""
    is_begun = bool(fields(puzzle).get("position"))
    if is_begun and (checked := check(puzzle))["status"] == "mistake":
        return checked
    trace = deduce.solve(puzzle, from_position=is_begun)
    replay = Replay(trace)
    ideas = summary.ideas_of(trace, replay.diagram)
    reel = reel_of(replay, range(len(replay.moments))) | {
        "outline": "".join(idea_link(idea, "") for idea in ideas),
        "timeline": "".join(timeline_of(replay.moments, "")),
    }
    return {"status": "walkthrough", "text": "", "reel": reel}


def rating(puzzle: Puzzle) -> Json:
    rated = deduce.rate(puzzle)
    return {"lines": list(reasons(rated)), "profile": rated.profile}


def steps_of(trace: Trace) -> Json:
    """A few steps to be shown, and the marks that a solver would make after them."""
    replay = Replay(trace)
    diagram, variables = replay.diagram, replay.diagram.model.variables
    facts = diagram.facts(text for step in trace.steps for text in step.conclusions)
    if any(is_entry(variables, fact) for fact in facts):  # The rest would only clutter the board.
        inks = ((fact, diagram.ink(fact)) for fact in facts)
        facts = [fact for fact, ink in inks if ink and (not ink.denied or ink.kind == "candidate")]
    names = [moment.name for moment in replay.moments]
    shown = range(1, names.index("end"))
    return {"reel": reel_of(replay, shown), "apply": list(map(diagram.model.spell, facts))}


def reel_of(replay: Replay, shown: Sequence[int]) -> Json:
    """A film of which only a run of frames can be reached."""
    film = Film(replay, Artist(replay.diagram)).to_json()
    for frame in film["frames"]:
        routes = frame["moves"].items()
        frame["moves"] = {name: to for name, to in routes if shown[0] <= to <= shown[-1]}
    return {
        "film": film,
        "first": shown[0],
        "items": "".join(item_of(replay.trace, moment, "") for moment in replay.moments),
        "techniques": [moment.step and moment.step.technique for moment in replay.moments],
    }
