"""The scene of a step: its figure drawn boldly, its proof faintly, and each case on its own."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from deduce.core.bits import bits
from deduce.core.facts import Fact, differs, is_positive, var_of
from deduce.core.figure import Mark
from deduce.core.state import State
from deduce.core.trace import CHAIN_SIZE, MOST_CASES, Branch, Contradiction, Step
from deduce.render.diagram import Diagram
from deduce.render.ink import Ink, gathered
from deduce.render.scene import HUES, Feature, Panel, Scene, Tone, window_on
from deduce.story.regions import parts_of

_LONGEST_LABEL = 12
_MOST_PANELS = 2 * MOST_CASES


def step_scene(diagram: Diagram, state: State, step: Step) -> Scene:
    """A step, on the position before it."""
    scene = _groundwork(diagram, state, step)
    linked = any(each.role in ("strong", "weak") for each in scene.figure)
    told = [branch for branch in step.branches if branch.steps or branch.contradiction]
    ghosts = [mark for mark in step.figure if mark.role == "case"]
    if linked and len(told) == 1:
        scene.figure += _numbers(diagram, told[0].steps)
    if told and not linked and (step.size or not ghosts):
        if len(told) == 1:
            return _single_what_if(scene, state, step, told[0])
        _add_panels(scene, [_branch_case(scene, state, step, branch) for branch in told])
        assumed = diagram.facts(branch.assume for branch in step.branches)
        # Cases fit on one board only as candidates; as lines or colours they would collide.
        scene.mark(filter(diagram.is_number, filter(is_positive, assumed)), "ghost", True)
    else:
        _add_panels(scene, [_ghost_case(scene, step, mark) for mark in ghosts])
    _conclude(scene, state, step)
    return scene


def branch_scene(diagram: Diagram, state: State, step: Step, branch: Branch) -> Scene:
    """The whole of one what-if: its assumption, its numbered moves, and how they end."""
    scene = Scene(diagram, state.snapshot())
    _follow(scene, state, step, branch)
    if branch.contradiction is None:
        scene.mark(_unclaimed(scene, diagram.facts(step.conclusions)), "conclusion")
    return scene


def part_scenes(diagram: Diagram, state: State, step: Step, branch: Branch) -> Iterator[Scene]:
    """A what-if a few moves at a time, each part on the position that those before it leave."""
    inside, entered = state.copy(), diagram.facts([branch.assume])
    for part in parts_of(branch.steps):
        scene = Scene(diagram, inside.snapshot())
        scene.mark(filter(partial(_is_entry, diagram), entered * bool(part.start)), "earlier")
        _follow(scene, inside, step, branch, part)
        yield scene
        moves = branch.steps[part.start : part.stop]
        entered += [fact for move in moves for fact in diagram.facts(move.conclusions)]
        for fact in entered:
            inside.apply(fact)


def _is_entry(diagram: Diagram, fact: Fact) -> bool:
    ink = diagram.ink(fact)
    return ink is not None and not ink.denied and ink.kind != "cell"


def run_scene(diagram: Diagram, state: State, steps: Iterable[Step]) -> Scene:
    """What some steps add to the position before the first of them."""
    scene = Scene(diagram, state.snapshot())
    facts = [fact for step in steps for fact in diagram.facts(step.conclusions)]
    inks = {fact: ink for fact in facts if (ink := diagram.ink(fact))}
    filled = {ink.pointer() for ink in inks.values() if not ink.denied}
    scene.mark(
        (fact for fact, ink in inks.items() if not (ink.denied and ink.pointer() in filled)),
        "conclusion",
    )
    return scene


def contradiction_scene(diagram: Diagram, state: State, end: Contradiction) -> Scene:
    scene = Scene(diagram, state.snapshot())
    scene.mark(diagram.facts(end.premises), "premise")
    _cite(scene, end.constraints, "premise")
    _blame(scene, _culprits(diagram, end.text, end.constraints))
    _keep_in_view(scene, end.text)
    return scene


def _groundwork(diagram: Diagram, state: State, step: Step) -> Scene:
    """The figure without its cases, over the proof."""
    scene = Scene(diagram, state.snapshot())
    of_cases = {mark.phrase for mark in step.figure if mark.role == "case"} - {""}
    marks = (it for it in step.figure if it.role != "case" and it.phrase not in of_cases)
    _draw(scene, step, marks)
    if not step.figure and not step.branches:
        scene.figure = _focus(scene, state, step)
    premises = diagram.facts(step.premises)
    if step.figure or step.branches or (scene.figure and step.tier > 1):
        scene.mark(premises, "support" if step.figure or step.branches else "premise")
        # The digits around a pattern speak for themselves, and there are many of them.
        for ink in filter(None, map(diagram.ink, filter(diagram.is_number, premises))):
            if scene.marks.pop(ink, None):
                scene.noted.add(ink.pointer())
        outlined = any(ink.kind == "house" for each in scene.figure for ink in each.inks)
        named = [name for name in step.constraints if name.lower() in step.text.lower()]
        _cite(scene, named * (not outlined and not step.branches), "support")
    else:
        scene.mark(premises, "premise")
        _cite(scene, step.constraints, "premise")
    scene.pencilled |= step.tier > 1 and any(
        map(diagram.is_number, diagram.facts(step.conclusions))
    )
    _keep_in_view(scene, step.text)
    return scene


def _draw(scene: Scene, step: Step, marks: Iterable[Mark]) -> None:
    """A link's ends are marked too, unless a group has them. Beside groups, they are hollow."""
    features = [each for mark in marks for each in _features(scene, mark)]
    grouped = {ink for each in features if each.role == "group" for ink in each.inks}
    ends = (ink for each in features if each.to for ink in (*each.inks, *each.to))
    settled = {_subject(ink) for ink in _written(scene, scene.diagram.facts(step.conclusions))}
    if loose := tuple(ink for ink in dict.fromkeys(ends) if ink not in grouped | settled):
        features.insert(
            0, Feature("end" if any(ink.is_note for ink in grouped) else "group", loose)
        )
    scene.figure += features
    scene.pencilled |= any(ink.is_note for each in features for ink in each.inks)


def _draw_for_case(scene: Scene, step: Step, phrase: str) -> None:
    """The marks that share a case's phrase say why it fails."""
    _draw(
        scene,
        step,
        (it for it in step.figure if it.role != "case" and phrase and it.phrase == phrase),
    )


def _features(scene: Scene, mark: Mark) -> Iterator[Feature]:
    """A mark as inks. Whatever it names that is not on the board is left out."""
    diagram = scene.diagram
    find = diagram.places.clue if mark.role == "clue" else diagram.places.whole
    places = [ink for name in mark.places for ink in find(name)]
    inks, to = (_written(scene, diagram.facts(texts)) for texts in (mark.facts, mark.to))
    if (places or inks) and (to or mark.role not in ("strong", "weak")):
        label = mark.label[:_LONGEST_LABEL]
        yield Feature(mark.role, (*places, *inks), to, mark.hue % HUES, label, mark.phrase)


def _written(scene: Scene, facts: Iterable[Fact]) -> tuple[Ink, ...]:
    inks = (scene.diagram.ink(fact, not scene.is_placed(fact)) for fact in facts)
    return tuple(filter(None, inks))


def _focus(scene: Scene, state: State, step: Step) -> list[Feature]:
    """The pattern of a step that has no figure. Only a number can be drawn as a possibility."""
    diagram, inks = scene.diagram, []
    for fact in diagram.facts(step.focus):
        is_shown = diagram.is_number(fact) or state.holds(fact)
        inks += [ink if is_shown else ink.pointer() for ink in _written(scene, [fact])]
    scene.pencilled |= any(ink.is_note for ink in inks)
    return [Feature("group", tuple(inks))] if inks else []


def _cite(scene: Scene, constraints: Iterable[str], tone: Tone) -> None:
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


def _keep_in_view(scene: Scene, text: str) -> None:
    scene.noted.update(ink for _, _, inks in scene.diagram.places.spans_in(text) for ink in inks)


def _conclude(scene: Scene, state: State, step: Step) -> None:
    """A new value is written large, unless that would hide candidates that the step rests on."""
    diagram = scene.diagram
    premises = filter(None, map(diagram.ink, diagram.facts(step.premises)))
    drawn = (ink for each in scene.figure for ink in (*each.inks, *each.to))
    cited = {ink.pointer() for ink in premises if ink.is_note}
    if step.tier > 1:
        cited |= {ink.pointer() for ink in drawn if ink.is_note} | scene.noted
    for fact in diagram.facts(step.conclusions):
        ink = diagram.ink(fact)
        has_rivals = scene.pencilled and state.dom[var_of(fact)].bit_count() > 1
        scene.mark([fact], "conclusion", bool(has_rivals and ink and ink.pointer() in cited))


def _culprits(diagram: Diagram, text: str, constraints: Sequence[str]) -> list[Ink]:
    """Where a contradiction shows: the places that its text names, or else those of its rule."""
    if named := list(diagram.places.named_in(text)):
        return named
    return [ink for name in constraints[:1] for ink in diagram.places.culprit(name)]


def _blame(scene: Scene, inks: Sequence[Ink]) -> None:
    scene.marks.update(dict.fromkeys(gathered(inks), "fault"))


def _ghost_case(scene: Scene, step: Step, mark: Mark) -> Panel:
    diagram, case = scene.diagram, _beside(scene)
    case.mark(diagram.facts(mark.facts), "ghost")
    _draw_for_case(case, step, mark.phrase)
    _blame(case, [ink for name in mark.places for ink in diagram.places.culprit(name)])
    title = ": ".join(dict.fromkeys(filter(None, [mark.label, mark.phrase])))
    return Panel(title, case, {}, mark.phrase, "fails" if mark.places else "stands")


def _branch_case(scene: Scene, state: State, step: Step, branch: Branch) -> Panel:
    case = branch_scene(scene.diagram, state, step, branch)
    phrase = next((mark.phrase for mark in _marks_of(step, branch)), "")
    title = f"If {branch.assume.replace('!=', '≠')}"
    panel = Panel(title, case, {}, phrase, "stands" if branch.contradiction is None else "fails")
    return panel._replace(branch=step.branches.index(branch) + 1)


def _marks_of(step: Step, branch: Branch) -> list[Mark]:
    return [it for it in step.figure if it.role == "case" and it.facts[:1] == (branch.assume,)]


def _beside(scene: Scene) -> Scene:
    """The same position, with only the clues that the step reads."""
    other = Scene(scene.diagram, scene.position)
    other.figure = [each._replace(phrase="") for each in scene.figure if each.role == "clue"]
    other.pencilled = scene.pencilled
    return other


def _add_panels(scene: Scene, panels: Sequence[Panel]) -> None:
    """Each panel shows all the places that any case writes in, so that they can be compared."""
    diagram = scene.diagram
    panels = [panel for panel in panels[:_MOST_PANELS] if panel.scene.marks]
    common = [ink for it in panels for ink, tone in it.scene.marks.items() if tone == "ghost"]
    for number, panel in enumerate(panels, 1):
        reasons = (ink for each in panel.scene.figure if each.phrase for ink in each.inks)
        inks = [*common, *panel.scene.marks, *reasons]
        windows = {
            sheet: window_on(diagram, sheet, inks, margin=not _has_numbers(diagram, sheet))
            for sheet in sorted({ink.sheet for ink in inks})
        }
        scene.panels.append(panel._replace(title=panel.title or f"Case {number}", windows=windows))


def _has_numbers(diagram: Diagram, sheet: int) -> bool:
    cells = diagram.sheets[sheet].cell.values()
    return bool(diagram.model.numbers >> next(iter(cells), 0) & 1)


def _single_what_if(scene: Scene, state: State, step: Step, branch: Branch) -> Scene:
    """One what-if fits on the step's own board. Conclusions that it would hide get a panel."""
    _follow(scene, state, step, branch)
    facts = scene.diagram.facts(step.conclusions)
    scene.mark(free := _unclaimed(scene, facts), "conclusion")
    if len(free) < len(facts):
        result = _beside(scene)
        result.mark(facts, "conclusion")
        _add_panels(scene, [Panel("The result", result, {})])
    return scene


def _unclaimed(scene: Scene, facts: Sequence[Fact]) -> list[Fact]:
    """The facts about things of which nothing has been supposed."""
    supposed = {
        _subject(ink) for ink, tone in scene.marks.items() if tone in ("assumed", "follows")
    }
    cells = {ink.pointer() for ink in supposed}
    inks = ((fact, scene.diagram.ink(fact)) for fact in facts)
    return [
        fact
        for fact, ink in inks
        if ink
        and supposed.isdisjoint((_subject(ink), ink.pointer()))
        and (ink.is_note or ink.pointer() not in cells)
    ]


def _subject(ink: Ink) -> Ink:
    return ink._replace(denied=False) if ink.is_note else ink.pointer()


def _follow(
    scene: Scene, state: State, step: Step, branch: Branch, part: range | None = None
) -> None:
    """Mark what a branch supposes, what it finds, and where it breaks; or only a part of that."""
    diagram, part = scene.diagram, range(len(branch.steps)) if part is None else part
    moves = branch.steps[part.start : part.stop]
    assumed = diagram.facts([branch.assume] * (not part.start))
    if len(moves) > CHAIN_SIZE:  # It is followed in parts; this is only where it all leads.
        found = [fact for move in moves for fact in diagram.facts(move.conclusions)]
        scene.mark(filter(partial(_is_entry, diagram), found), "follows")
    else:
        _trace_moves(scene, state, assumed, moves, part.start + 1)
    scene.mark(assumed, "assumed", as_candidates=len(moves) <= CHAIN_SIZE)
    if branch.contradiction is not None and part.stop == len(branch.steps):
        for mark in _marks_of(step, branch):
            _draw_for_case(scene, step, mark.phrase)
        names = [name for mark in _marks_of(step, branch) for name in mark.places]
        culprits = [ink for name in names for ink in diagram.places.culprit(name)]
        _blame(scene, culprits or _culprits(diagram, branch.contradiction, branch.constraints))
        _keep_in_view(scene, branch.contradiction)


def _trace_moves(
    scene: Scene, state: State, assumed: Sequence[Fact], moves: Sequence[Step], first: int
) -> None:
    diagram = scene.diagram
    for move in moves:
        # One step can rule a shape out of a whole line of cells, which would bury the story.
        found = diagram.facts(move.conclusions)
        shown = [fact for fact in found if not _rules_out_a_shape(diagram.ink(fact))]
        scene.mark(shown or found[:1], "follows", as_candidates=True)
        premises = map(diagram.ink, diagram.facts(move.premises))
        scene.noted.update(ink.pointer() for ink in premises if ink and ink.is_note)
        _keep_in_view(scene, move.text)
    for ends in _causes(diagram, state, assumed, moves):
        tail, head = (diagram.ink(fact, as_candidate=True) for fact in ends)
        if tail and head and tail.is_note and head.is_note:
            scene.mark(ends, "follows", as_candidates=True)
            scene.figure.append(Feature("cause", (tail,), (head,)))
    scene.figure += _numbers(diagram, moves, first)


def _numbers(diagram: Diagram, moves: Sequence[Step], first: int = 1) -> Iterator[Feature]:
    """Each nested step's number, on the plainest thing that it finds."""
    for number, step in enumerate(moves, first):
        inks = (diagram.ink(fact, as_candidate=True) for fact in diagram.facts(step.conclusions))
        for ink in sorted(filter(None, inks), key=lambda it: it.denied or it.kind == "gap")[:1]:
            yield Feature("move", (ink,), label=str(number))


def _causes(
    diagram: Diagram, state: State, assumed: Sequence[Fact], moves: Sequence[Step]
) -> Iterator[tuple[Fact, Fact]]:
    """For each finding of a branch, the way to it from its latest cause."""
    inside = state.copy()
    causes: dict[Fact, tuple[int, Fact]] = {}  # by fact: when it became known, and through which

    def learn(facts: Sequence[Fact]) -> None:
        for fact in facts:
            before = inside.can[:]
            inside.apply(fact)
            cause = causes[fact] = len(causes), fact
            for value, (old, new) in enumerate(zip(before, inside.can, strict=True)):
                causes.update((differs(var, value), cause) for var in bits(old ^ new))

    learn(assumed)
    for step in moves:
        found = diagram.facts(step.conclusions)
        recent = [(causes[fact], fact) for fact in diagram.facts(step.premises) if fact in causes]
        if recent and found:
            (_, cause), premise = max(recent)
            if var_of(cause) != var_of(premise) != var_of(found[0]):
                yield cause, premise
                cause = premise
            yield cause, found[0]
        learn(found)


def _rules_out_a_shape(ink: Ink | None) -> bool:
    return ink is not None and ink.kind == "type" and ink.denied
