"""The student's and the solved edition of a lesson, both made from its cell tags."""

import re
from copy import deepcopy

from nbformat import NotebookNode

from gdlib.course import CourseError

PYTHON_BLOCK = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)


def without_solutions(notebook: NotebookNode) -> NotebookNode:
    """A copy without the cells tagged `solution`. Hints stay."""
    edition = deepcopy(notebook)
    edition.cells = [cell for cell in edition.cells if not _tagged(cell, "solution")]
    return edition


def solved(notebook: NotebookNode) -> NotebookNode:
    """A copy, not yet run, with each solution's code above its exercise's closing check."""
    edition = deepcopy(notebook)
    exercise = None
    for cell in edition.cells:
        if _tagged(cell, "exercise"):
            exercise = cell
        elif _tagged(cell, "solution") and (block := PYTHON_BLOCK.search(cell.source)):
            if exercise is None:
                raise CourseError(f"This solution has no exercise of its own:\n{block[1]}")
            check = exercise.source.rstrip().splitlines()[-1]
            exercise.source = f"{block[1].rstrip()}\n\n\n{check}"
            exercise = None
    return edition


def _tagged(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])
