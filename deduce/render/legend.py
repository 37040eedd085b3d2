"""What each mark on show means. A renderer draws an entry's samples as it draws the board."""

from collections.abc import Collection, Iterable, Iterator

from deduce.render.diagram import Diagram
from deduce.render.ink import EDGE_KINDS, Ink
from deduce.render.scene import HUED, Feature, Scene

Legend = dict[str, list[Feature]]  # samples, by their meaning

_LONGEST_PHRASE = 36
_MEANINGS = {
    "clue": "in question",
    "group": "the pattern",
    "area": "the area",
    "route": "the route",
    "strong": "at least one",
    "weak": "not both",
    "end": "end of a link",
    "door": "way through",
    "wall": "no way through",
    "note": "a note",
    "premise": "used",
    "support": "also used",
    "cited": "where the rule applies",
    "ghost": "pencilled in",
    "assumed": "supposed",
    "earlier": "followed earlier",
    "follows": "would follow",
    "cause": "leads to",
    "move": "order of moves",
    "fault": "breaks here",
    "look": "look here",
    "conclusion": "new",
    "removal": "ruled out",
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_CELL, _EDGE = ((0, 0),), ((0, 0), (0, 1))


def legend(scene: Scene, shown: Iterable[Ink]) -> Legend:
    """For a scene and its panels. `shown` is what a renderer draws of the position."""
    features = [
        feature
        for each in (scene, *(panel.scene for panel in scene.panels))
        for feature in each.features()
    ]
    entries: dict[str, dict[Feature, None]] = {}
    for role in sorted({feature.role for feature in features}, key=list(_MEANINGS).index):
        alike = [feature for feature in features if feature.role == role]
        for hue, words in _named(role, alike, [panel.phrase for panel in scene.panels]):
            of_hue = (each for each in alike if hue in (None, each.hue))
            samples = (sample for each in of_hue for sample in _samples(each))
            entries.setdefault("differs" if scene.finished else words, {}).update(
                _one_of_each(samples)
            )
    marked = (ink for feature in features for ink in (*feature.inks, *feature.to))
    kinds = {(ink.kind, ink.label, ink.denied): ink for ink in (*shown, *marked)}
    for ink in sorted(kinds.values(), key=lambda it: (it.kind, it.denied, it.label)):
        for words, sample in _meanings(scene.diagram, ink):
            entries.setdefault(words, {Feature("plain", (_moved(sample),)): None})
    boards = (board for board in scene.diagram.boards if "same letter" not in board.note)
    if any(patch.label for board in boards for patch in board.patches("tint")):
        entries["Regions with the same small letter are twins."] = {}
    return {words: list(samples) for words, samples in entries.items()}


def _one_of_each(samples: Iterable[Feature]) -> dict[Feature, None]:
    """Samples that differ only in what they say are alike enough."""
    alike = {(it.inks[0].kind, it.inks[0].denied): it for it in reversed([*samples])}
    return dict.fromkeys(reversed(alike.values()))


def _named(
    role: str, features: list[Feature], taken: Collection[str]
) -> Iterator[tuple[int | None, str]]:
    """Each hue of a role with its meaning: the text's own words for it, if they are few."""
    if role not in HUED:
        yield None, _MEANINGS[role]
        return
    phrases = {}
    for hue in sorted({feature.hue for feature in features}):
        own = (it.phrase for it in features if it.hue == hue and it.phrase not in ("", *taken))
        # A mark of a what-if's ending carries its supposition, which does not say what it shows.
        own = (it for it in own if not it.startswith("Suppose "))
        phrase = ", ".join(dict.fromkeys(own))
        phrases[hue] = phrase * (len(phrase) <= _LONGEST_PHRASE)
    unnamed = [hue for hue, phrase in phrases.items() if not phrase and role != "note"]
    if unnamed[1:]:
        phrases |= {
            hue: f"{ordinal} {role}" for hue, ordinal in zip(unnamed, _ORDINALS, strict=False)
        }
    yield from ((hue, phrase or _MEANINGS[role]) for hue, phrase in phrases.items())


def _samples(feature: Feature) -> Iterator[Feature]:
    """A feature in the board's first cell, once for each way in which it is drawn."""
    role, inks, _, hue, label, _ = feature
    bare = Feature(role, (), hue=hue if role in HUED else 0)
    cell, edge = Ink("cell", 0, _CELL), Ink("edge", 0, _EDGE)
    if role in ("strong", "weak", "cause"):
        yield bare._replace(inks=(cell,), to=(cell._replace(squares=_EDGE[1:]),))
    elif role == "route":
        yield bare._replace(inks=(cell, cell._replace(squares=_EDGE[1:])))
    elif role in ("move", "note"):
        yield bare._replace(inks=(cell,), label="1" if role == "move" else label[:2])
    else:
        for ink in inks:
            if ink.kind == "candidate" and ink.denied == (role == "removal"):
                yield bare._replace(inks=(Ink("candidate", ink.sheet, _CELL, "", ink.denied),))
            elif ink.kind in ("line", "gap") and role not in ("door", "wall", "clue"):
                yield bare._replace(inks=(edge._replace(kind=ink.kind),))
            elif ink.kind in ("candidate", "option") or ink.denied:
                label = "" if ink.kind == "candidate" else "E" if ink.kind == "way" else ink.label
                yield bare._replace(inks=(_moved(ink)._replace(label=label),))
            else:
                yield bare._replace(inks=(edge if ink.kind in EDGE_KINDS else cell,))


def _moved(ink: Ink) -> Ink:
    if ink.kind in EDGE_KINDS:
        return Ink(ink.kind, 0, _EDGE, ink.label and "E", ink.denied)
    return ink._replace(squares=_CELL)


def _meanings(diagram: Diagram, ink: Ink) -> Iterator[tuple[str, Ink]]:
    """What an ink says, unless that is plain to anyone who knows the rules."""
    match ink.kind:
        case "gap":
            yield "no line", ink
        case "line" if ink.label:
            yield "direction", ink
        case "way":
            yield "not this way" if ink.denied else "one way only", ink
        case "tip":
            yield "not " * ink.denied + f"the {ink.label}", ink
        case "option":
            yield f"may be the {ink.label}", ink
        case "type":
            yield diagram.word(ink).removeprefix("a "), ink._replace(denied=False)
            if ink.denied:
                yield "not that shape", ink
        case "candidate" if not ink.label.isdigit() and not ink.denied:
            yield f"may be {diagram.word(ink)}", ink
        case "value" if diagram.symbol(ink).shape not in ("text", "white", "black"):
            yield diagram.word(ink), ink
