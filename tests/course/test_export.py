import re
from base64 import b64decode

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell, new_notebook

from gdlib.course import lessons
from gdlib.course.cli import main
from gdlib.course.editions import without_solutions
from gdlib.course.handout import to_html


def page_of(notebook):
    return BeautifulSoup(to_html(notebook, "A lesson"), "html.parser")


def prose(source):
    return page_of(new_notebook(cells=[new_markdown_cell(source)])).main


def test_export_writes_three_editions_and_only_one_has_solutions(course, tmp_path, capsys):
    main(["export", str(tmp_path)])
    assert "[2/2] 01_hypothesis.ipynb" in capsys.readouterr().out
    for edition in ("student", "solved", "handouts"):
        files = sorted((tmp_path / edition).iterdir())
        assert [file.stem for file in files] == ["00_start_here", "01_hypothesis"]
        for file in files:
            for secret in ("Solution", "It is even"):
                assert (secret in file.read_text("utf-8")) == (edition == "solved")
    solved = lessons.read(tmp_path / "solved" / "01_hypothesis.ipynb")
    assert solved.cells[1].outputs[0].text == "passed\n"


def test_export_overwrites_only_when_asked(course, tmp_path):
    mine = tmp_path / "handouts" / "01_hypothesis.html"
    mine.parent.mkdir()
    mine.write_text("my notes")
    with pytest.raises(SystemExit, match="--overwrite"):
        main(["export", str(tmp_path)])
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == [mine]
    assert mine.read_text() == "my notes"

    main(["export", str(tmp_path), "1", "--overwrite"])
    assert "Doubling" in mine.read_text("utf-8")


def test_only_links_to_neighbouring_lessons_become_handouts():
    page = prose("[a](01_hypothesis.ipynb#Goals) [b](https://example.org/b.ipynb)")
    assert [link["href"] for link in page("a")] == [
        "01_hypothesis.html#Goals",
        "https://example.org/b.ipynb",
    ]


def test_equations_become_pictures_and_prices_stay_prices():
    page = prose(r"From \\$5 to \\$6 if $a < b$:" "\n" r"$$\frac{1}{m}$$" "\n\n`$code$`")
    assert [(image["class"], image["alt"]) for image in page("img")] == [
        (["inline-math"], "a < b"),
        (["block-math"], r"\frac{1}{m}"),
    ]
    assert all(b"<path" in b64decode(image["src"].split(",")[1]) for image in page("img"))
    assert "From $5 to $6" in page.get_text()
    assert page.code.get_text() == "$code$"


@pytest.mark.parametrize("path", lessons.shipped(), ids=lambda path: path.stem)
def test_a_real_handout_is_whole_without_a_network(path):
    lesson = without_solutions(lessons.read(path))
    page = page_of(lesson)
    assert page.select("script, link") == []

    outputs = [output for cell in lesson.cells for output in cell.get("outputs", [])]
    pictures = [output for output in outputs if "image/png" in output.get("data", {})]
    assert len(page.select("img[src^='data:image/png']")) == len(pictures)
    assert page.select("img:not([src^='data:']), img[alt^='No description']") == []

    handouts = {f"{other.stem}.html" for other in lessons.shipped()}
    targets = {link["href"].partition("#")[0] for link in page("a", href=True)}
    assert {target for target in targets if target and "://" not in target} <= handouts

    for code in page.select("code, pre"):
        code.decompose()
    assert re.findall(r"\\[A-Za-z$]+|\$\$", page.main.get_text()) == []
