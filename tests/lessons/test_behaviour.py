"""Exercises, demonstrations and the numbers in the prose, held to what the code does."""

import re
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from gdlib.course.editions import solved
from tests.lessons.claims import worked_out
from tests.lessons.running import NUMBERS, read, run, untouched

DOCS = Path(__file__).parents[2] / "docs"
GUIDE = (DOCS / "teaching.md").read_text(encoding="utf-8")
NUMBER = r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+−]?\d+)?"
SMALL = 12  # "three houses" and "equation (2)" are words rather than results


@pytest.mark.parametrize("number", NUMBERS[1:])
def test_every_stub_fails_and_every_solution_passes(number):
    stubs, solutions = untouched(number).feedback, run(solved(read(number))).feedback
    assert len(stubs) == len(solutions) >= 2
    for stub, solution in zip(stubs, solutions, strict=True):
        assert not stub.passed
        assert stub.mistake not in ("unknown", "raises"), stub
        assert solution.passed, solution


def test_the_solved_workbook_prices_the_house():
    workbook = run(solved(read("08")))
    names = workbook.names
    model = names.gd.fit(names.houses, "price", ["sqft_living", "bedrooms"])
    assert f"${model.predict({'sqft_living': 1650, 'bedrooms': 3}):,.0f}," in workbook.printed
    assert "follows the right path" in workbook.explorers[0].sentence


def test_lesson_07_takes_the_portland_houses(reference_data, monkeypatch):
    notebook = read("07")
    (swap,) = re.findall(r"houses = gd\.read_table.*", "\n".join(c.source for c in notebook.cells))
    for cell in notebook.cells:
        cell.source = cell.source.replace("houses = gd.load_burien()", swap)
    monkeypatch.chdir(reference_data)
    assert "$293,081, give or take" in run(notebook).printed


def test_the_authoring_guides_examples_work():
    blocks = re.findall(r"(?s)```python\n(.*?)```", (DOCS / "authoring.md").read_text("utf-8"))
    descent, guess = run(new_notebook(cells=[*map(new_code_cell, blocks)])).explorers
    assert descent.panels[1].axes.get_ylabel() == "θ₁ (min per km)"
    guess.set(guess=14)
    assert guess.sentence == "Guess 14: J = 22.3."


def value(text):
    return float(text.replace(",", "").replace("−", "-"))


def rounds_to(figure, written):
    """Whether the figure, perhaps in thousands, could be written so. 300 claims two digits."""
    if "." in written:
        place = 10.0 ** -len(written.partition(".")[2])
    else:
        digits = written.replace(",", "")
        place = 10.0 ** max(0, min(len(digits) - len(digits.rstrip("0")), len(digits) - 2))
    return any(abs(abs(figure) * unit - value(written)) <= place / 2 for unit in (1, 1000))


@pytest.mark.parametrize("number", NUMBERS)
def test_every_number_in_the_prose_comes_from_the_code(number):
    """From a cell or its output, which nbval checks, or else from claims.py."""
    code, prose = "", ""
    for cell in read(number).cells:
        if cell.cell_type == "markdown":
            prose += "\n" + re.sub(r"(?s)```.*?```|`.*?`|About \d+ minutes", "", cell.source)
        elif "timeit" not in cell.source:
            texts = [output.get("text") or output.data["text/plain"] for output in cell.outputs]
            code += "\n".join([cell.source, *texts, ""])
    known = [*map(value, re.findall(NUMBER, code.replace("_", ""))), *worked_out(number)]
    unexplained = [
        written
        for written in dict.fromkeys(re.findall(NUMBER, prose))
        if (value(written) > SMALL or "." in written)
        and not any(rounds_to(figure, written) for figure in known)
    ]
    assert unexplained == []


def demonstrations():
    """The rows of the guide's tables: lesson, which explorer, settings, and what it then says."""
    for number, section in re.findall(r"(?ms)^### (\d\d) (.*?)(?=^##|\Z)", GUIDE):
        for which, settings, says in re.findall(r'(?m)^\| (\d) \| (.*?) \|.*"(.*?)".*\|$', section):
            yield pytest.param(number, int(which), settings, says, id=f"{number}: {settings}")


def test_the_guide_has_a_demonstration_for_every_lesson():
    assert sorted({row.values[0] for row in demonstrations()}) == NUMBERS


@pytest.mark.parametrize(("number", "which", "settings", "says"), list(demonstrations()))
def test_demonstrations_do_what_the_guide_says(number, which, settings, says):
    explorer = untouched(number).explorers[which - 1]
    values = re.findall(rf"([a-z][a-z\d ]*) (−?{NUMBER})", settings)
    assert {name for name, _ in values} == set(explorer.sliders)
    explorer.set(**{name: value(text) for name, text in values})
    assert says in explorer.sentence
