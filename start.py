"""Install the course into .venv and open it. docs/commands.md lists the other commands."""

import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "gdlib-installed.txt"
UNFINISHED = b"unfinished"
COMMANDS = ("lab", "fresh", "present", "export", "refresh", "-h", "--help")


def install(extra: str = "") -> None:
    """Bring .venv up to date, unless it already holds this pyproject.toml from this folder."""
    wanted = bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes() + extra.encode()
    before = STAMP.read_bytes() if STAMP.exists() else b""
    if PYTHON.exists() and before.startswith(wanted):
        return
    print(f"Installing into {VENV}. The first time, this takes a few minutes.", flush=True)
    if before == UNFINISHED or not PYTHON.exists():  # pip trusts a package that it half wrote
        before = b""
        shutil.rmtree(VENV, ignore_errors=True)
        VENV.mkdir(exist_ok=True)
        STAMP.write_bytes(UNFINISHED)
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    STAMP.write_bytes(UNFINISHED)
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "-e", f".{extra}"]
    status = subprocess.call(pip, cwd=ROOT)
    if status:
        if status == 1:  # pip gave up by itself, so what worked before still works
            STAMP.write_bytes(before)
        sys.exit("The install failed. Check the internet connection and run this again.")
    STAMP.write_bytes(wanted)


def main(*arguments: str) -> int:
    """Run the tests or a gdlib command, `lab` if none is named, and return its exit status."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"The course needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    first = arguments[0] if arguments else ""
    if first == "test":
        install("[test]")
        # loadscope keeps the cells of a notebook together and in order.
        command = ["pytest", "-n=auto", "--maxprocesses=4", "--dist=loadscope", *arguments[1:]]
    else:
        install()
        command = ["gdlib.course", *([] if first in COMMANDS else ["lab"]), *arguments]
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the command to answer
    return subprocess.call([str(PYTHON), "-m", *command], cwd=ROOT if first == "test" else None)


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("\nThe install was stopped. Run this again to finish it.")
