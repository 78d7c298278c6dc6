"""The command line. Each command imports what it needs, so that none waits for another's."""

import io
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from gdlib.course import CourseError, copies, lessons


def lab(folder: Path, options: Sequence[str]) -> None:
    """Copy the lessons that FOLDER lacks, and open the first in JupyterLab."""
    from gdlib.course import server

    copies.copy_missing(folder)
    print(f"Your lessons are in {folder}")
    where = "" if folder == _folder(copies.DEFAULT_FOLDER) else f' "{folder}"'
    for lesson in copies.outdated(folder):
        print(
            f"There is a newer {lesson.name}. To put it beside yours, run\n"
            f"  gdlib fresh {lesson.stem}{where}\n"
            '  (with "python start.py" in place of "gdlib", if that is how you start)'
        )
    server.serve(folder / lessons.FIRST, options)


def fresh(lesson: str, folder: Path) -> None:
    """Put a clean copy of LESSON beside yours in FOLDER."""
    print(f"The clean copy is {copies.copy_fresh(lessons.find(lesson), folder)}")


def present(lesson: str, options: Sequence[str]) -> None:
    """Run a scratch copy of LESSON and show it as slides."""
    from gdlib.course import server, slides

    path = lessons.file_or_lesson(lesson)
    with TemporaryDirectory(prefix="gdlib-slides-", ignore_cleanup_errors=True) as scratch:
        print(f"Presenting a scratch copy of {path.name}. Changes to it are not kept.")
        deck, deck_options = slides.prepare(path, Path(scratch))
        server.serve(deck, [*deck_options, *options])


def export(folder: Path, notebooks: Sequence[str], overwrite: bool) -> None:
    """Write a student edition, a solved edition and HTML handouts into FOLDER."""
    from gdlib.course.export import write_editions

    write_editions(_chosen(notebooks), folder, overwrite)


def refresh(notebooks: Sequence[str]) -> None:
    """For authors: run lessons and store their outputs."""
    from gdlib.course import outputs

    for path in _chosen(notebooks):
        print(path.name, "refreshed" if outputs.refresh(path) else "unchanged", flush=True)


def main(argv: Sequence[str] | None = None) -> None:
    """Run the command that the arguments name."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # A Windows pipe may lack a folder's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    argv = (sys.argv[1:] if argv is None else argv) or ["--help"]
    own = argv
    if argv[0] in ("lab", "present"):
        # Split by hand: argparse would take the 9999 of "--port 9999" for the folder.
        own = list(takewhile(lambda word: word in ("-h", "--help") or word[:1] != "-", argv))
    arguments = vars(_parser(options=argv[len(own) :]).parse_args(own))
    try:
        arguments.pop("run")(**arguments)
    except (CourseError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped.")


def _parser(options: Sequence[str]) -> ArgumentParser:
    parser = ArgumentParser(prog="gdlib", description="Lessons on gradient descent.")
    commands = parser.add_subparsers(required=True)

    def command(run: Callable[..., None]) -> ArgumentParser:
        added = commands.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        added.set_defaults(run=run)
        return added

    runs: list[Callable[..., None]] = [lab, fresh, present, export, refresh]
    opening, copying, presenting, exporting, refreshing = (command(run) for run in runs)
    for each in (copying, presenting):
        each.add_argument("lesson", metavar="LESSON", help="its number or name")
    for each in (opening, copying):
        each.add_argument(
            "folder",
            metavar="FOLDER",
            nargs="?",
            type=_folder,
            default=copies.DEFAULT_FOLDER,
            help="default: %(default)s",
        )
    for each in (opening, presenting):
        each.epilog = "Options after that, such as --port=8899 or --no-browser, go to JupyterLab."
        each.set_defaults(options=options)
    exporting.add_argument("folder", metavar="FOLDER", type=_folder)
    exporting.add_argument("--overwrite", action="store_true", help="replace files that exist")
    for each in (exporting, refreshing):
        each.add_argument(
            "notebooks",
            metavar="NOTEBOOK",
            nargs="*",
            default=[],
            help="a lesson's number or name, or a file; default: every lesson",
        )
    return parser


def _folder(name: str) -> Path:
    return Path(name).expanduser().resolve()


def _chosen(names: Sequence[str]) -> list[Path]:
    return [lessons.file_or_lesson(name) for name in names] or lessons.shipped()
