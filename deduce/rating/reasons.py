"""A rating in words."""

from collections.abc import Iterator

from deduce.core.results import Rating
from deduce.rules.kit.words import counted
from deduce.rules.lookup import find_technique

UNRATED = {
    "multiple": "it has more than one solution",
    "impossible": "it has no solution",
    "stuck": "the techniques allowed do not finish it",
    "timeout": "the time ran out",
}


def reasons(rating: Rating) -> Iterator[tuple[str, str]]:
    """Labelled lines. One with no label goes on from the line before."""
    if rating.tier is None:
        yield "Status", f"{rating.status}: {UNRATED[rating.status]}, so it gets no rating."
        return
    yield "Grade", str(rating.grade).capitalize()
    yield "Tier", f"{rating.tier}, {rating.tier_name}"
    yield "Score", f"{rating.score:.2f}"
    if rating.hardest is None:
        return
    yield "Hardest", f"{_name(rating.hardest)}. {rating.hardest_step}"
    for index, (progress, technique, moves) in enumerate(rating.bottlenecks):
        offer = f"{counted(moves, 'move')} on offer ({_name(technique)})"
        yield "" if index else "Bottlenecks", f"{progress:.0%} of the way: {offer}"
    yield "Techniques", ", ".join(f"{_name(id)} ×{n}" for id, n in rating.techniques.items())


def _name(technique: str) -> str:
    return find_technique(technique).name
