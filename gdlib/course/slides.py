"""A scratch JupyterLab that shows the lessons as slides, through jupyterlab-slideshow."""

from copy import deepcopy
from pathlib import Path

from jupyterlab.commands import get_app_dir
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from gdlib.course import lessons
from gdlib.course.slides_page import SCRIPT, STYLE


def as_deck(notebook: NotebookNode) -> NotebookNode:
    """A copy in which one key press moves one whole slide."""
    deck = deepcopy(notebook)
    for cell in deck.cells[1:]:
        # The extension does not know "-", and stops at every cell of a slide but its layers.
        if cell.metadata.get("slideshow", {}).get("slide_type", "-") == "-":
            cell.metadata["jupyterlab-slideshow"] = {"layer": "slide"}
    # It shows no layers on the last slide.
    end = new_markdown_cell("# Questions?", metadata={"slideshow": {"slide_type": "slide"}})
    deck.cells.append(end)
    return deck


def prepare(lesson: Path, scratch: Path) -> tuple[Path, list[str]]:
    """Fill the scratch folder. Return the deck, and the JupyterLab options that present it."""
    decks = scratch / "lessons"
    decks.mkdir()
    for path in [*lessons.shipped(), lesson]:  # all of them, so that links between them work
        (decks / path.name).write_bytes(lessons.to_bytes(as_deck(lessons.read(path))))
    page = Path(get_app_dir(), "static", "index.html").read_text(encoding="utf-8")
    added = (
        f'{{% raw %}}<style>{STYLE}</style><script type="module">{SCRIPT}</script>{{% endraw %}}'
    )
    page = page.replace("</body>", f"{added}</body>")
    (scratch / "index.html").write_text(page, encoding="utf-8")
    return decks / lesson.name, [
        f"--LabApp.templates_dir={scratch}",
        # The extension saves "presenting" as a setting, which `gdlib lab` must not inherit.
        f"--LabApp.user_settings_dir={scratch / 'settings'}",
        f"--LabApp.workspaces_dir={scratch / 'workspaces'}",
        "--expose-app-in-browser",
    ]
