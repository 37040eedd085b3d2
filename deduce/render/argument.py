"""The scene of a step: its figure drawn boldly, its proof faintly, and each case on its own."""

from collections.abc import Sequence

from deduce.core.facts import NO, YES, differs, equals, is_positive, var_of
from deduce.core.figure import Mark
from deduce.core.state import State
from deduce.core.trace import MOST_CASES, Branch, Contradiction, Step
from deduce.render.diagram import Diagram
from deduce.render.ink import Ink
from deduce.render.marking import (
    blame,
    cite,
    culprits_of,
    draw_for_case,
    draw_marks,
    inks_for,
    keep_in_view,
)
from deduce.render.scene import Feature, Panel, Scene, window_on
from deduce.render.what_if import branch_scene, case_marks, follow, move_numbers, unclaimed

_MOST_OPTIONS = 14
_MOST_PANELS = 2 * MOST_CASES


def step_scene(diagram: Diagram, state: State, step: Step) -> Scene:
    """A step, on the position before it."""
    scene = _groundwork(diagram, state, step)
    linked = any(each.role in ("strong", "weak") for each in scene.figure)
    told = [branch for branch in step.branches if branch.steps or branch.contradiction]
    ghosts = [mark for mark in step.figure if mark.role == "case"]
    if linked and len(told) == 1:
        scene.figure += move_numbers(diagram, told[0].steps)
    if told and not linked and (step.size or not ghosts):
        if len(told) == 1:
            return _single_what_if(scene, state, step, told[0])
        _add_panels(scene, [_branch_case(scene, state, step, branch) for branch in told])
        assumed = diagram.facts(branch.assume for branch in step.branches)
        # Cases fit on one board only as candidates; as lines or colours they would collide.
        scene.mark(filter(diagram.is_number, filter(is_positive, assumed)), "ghost", True)
    else:
        _add_panels(scene, [_ghost_case(scene, state, step, mark) for mark in ghosts])
    _conclude(scene, state, step)
    return scene


def contradiction_scene(diagram: Diagram, state: State, end: Contradiction) -> Scene:
    scene = Scene(diagram, state.snapshot())
    scene.mark(diagram.facts(end.premises), "premise")
    cite(scene, end.constraints, "premise")
    blame(scene, culprits_of(diagram, end.text, end.constraints))
    keep_in_view(scene, end.text)
    return scene


def _groundwork(diagram: Diagram, state: State, step: Step) -> Scene:
    """The figure without its cases, over the proof."""
    scene = Scene(diagram, state.snapshot())
    of_cases = {mark.phrase for mark in step.figure if mark.role == "case"} - {""}
    marks = (it for it in step.figure if it.role != "case" and it.phrase not in of_cases)
    draw_marks(scene, step, marks)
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
        cite(scene, named * (not outlined and not step.branches), "support")
    else:
        scene.mark(premises, "premise")
        cite(scene, step.constraints, "premise")
    scene.pencilled |= step.tier > 1 and any(
        map(diagram.is_number, diagram.facts(step.conclusions))
    )
    keep_in_view(scene, step.text)
    _show_options(scene, state, step)
    return scene


def _show_options(scene: Scene, state: State, step: Step) -> None:
    """The few places left for a path's end show more than the many that are ruled out."""
    diagram = scene.diagram
    concluded = diagram.facts(step.conclusions)
    involved = {*map(var_of, (*concluded, *diagram.facts(step.premises)))}
    for sheet in diagram.sheets:
        for tip, places in sheet.tips.items():
            gone = [it for it, var in places.items() if state.denies(equals(var, YES))]
            left = [
                it
                for it, var in places.items()
                if it not in gone
                and equals(var, NO) not in concluded
                and differs(var, YES) not in concluded
            ]
            if 1 < len(left) <= _MOST_OPTIONS and not involved.isdisjoint(places.values()):
                for square in gone:
                    scene.marks.pop(Ink("tip", sheet.index, (square,), tip, denied=True), None)
                scene.marks |= {Ink("option", sheet.index, (it,), tip): "premise" for it in left}


def _focus(scene: Scene, state: State, step: Step) -> list[Feature]:
    """The pattern of a step that has no figure. Only a number can be drawn as a possibility."""
    diagram, inks = scene.diagram, []
    for fact in diagram.facts(step.focus):
        is_shown = diagram.is_number(fact) or state.holds(fact)
        inks += [ink if is_shown else ink.pointer() for ink in inks_for(scene, [fact])]
    scene.pencilled |= any(ink.is_note for ink in inks)
    return [Feature("group", tuple(inks))] if inks else []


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


def _ghost_case(scene: Scene, state: State, step: Step, mark: Mark) -> Panel:
    diagram, case = scene.diagram, _beside(scene)
    facts = diagram.facts(mark.facts)
    # A candidate that has gone is not struck again.
    gone = {it for it in facts if diagram.is_number(it) and not is_positive(it) and state.holds(it)}
    case.mark([it for it in facts if it not in gone], "ghost")
    draw_for_case(case, step, mark.phrase)
    blame(case, [ink for name in mark.places for ink in diagram.places.culprit(name)])
    title = ": ".join(dict.fromkeys(filter(None, [mark.label, mark.phrase])))
    return Panel(title, case, {}, mark.phrase, "fails" if mark.places else "stands")


def _branch_case(scene: Scene, state: State, step: Step, branch: Branch) -> Panel:
    case = branch_scene(scene.diagram, state, step, branch)
    phrase = next((mark.phrase for mark in case_marks(step, branch)), "")
    title = f"If {branch.assume.replace('!=', '≠')}"
    panel = Panel(title, case, {}, phrase, "stands" if branch.contradiction is None else "fails")
    return panel._replace(branch=step.branches.index(branch) + 1)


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
    follow(scene, state, step, branch)
    facts = scene.diagram.facts(step.conclusions)
    scene.mark(free := unclaimed(scene, facts), "conclusion")
    if len(free) < len(facts):
        result = _beside(scene)
        result.mark(facts, "conclusion")
        _add_panels(scene, [Panel("The result", result, {})])
    return scene
