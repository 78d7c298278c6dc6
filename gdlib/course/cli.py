"""The command line. Each command imports what it needs, so that none waits for another's."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from gdlib.course import CourseError, copies, lessons


def lab(folder: Path, options: Sequence[str]) -> None:
    """Copy the lessons that FOLDER lacks, and open the first in JupyterLab."""
    from gdlib.course.server import serve

    copies.copy_missing(folder)
    print(f"Your lessons are in {folder}")
    first = next(iter(lessons.shipped()), Path("none"))
    serve(folder / first.name, options)


def refresh(notebooks: Sequence[str]) -> None:
    """For authors: run lessons and store their outputs."""
    from gdlib.course import outputs

    for path in [lessons.find(name) for name in notebooks] or lessons.shipped():
        print(path.name, "refreshed" if outputs.refresh(path) else "unchanged", flush=True)


def _folder(name: str) -> Path:
    return Path(name).expanduser().resolve()


def main(argv: Sequence[str] | None = None) -> None:
    """Run the command that the arguments name."""
    argv = sys.argv[1:] if argv is None else argv
    parser = ArgumentParser(prog="gdlib")
    commands = parser.add_subparsers(required=True)
    p = commands.add_parser("lab")
    p.add_argument("folder", nargs="?", type=_folder, default=str(copies.DEFAULT_FOLDER))
    p.set_defaults(run=lab)
    p = commands.add_parser("refresh")
    p.add_argument("notebooks", nargs="*")
    p.set_defaults(run=refresh)
    own = list(takewhile(lambda word: not word.startswith("--"), argv))
    arguments = vars(parser.parse_args(own))
    run = arguments.pop("run")
    if run is lab:
        arguments["options"] = argv[len(own) :]
    try:
        run(**arguments)
    except (CourseError, OSError) as error:
        sys.exit(str(error))
