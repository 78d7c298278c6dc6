"""`gdlib present`. With GDLIB_SCREENSHOTS naming a folder, every slide is saved there."""

import os
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from gdlib.course import lessons
from gdlib.course.slides import as_deck
from tests.browser.lab import Explorer, open_lab

SHOWN = ".jp-Deck .jp-deck-mod-visible"
MISFITS = """cells => {
  const found = [];
  const height = cells[0].closest(".jp-WindowedPanel-outer").scrollHeight;
  if (height > innerHeight) found.push(`${height - innerHeight} px too tall`);
  const parts = cells.flatMap(cell => [...cell.querySelectorAll(
    ".jp-RenderedMarkdown, .jp-OutputArea-output, .jp-RenderedText pre, .cm-scroller"
  )]);
  const hidden = Math.max(0, ...parts.map(part => part.scrollWidth - part.clientWidth));
  if (hidden > 1) found.push(`${hidden} px too wide`);
  return found;
}"""
SETTLED = f"""async () => {{
  await document.fonts.ready;
  await Promise.all([...document.querySelectorAll("{SHOWN} img")].map(image => image.decode()));
  await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
}}"""


@pytest.fixture(scope="module")
def running_lab(browser):
    with open_lab("present", browser, lesson="5") as lab:
        yield lab


def ready(deck):
    deck.page.locator("body[data-gdlib-deck=ready] .jp-Deck").wait_for()
    return deck


def slides_of(lesson):
    """The indices of each slide's cells."""
    slides = []
    for index, cell in enumerate(lesson.cells):
        kind = cell.metadata.slideshow.slide_type
        if kind == "slide":
            slides.append([])
        if kind != "skip":
            slides[-1].append(index)
    return slides


def shown(deck):
    return deck.page.locator(SHOWN).evaluate_all(
        "cells => cells.map(cell => Number(cell.dataset.windowedListIndex))"
    )


def misfits(deck):
    deck.page.evaluate(SETTLED)
    return deck.page.locator(SHOWN).evaluate_all(MISFITS)


def move_a_slider(deck):
    """Click a handle and use the keys, as a presenter would."""
    explorer = Explorer(deck.page.locator(f"{SHOWN} .gdlib-explorer").first)
    handle = explorer.slider().handle
    handle.click()
    at_end = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
    with explorer.redraws():
        for _ in range(3):
            deck.page.keyboard.press("ArrowLeft" if at_end else "ArrowRight")


@pytest.mark.parametrize("path", lessons.shipped(), ids=lambda path: path.stem)
def test_every_slide_fits_and_a_slider_moves(lab, path):
    lesson, deck = lessons.read(path), ready(lab.open(path.name))
    problems, moved = [], False
    for number, cells in enumerate(slides_of(lesson), 1):
        where = f"{path.stem}, slide {lesson.cells[cells[0]].source.splitlines()[0]!r}"
        assert shown(deck) == cells, where
        problems += [f"{where}: {misfit}" for misfit in misfits(deck)]
        if folder := os.environ.get("GDLIB_SCREENSHOTS"):
            deck.page.screenshot(
                path=Path(folder, f"{path.stem}_{number:02}.png"), animations="disabled"
            )
        if not moved and deck.page.locator(f"{SHOWN} .gdlib-explorer").count():
            move_a_slider(deck)
            assert shown(deck) == cells, f"{where}: the arrow keys turned the slide"
            problems += [f"{where}, after a move: {misfit}" for misfit in misfits(deck)]
            moved = True
            deck.page.keyboard.press("PageDown")
        else:
            deck.page.keyboard.press("ArrowRight")
    if not moved and any("gd.explore." in c.source for c in lesson.cells if "outputs" in c):
        problems.append(f"{path.stem}: no slide has a live slider")
    assert not problems, "\n".join(problems)


def test_the_command_opens_its_lesson_and_a_link_opens_the_next_deck(lab):
    deck = ready(lab.visit())
    assert deck.path.name == "05_learning_rate.ipynb"
    assert shown(deck) == slides_of(lessons.read(lessons.find("5")))[0]
    deck.replace(0, "[back](01_hypothesis.ipynb)")
    deck.page.get_by_role("link", name="back", exact=True).first.click()
    deck.page.locator("body[data-gdlib-deck=running]").wait_for(state="attached")
    ready(deck)
    assert deck.evaluate("panel.context.path") == "01_hypothesis.ipynb"
    assert deck.evaluate("panel.node.querySelectorAll('.gdlib-explorer').length") > 0


def test_a_slide_that_holds_too_much_is_noticed(lab):
    slide = {"slideshow": {"slide_type": "slide"}}
    cells = [
        new_markdown_cell("line\n\n" * 30, metadata=slide),
        new_code_cell(f"wide = '{'x' * 200}'", metadata=slide),
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    deck = ready(lab.add(as_deck(new_notebook(cells=cells, metadata=kernel))))
    assert "too tall" in misfits(deck)[0]
    deck.page.keyboard.press("ArrowRight")
    assert "too wide" in misfits(deck)[0]
