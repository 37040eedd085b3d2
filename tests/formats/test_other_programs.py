"""What other programs write beyond their plainest files."""

import subprocess
import sys

import pytest
from formats_kit import LINE, SUDOKU, one, refusal

from deduce.formats import read_puzzles

CAVE = "pzprv3\ncave\n2\n3\n2 . .\n. . 3\n"


def test_a_pzprv3_file_s_crosses_and_borders():
    crossed = one(CAVE + ". # .\n. . .\n" + "0 -1\n0 0\n" + "0 0 0\n")
    assert (crossed["grid"], crossed["position"]) == (["2 . .", ". . 3"], ["r1c2=b"])
    (entry,) = read_puzzles(CAVE + "0 0 0\n" * 2 + "1 0 0 0\n" * 2 + "0 0 0\n" * 3)
    assert entry.puzzle.to_json()["grid"] == crossed["grid"]
    assert "left out" in entry.warnings[0]
    assert "variant" in refusal(f"v:\n{CAVE}")


def test_a_pzprv3_note_is_no_given():
    rows = ". . . . . .\n" * 4 + ". . . 2 [1,,,] .\n. . . . . .\n"
    assert one(f"pzprv3\nubahn\n2\n2\n{rows}")["grid"] == [". .", ". ."]


def test_opensudoku_3():
    records = "".join(f"{it.replace('.', '0')}|0|0|0|{int(it == '.')}|" for it in LINE)
    game = f'<game cells_data="version: 5&#10;{records}"/>'
    assert one(f'<opensudoku version="3"><folder>{game}</folder></opensudoku>\n') == SUDOKU


def test_janko_s_letters_and_sums():
    lettered = "begin\npuzzle sudoku\nsize 4\nproblem\n- b - d\n" + "- - - -\n" * 3 + "end\n"
    assert one(lettered)["grid"][0] == ". 2 . 4"
    sums = one("begin\npuzzle japanesesums\nsize 3\ndepth 3\nsolution\n1 - 2\n2 3 -\n- 1 3\nend\n")
    assert (sums["rows"], sums["cols"]) == ([[1, 2], [5], [4]], [[3], [4], [2, 3]])
    assert (sums["grid"], sums["digits"]) == ([". . ."] * 3, [1, 2, 3])


def test_sudoku_coach():
    assert one(f"https://sudoku.coach/de/solver/{LINE.replace('.', '0')}") == SUDOKU
    assert "short link" in refusal("https://sudoku.coach/en/s/Ab12")
    assert "own code" in refusal("https://sudoku.coach/en/play/SCv7_32_f2ea")


@pytest.mark.parametrize("command", ["rate", "solve"])
def test_a_file_that_is_piped_in_is_not_overwritten(command, tmp_path):
    (bank := tmp_path / "bank.sdm").write_text(f"{LINE}\n")
    call = [sys.executable, "-m", "deduce", command, "-", "-o", bank]
    done = subprocess.run(call, input=bank.read_bytes(), capture_output=True, check=False)
    assert (done.returncode, bank.read_text()) == (2, f"{LINE}\n")
