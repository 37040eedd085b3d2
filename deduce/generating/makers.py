"""Each genre's maker."""

from collections.abc import Iterable

from deduce.generating.loops import MasyuMaker, RailwayMaker
from deduce.generating.maker import Maker
from deduce.generating.networks import TigerMaker, UndergroundMaker
from deduce.generating.shading import CaveMaker, YinYangMaker
from deduce.generating.sudoku import JIGSAW, CapsulesMaker, JigsawMaker, ParquetMaker, SudokuMaker
from deduce.generating.sums import DoppelblockMaker, JapaneseSumsMaker

LAYOUTS = {JIGSAW: JigsawMaker(), "capsules": CapsulesMaker(), "parquet": ParquetMaker()}
_MAKERS: dict[str, Maker] = {
    **LAYOUTS,
    "japanese-sums": JapaneseSumsMaker(),
    "doppelblock": DoppelblockMaker(),
    "cave": CaveMaker(),
    "yin-yang": YinYangMaker(),
    "masyu": MasyuMaker(),
    "railway": RailwayMaker(),
    "underground": UndergroundMaker(),
    "tiger": TigerMaker(),
}


def maker_of(rules: Iterable[str]) -> Maker:
    """The maker of one grid, given its genre and any further variants."""
    return next((_MAKERS[name] for name in rules if name in _MAKERS), SudokuMaker())
