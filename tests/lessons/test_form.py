"""Every lesson has the same form, and every link leads somewhere."""

import re
from itertools import pairwise
from pathlib import Path

import pytest

import gdlib as gd
from gdlib.course import lessons
from tests.lessons.running import NUMBERS, read

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "data/README.md", *sorted(ROOT.glob("docs/*.md"))]


def prose(notebook):
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


@pytest.mark.parametrize("number", NUMBERS)
def test_form(number):
    cells = read(number).cells
    assert cells[0].source.startswith(f"# {number} · ")
    assert " you will\n\n- " in cells[0].source
    assert 20 <= int(re.search(r"About (\d+) minutes", cells[0].source)[1]) <= 40
    assert "| in Python |" in prose(read(number))
    assert cells[-1].source.startswith("## Recap")
    assert re.search(r"\*\*Next:\*\*.*\.ipynb\)", cells[-1].source)
    for before, cell in pairwise(cells):
        if cell.cell_type == "code" and "gd.explore." in cell.source:
            assert "**Predict" in before.source
    if "01" <= number != "08":
        assert 2 <= prose(read(number)).count("### Exercise") <= 4


@pytest.mark.parametrize("number", NUMBERS)
def test_stored_outputs_can_be_compared_and_read_without_a_kernel(number):
    notebook = read(number)
    assert lessons.find(number).stat().st_size < 1_000_000
    assert "widgets" not in notebook.metadata
    for cell in notebook.cells:
        if cell.cell_type == "code":
            assert cell.execution_count, "nbval compares nothing in a cell that was never run"
            ignored = "nbval-ignore-output" in cell.metadata.get("tags", [])
            assert ignored == ("timeit" in cell.source)
            if "gd.explore." in cell.source:
                assert set(cell.outputs[-1].data) == {"image/png", "text/plain"}


def test_the_reference_names_everything_public():
    reference = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    public = [*gd.__all__, *gd.explore.__all__, *gd.plots.__all__]
    assert [name for name in public if not re.search(rf"[`.]{name}\b", reference)] == []


def broken_links(text, folder):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        path = folder / target
        if not path.exists():
            yield target
        elif anchor:
            page = path.read_text(encoding="utf-8") if target else text
            titles = re.findall(r"^#+ (.*)", page.lower(), re.MULTILINE)
            if anchor not in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]:
                yield f"{target}#{anchor}"


@pytest.mark.parametrize("number", NUMBERS)
def test_lesson_links(number):
    text = prose(read(number))
    assert list(broken_links(text, ROOT / "notebooks")) == []
    assert "](../" not in text, "a student's folder holds only the lessons"
    for named, target in re.findall(r"\[\D*(\d\d)[^]]*\]\((\d\d)", text):
        assert named == target


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_doc_links(page):
    assert list(broken_links(page.read_text(encoding="utf-8"), page.parent)) == []
