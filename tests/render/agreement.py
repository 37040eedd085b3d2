"""Where a step's words and its boards disagree, judged from what each renderer puts out."""

import re
from xml.etree import ElementTree

from deduce.core.bits import bits
from deduce.core.board import between
from deduce.core.facts import OFF, is_positive, var_of
from deduce.render.argument import step_scene
from deduce.render.diagram import Diagram
from deduce.render.scene import advance, supposing
from deduce.render.svg import Artist, windows_of
from deduce.render.text_board import TextBoard
from deduce.render.text_cells import Contents

NAME = re.compile(r"\b([AB]:)?r(\d+)c(\d+)(?:-r(\d+)c(\d+))?\b")


def disagreements(trace, wanted=lambda step: True):
    diagram = Diagram(trace.puzzle, trace.position)
    return among(trace.steps, diagram.start(), Artist(diagram), wanted)


def among(steps, state, artist, wanted=lambda step: True):
    diagram = artist.diagram
    for number, step in enumerate(steps, 1):
        if wanted(step):
            for branch in step.branches:
                inside = among(branch.steps, supposing(diagram, state, branch), artist)
                yield from (f"step {number}, if {branch.assume}, {fault}" for fault in inside)
            scene = step_scene(diagram, state, step)
            for fault in (*unseen(artist, scene, state, step), *unmarked(scene, step)):
                yield f"step {number} ({step.technique}): {fault}"
        advance(diagram, state, step)


def named(diagram, text):
    for prefix, *numbers in NAME.findall(text):
        rows, cols = ([int(n) - 1 for n in numbers[axis::2] if n] for axis in (0, 1))
        for sheet in diagram.sheets:
            if sheet.prefix == prefix:
                yield sheet, tuple(sorted(zip(rows, cols, strict=True)))


def unseen(artist, scene, state, step):
    """Each place that the text names is in view, with all that is known of it."""
    diagram, windows, wider = scene.diagram, scene.windows(), windows_of(scene)
    sprites, drawings = artist.sprites(scene, wider), {}
    cited = {var_of(fact) for fact in diagram.facts(step.premises) if not is_positive(fact)}
    settled = {var_of(fact) for fact in diagram.facts(step.conclusions)}
    for sheet, squares in named(diagram, step.text):
        index, name = sheet.index, "-".join(map(sheet.name, squares))
        if not all(
            r in it[index].rows and c in it[index].cols
            for r, c in squares
            for it in (windows, wider)
        ):
            yield f"{name} is cropped away"
            continue
        if index not in drawings:
            drawings[index] = TextBoard(Contents(scene, index, scene.shown()), *windows[index], 24)
            drawings[index].lines()
        drawing, var = drawings[index], sheet.cell.get(squares[0], 0)
        if squares[1:]:
            edges = set(sheet.exits.get(squares[0], ())) & set(sheet.exits.get(squares[1], ()))
            if any(edge and state.dom[edge] == 1 << OFF for edge in edges):
                y, x = drawing._at(between(*squares))
                if drawing.canvas.get((y, x), " ")[0] not in "×X#◊":
                    yield f"{name} is closed, but has no cross"
        elif diagram.model.numbers >> var & 1 and not state.is_placed(var):
            left = [diagram.model.variables[var].labels[it] for it in bits(state.dom[var])]
            matters = var in cited or (
                step.tier > 1 and diagram.model.numbers & sum(1 << it for it in settled)
            )
            if matters and 1 < len(left) < len(diagram.labels(index)):
                first = diagram.model.variables[var].squares
                written = "".join(text for line in drawing.texts[first[0]] for text, _ in line)
                if not all(label in written for label in left):
                    yield f"{name} has {left}, but reads {written!r} in text"
                if not scene.pencilled or not set(left) <= notes_in(sprites, index, first):
                    yield f"{name} has {left}, which its picture hides"


def notes_in(sprites, sheet, squares):
    markup = "".join(
        sprite.markup for sprite in sprites if sprite.sheet == sheet and "note" in sprite.markup
    )
    return {
        text.text
        for text in ElementTree.fromstring(f"<g>{markup}</g>").iter("text")
        if "note" in text.get("class")
        and (float(text.get("y")) // 40, float(text.get("x")) // 40) in squares
    }


def unmarked(scene, step):
    """Each conclusion is marked, each mark of the figure is on the board, and phrases are said."""
    diagram = scene.diagram
    marked = {
        ink.pointer()
        for each in (scene, *(panel.scene for panel in scene.panels))
        for ink, tone in each.marks.items()
        if tone in ("conclusion", "removal")
    }
    for fact in diagram.facts(step.conclusions):
        if diagram.ink(fact).pointer() not in marked:
            yield f"{diagram.model.spell(fact)} is not marked"
    for mark in step.figure:
        if mark.phrase not in step.text:
            yield f"the text does not say {mark.phrase!r}"
        if len(diagram.facts(mark.facts + mark.to)) < len(mark.facts + mark.to):
            yield f"a {mark.role} has a fact that is not the puzzle's"
        if mark.places and not mark.facts and not any(map(diagram.places.clue, mark.places)):
            yield f"a {mark.role} at {mark.places} has nothing to draw"
