"""The shape of the package."""

import ast
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import grimp
import networkx as nx

import deduce
from deduce.core.constraints.base import Part
from deduce.genres import catalogue, persistence
from deduce.rules.registry import _families

PACKAGE = Path(deduce.__file__).parent
# Text that names no genre is a Sudoku, and a pair is a kind of puzzle file.
KNOWN_TO_ALL = {"deduce.genres.sudoku", "deduce.genres.persistence"}
PLAIN_WORDS = {"between", "diagonal"}  # sentences and symmetries need these ids as English


PENPA_WORDS = Path("formats/penpa/wire.py")  # Penpa+ names some of its tools after genres


def test_no_modules_import_each_other_even_lazily():
    graph = grimp.build_graph("deduce", cache_dir=None)
    imports = nx.DiGraph(
        {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    )
    assert [group for group in nx.strongly_connected_components(imports) if len(group) > 1] == []


def genres_named_in(source):
    """Strings that are a genre's id, and imports of its file. Aliases of techniques are free."""
    ids = {*catalogue.offered(styles=True), persistence.ID}
    modules = {f"deduce.genres.{id.replace('-', '_')}" for id in ids} - KNOWN_TO_ALL
    nodes = list(ast.walk(ast.parse(source)))
    aliases = (node for node in nodes if isinstance(node, ast.keyword) and node.arg == "aliases")
    free = {inner for node in aliases for inner in ast.walk(node)}
    for node in nodes:
        if isinstance(node, ast.Constant) and node.value in ids - PLAIN_WORDS and node not in free:
            yield node.value
        elif isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", None)
            names = {module, *(name for a in node.names for name in (a.name, f"{module}.{a.name}"))}
            yield from names & modules


def test_a_genre_is_named_only_in_its_own_package():
    found = [
        (str(path.relative_to(PACKAGE)), name)
        for path in PACKAGE.rglob("*.py")
        if path.parent != catalogue.FOLDER and path != PACKAGE / PENPA_WORDS
        for name in genres_named_in(path.read_text(encoding="utf-8"))
    ]
    assert found == []
    source = "from deduce.genres import cave\nif genre == 'yin-yang': pass"
    assert list(genres_named_in(source)) == ["deduce.genres.cave", "yin-yang"]


def test_solving_a_puzzle_imports_no_genre_but_its_own_and_the_default():
    program = (
        "import sys, deduce; deduce.solve({'genre': 'cave', 'grid': ['2 .', '. .']}); "
        "print(*(name for name in sys.modules if name.startswith('deduce.genres.')))"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    loaded = {name.rpartition(".")[2].replace("_", "-") for name in done.stdout.split()}
    assert loaded & {*catalogue.genres()} - {"sudoku"} == {"cave"}


def test_families_of_techniques_share_only_the_kit():
    graph = grimp.build_graph("deduce", cache_dir=None)
    folders = (PACKAGE / "rules").glob("*/__init__.py")
    families = {f"deduce.rules.{path.parent.name}" for path in folders} - {"deduce.rules.kit"}
    borrowed = [
        (importer, module)
        for family in families
        for module in graph.find_descendants(family)
        for importer in graph.find_modules_that_directly_import(module)
        if not importer.startswith(f"{family}.")
    ]
    assert len(families) > 10 and borrowed == []


def test_every_kind_that_a_family_names_is_a_part():
    for names in _families().values():
        for module, _, kind in (name.partition(".") for name in names):
            found = getattr(import_module(f"deduce.core.constraints.{module}"), kind)
            assert issubclass(found, Part) and found.__module__.endswith(f".{module}")
