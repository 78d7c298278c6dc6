"""Write the editions that an instructor hands out."""

from collections.abc import Sequence
from pathlib import Path

from gdlib.course import CourseError, lessons
from gdlib.course.editions import solved, without_solutions
from gdlib.course.handout import to_html
from gdlib.course.outputs import executed


def write_editions(paths: Sequence[Path], folder: Path, overwrite: bool = False) -> None:
    """Fill student/, solved/ and handouts/ in the folder, or none if a file is in the way."""
    taken = [file for path in paths for file in _files(path, folder) if file.exists()]
    if taken and not overwrite:
        raise CourseError(
            f"{taken[0]} exists, so nothing was written. Choose another folder, or add --overwrite."
        )
    for number, path in enumerate(paths, 1):
        print(f"[{number}/{len(paths)}] {path.name}", flush=True)
        lesson = lessons.read(path)
        student = without_solutions(lesson)
        contents = (
            lessons.to_bytes(student),
            lessons.to_bytes(executed(solved(lesson), path.parent, f"The solved {path.name}")),
            to_html(student, path.stem).encode(),
        )
        for file, content in zip(_files(path, folder), contents, strict=True):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
    print(f"Wrote student, solved and handouts in {folder}")


def _files(lesson: Path, folder: Path) -> tuple[Path, Path, Path]:
    return (
        folder / "student" / lesson.name,
        folder / "solved" / lesson.name,
        folder / "handouts" / f"{lesson.stem}.html",
    )
