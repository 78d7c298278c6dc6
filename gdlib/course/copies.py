"""A student's own copies of the lessons. Nothing here replaces or deletes a notebook."""

import hashlib
import json
from itertools import count
from pathlib import Path

from gdlib.course import lessons

DEFAULT_FOLDER = "~/gdlib-lessons"
# Which version of each lesson the folder was last given. The student's edits play no part in it.
RECORD = ".gdlib-versions.json"


def copy_missing(folder: Path) -> list[Path]:
    """Put the lessons that the folder lacks into it, and return the new files."""
    copies = [folder / lesson.name for lesson in lessons.shipped()]
    return [copy for copy in copies if _create(copy, lessons.FOLDER / copy.name)]


def copy_fresh(lesson: Path, folder: Path) -> Path:
    """Put a clean copy of the lesson in the folder under the first free name."""
    for attempt in count():
        ending = {0: "", 1: "_fresh"}.get(attempt, f"_fresh_{attempt}")
        copy = folder / f"{lesson.stem}{ending}.ipynb"
        if _create(copy, lesson):
            break
    return copy


def outdated(folder: Path) -> list[Path]:
    """The lessons whose text or code has changed since the folder got its copy."""
    given = _versions(folder)
    known = [lesson for lesson in lessons.shipped() if lesson.name in given]
    return [lesson for lesson in known if given[lesson.name] != _version(lesson)]


def _create(copy: Path, lesson: Path) -> bool:
    """Write the copy unless its name is taken, and say whether it was written."""
    copy.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = copy.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(lesson.read_bytes())
    except BaseException:
        copy.unlink()  # Half a lesson would pass for the student's work from now on.
        raise
    versions = _versions(copy.parent) | {lesson.name: _version(lesson)}
    (copy.parent / RECORD).write_text(json.dumps(versions, indent=1), encoding="utf-8")
    return True


def _version(lesson: Path) -> str:
    # Plain json, because validating every lesson would slow each start.
    sources = ["".join(cell["source"]) for cell in json.loads(lesson.read_bytes())["cells"]]
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:16]


def _versions(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / RECORD).read_bytes()))
    except (FileNotFoundError, TypeError, ValueError):
        return {}
