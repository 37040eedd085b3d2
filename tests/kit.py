"""What the tests of the commands share."""

import json
from typing import NamedTuple

import deduce
from deduce.cli import main
from deduce.puzzles import modelling
from deduce.puzzles.examples import example
from deduce.render.diagram import Diagram
from deduce.render.scene import position_scene
from deduce.render.story import Illustration
from deduce.render.text import write_passages

# The classic Sudoku of the WPF Sudoku GP 2016 round 4 booklet, by Andrey Bogdanov.
CLASSIC = "..18.24...6..9..1.8.......91..985..6.4.3.7.8.9..426..17.......4.8..4..6...62.83.."
SMALL = ".1.....23.....3."


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


def run(capsys, *arguments):
    status = main([str(argument) for argument in arguments])
    return Run(status, *capsys.readouterr())


def set_up(source):
    return modelling.set_up(deduce.load(source))


def blank(genre, size, **fields):
    return {"genre": genre, "grid": [" ".join("." * size)] * size, **fields}


def changed(kind, **fields):
    return example(kind).to_json() | fields


def write_board(trace, out, after=0, look=()):
    """The position after some steps. `look` names cells, edges, houses or facts to point at."""
    scene = position_scene(Diagram(trace.puzzle, trace.position), trace, after, look)
    write_passages([Illustration(scene, whole=not look)], out)
