import json

from formats_kit import LINE, MASYU, SAMPLES, SUDOKU, outcomes

from deduce.cli import main

LINK = SAMPLES["puzzlink"][0].strip()


def test_json_keeps_a_line_for_each_input(capsys):
    assert main(["convert", LINE, LINE[1:], LINK, "--to", "json"]) == 2
    out, err = capsys.readouterr()
    first, error, last = map(json.loads, out.splitlines())
    assert (first, error["status"], last) == (SUDOKU, "error", MASYU)
    assert "80 cells" in err


def test_text_reads_back(tmp_path):
    path = tmp_path / "both.txt"
    assert main(["convert", LINE, LINK, "--to", "text", "-o", str(path)]) == 0
    assert outcomes(path) == [SUDOKU, MASYU]


def test_a_link_says_what_it_leaves_out(capsys):
    assert main(["convert", SAMPLES["pzprv3"][0], "--example", "tiger", "--to", "url"]) == 0
    out, err = capsys.readouterr()
    assert out.endswith("\nhttps://puzz.link/p?mashu/4/3/i039\n")
    assert out.startswith("https://swaroopg92.github.io/penpa-edit/#m=solve")
    assert "leaves out the solver's own marks" in err
