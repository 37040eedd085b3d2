"""Results that take several files: a course's pages, and Markdown with its pictures."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from pathlib import Path
from urllib.parse import quote

from deduce.cli.output import opened, target_of, writing_to
from deduce.core.errors import InputError
from deduce.genres import persistence
from deduce.genres.catalogue import offered
from deduce.printing.drawing import encoded, scene_drawing
from deduce.puzzles.examples import example
from deduce.puzzles.grids import name_of
from deduce.render.html import PageLink, index_page
from deduce.render.lesson import lesson_page
from deduce.render.markdown import set_as_markdown
from deduce.render.story import Illustration, Passage
from deduce.render.summary import rules_of, tier_name
from deduce.teaching.exhibits import script_of
from deduce.teaching.lessons import Lesson, course_for

_SCREEN_DPI = 144


def write_course(genre: str, lessons: Sequence[Lesson], output: str | None, answers: bool) -> None:
    if output is None or output == "-":
        raise InputError("a course in HTML is several pages: name a folder for them with -o")
    taught = [lesson.technique for lesson in lessons]
    entries = [
        PageLink(each.name, f"{each.id}.html", each.summary, tier_name(each.tier).capitalize())
        for each in taught
    ]
    name, rules = persistence.NAME, [persistence.RULES]
    if genre in offered():
        name, rules = name_of(example(genre)), rules_of(example(genre))
    if rare := [each.name for each in course_for(genre) if each not in taught]:
        rules.append(f"Left out, as they hardly ever come up here: {', '.join(rare)}.")
    folder = Path(output)
    pages = {"index.html": index_page(f"{name}: a course", entries, introduction=rules)}
    with writing_to(folder):
        for file in ("index.html", *(entry.href for entry in entries)):
            if not _may_replace(folder / file, pages["index.html"]):
                cause = "deduce did not write this file, and the course would replace it"
                raise InputError(f"{folder / file}: {cause}; move it, or name another folder")
    for index, lesson in enumerate(lessons):
        links = [PageLink(f"← {link.text}", link.href) for link in entries[:index][-1:]]
        links.append(PageLink("All lessons", "index.html"))
        links += [PageLink(f"{link.text} →", link.href) for link in entries[index + 1 : index + 2]]
        pages[entries[index].href] = lesson_page(*script_of(lesson), links, answers)
    _write_all(folder, pages)


def _may_replace(path: Path, page: str) -> bool:
    """Every page of ours has the same head, up to its title."""
    if not path.is_file():
        return not path.exists()
    head = page.partition("<title>")[0]
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.read(len(head)) == head


def write_markdown(
    passages: Iterable[Passage], output: str | None, inputs: Sequence[str], format: str = "svg"
) -> None:
    """A file's pictures go in a folder beside it. Elsewhere they are drawn with characters."""
    path, pictures = target_of(output, inputs), {}
    with opened(output, inputs) as out:
        if not path or (path.exists() and not path.is_file()):
            out.write(set_as_markdown(passages, out.encoding or "utf-8"))
            return
        folder = path.with_name(f"{path.stem}-pictures")

        def address(drawn: Illustration) -> str:
            """Named by its content, a picture replaces no other file."""
            data = encoded(scene_drawing(drawn), format, "light", _SCREEN_DPI)
            name = f"{blake2b(data, digest_size=6).hexdigest()}.{format}"
            pictures[name] = data
            return quote(f"{folder.name}/{name}")

        out.write(set_as_markdown(passages, address=address))
        _write_all(folder, pictures)


def _write_all(folder: Path, files: Mapping[str, str | bytes]) -> None:
    for name, text in files.items():
        with writing_to(folder):
            folder.mkdir(parents=True, exist_ok=True)
        with opened(str(folder / name)) as out:
            out.buffer.write(text.encode() if isinstance(text, str) else text)
