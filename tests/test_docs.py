import re
from pathlib import Path

import deduce
from tools import reference

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(path):
    return path.read_text(encoding="utf-8")


def test_the_technique_reference_is_that_of_the_registry():
    assert text_of(reference.PAGE) == reference.page(), "run python -m tools.reference"


def test_every_link_leads_to_a_file():
    links = [
        (page, link) for page in PAGES for link in re.findall(r"\]\(([^)#:]+)[#)]", text_of(page))
    ]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def test_the_api_page_runs_and_names_everything_public(capsys):
    text = text_of(ROOT / "docs" / "api.md")
    exec(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], {})
    assert "Look at" in capsys.readouterr().out
    assert [name for name in deduce.__all__ if not re.search(rf"[`.]{name}\b", text)] == []
