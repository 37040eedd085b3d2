"""Putting a figure's marks, a proof's citations and a contradiction on a scene."""

from collections.abc import Iterable, Iterator, Sequence

from deduce.core.facts import Fact
from deduce.core.figure import Mark
from deduce.core.trace import Step
from deduce.render.diagram import Diagram
from deduce.render.ink import Ink, gathered
from deduce.render.scene import HUES, Feature, Scene, Tone

_LONGEST_LABEL = 12


def draw_marks(scene: Scene, step: Step, marks: Iterable[Mark]) -> None:
    """A link's ends are marked too, unless a group has them. Beside groups, they are hollow."""
    features = [each for mark in marks for each in _features(scene, mark)]
    grouped = {ink for each in features if each.role == "group" for ink in each.inks}
    ends = (ink for each in features if each.to for ink in (*each.inks, *each.to))
    settled = {subject_of(ink) for ink in inks_for(scene, scene.diagram.facts(step.conclusions))}
    if loose := tuple(ink for ink in dict.fromkeys(ends) if ink not in grouped | settled):
        features.insert(
            0, Feature("end" if any(ink.is_note for ink in grouped) else "group", loose)
        )
    scene.figure += features
    scene.pencilled |= any(ink.is_note for each in features for ink in each.inks)


def draw_for_case(scene: Scene, step: Step, phrase: str) -> None:
    """The marks that share a case's phrase say why it fails."""
    draw_marks(
        scene,
        step,
        (it for it in step.figure if it.role != "case" and phrase and it.phrase == phrase),
    )


def _features(scene: Scene, mark: Mark) -> Iterator[Feature]:
    """A mark as inks. Whatever it names that is not on the board is left out."""
    diagram = scene.diagram
    find = diagram.places.clue if mark.role == "clue" else diagram.places.whole
    places = [ink for name in mark.places for ink in find(name)]
    inks, to = (inks_for(scene, diagram.facts(texts)) for texts in (mark.facts, mark.to))
    if (places or inks) and (to or mark.role not in ("strong", "weak")):
        label = mark.label[:_LONGEST_LABEL]
        yield Feature(mark.role, (*places, *inks), to, mark.hue % HUES, label, mark.phrase)


def inks_for(scene: Scene, facts: Iterable[Fact]) -> tuple[Ink, ...]:
    inks = (scene.diagram.ink(fact, not scene.is_placed(fact)) for fact in facts)
    return tuple(filter(None, inks))


def cite(scene: Scene, constraints: Iterable[str], tone: Tone) -> None:
    """Shade what some constraints cover, and mark the printed clues that they stand for."""
    for name in constraints:
        places = scene.diagram.places.covered(name)
        if name[-1:].isdigit():  # "row 3" is the house; "row 3 clue" is what stands beside it.
            places = [ink for ink in places if ink.kind != "clue"]
        scene.area.update(dict.fromkeys(places))
        for ink in places:
            printed = ink.squares[0] in scene.diagram.boards[ink.sheet].faces
            if ink.kind == "clue" or (ink.kind == "cell" and printed and len(places) == 1):
                scene.marks[ink] = tone


def keep_in_view(scene: Scene, text: str) -> None:
    scene.noted.update(ink for _, _, inks in scene.diagram.places.spans_in(text) for ink in inks)


def culprits_of(diagram: Diagram, text: str, constraints: Sequence[str]) -> list[Ink]:
    """Where a contradiction shows: the places that its text names, or else those of its rule."""
    if named := list(diagram.places.named_in(text)):
        return named
    return [ink for name in constraints[:1] for ink in diagram.places.culprit(name)]


def blame(scene: Scene, inks: Sequence[Ink]) -> None:
    for ink, tone in list(scene.marks.items()):
        if tone == "premise" and ink.kind in ("value", "cell") and ink.pointer() in inks:
            del scene.marks[ink]
    scene.marks.update(dict.fromkeys(gathered(inks), "fault"))


def subject_of(ink: Ink) -> Ink:
    return ink._replace(denied=False) if ink.is_note else ink.pointer()
