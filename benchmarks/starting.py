"""Time a second `python start.py`, in a temporary clone: `python -m benchmarks.starting`."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.cells import ROOT
from benchmarks.report import row, table
from tests.browser.lab import Lab, open_browser, start_server

STARTS = 3
INSTALL_SECONDS = 900


def time_start(clone, home, browser):
    """Seconds until the server answers, and until the first lesson is open with an idle kernel."""
    options = ["--no-browser", "--port=0", "--LabApp.expose_app_in_browser=True"]
    arguments, start = ["start", str(home / "lessons"), *options], time.perf_counter()
    with start_server(arguments, home, environment={"PYTHONPATH": str(clone)}) as server:
        answers = time.perf_counter() - start
        lab = Lab(server, browser, "gdlib")
        lab.visit()
        usable = time.perf_counter() - start
        lab.context.close()
    return answers, usable


def main():
    with TemporaryDirectory() as folder, open_browser() as browser:
        home, clone = Path(folder), Path(folder) / "clone"
        subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
        install = [sys.executable, clone / "start.py", "--help"]
        subprocess.run(install, check=True, capture_output=True, timeout=INSTALL_SECONDS)
        time_start(clone, home, browser)  # the first start copies the lessons
        starts = [time_start(clone, home, browser) for _ in range(STARTS)]
    table(f"A second `python start.py`, median of {STARTS}", "until", "seconds")
    stages = "the server answers", "the lesson is open and its kernel idle, with an empty cache"
    for stage, seconds in zip(stages, zip(*starts, strict=True), strict=True):
        row(stage, f"{median(seconds):.1f}")


if __name__ == "__main__":
    main()
