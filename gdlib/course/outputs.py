"""Run a notebook and store outputs that read well without a kernel."""

from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from gdlib.course import CourseError, lessons

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def strip_widget_views(notebook: Mapping[str, Any]) -> None:
    """Leave each explorer its still picture: a saved widget reopens as "model not found"."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if "gdlib" in output.get("metadata", {}):
                output.get("data", {}).pop(WIDGET_VIEW, None)


def executed(notebook: NotebookNode, folder: Path, name: str) -> NotebookNode:
    """A copy with the outputs of a clean run in the folder: no exception and no warning."""
    # Imported here, because `gdlib lab` needs only the function above.
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, DeadKernelError

    notebook = deepcopy(notebook)
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        extra_arguments=["--IPKernelApp.log_level=ERROR"],  # its own log, not the cells' warnings
        coalesce_streams=True,
        record_timing=False,
        store_widget_state=False,
    )
    try:
        client.execute(cwd=str(folder))
    except (CellExecutionError, DeadKernelError) as error:
        raise CourseError(f"{name} did not run to its end.\n{error}") from error
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise CourseError(f"{name} gave a warning.\n{cell.source}\n\n{output.text}")
    strip_widget_views(notebook)
    return notebook


def refresh(path: Path) -> bool:
    """Store the outputs of a clean run in the file, and say whether it changed."""
    before = path.read_bytes()
    after = lessons.to_bytes(executed(lessons.read(path), path.parent, path.name))
    if path.read_bytes() != before:
        raise CourseError(f"{path.name} was edited while it ran. Refresh it again.")
    if after != before:
        draft = path.with_name(f".{path.name}.draft")
        draft.write_bytes(after)
        draft.replace(path)
    return after != before
