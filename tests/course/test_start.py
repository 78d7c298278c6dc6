"""start.py's decisions, with pip and venv stood in for. .ci/run uses the real ones."""

import runpy
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

import pytest


class Clone:
    def __init__(self, folder):
        self.folder, self.pip_outcome = folder, 0

    def start(self, *arguments):
        """What `python start.py ARGUMENTS` does, as a list of steps."""
        self.script, self.steps = runpy.run_path(str(self.folder / "start.py")), []
        self.status = self.script["main"](*arguments)
        return self.steps

    def create(self, *_, **__):
        self.steps.append("venv")
        self.script["PYTHON"].parent.mkdir()
        self.script["PYTHON"].touch()

    def call(self, command, cwd):
        if command[2] != "pip":
            self.steps.append(" ".join(command[2:]))
            return 7
        self.steps.append(f"pip {command[-1]}")
        if self.pip_outcome is KeyboardInterrupt:
            raise KeyboardInterrupt
        return self.pip_outcome


@pytest.fixture
def clone(tmp_path, monkeypatch):
    shutil.copy(Path(__file__).parents[2] / "start.py", tmp_path)
    (tmp_path / "pyproject.toml").write_text("version = 1")
    clone = Clone(tmp_path)
    monkeypatch.setattr(venv, "create", clone.create)
    monkeypatch.setattr(subprocess, "call", clone.call)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    return clone


def test_it_installs_once_and_again_when_the_project_changes(clone):
    assert clone.start() == ["venv", "pip .", "gdlib.course lab"]
    assert clone.start() == ["gdlib.course lab"]
    (clone.folder / "pyproject.toml").write_text("version = 2")
    assert clone.start() == ["pip .", "gdlib.course lab"]


@pytest.mark.parametrize(
    ("arguments", "command"),
    [
        ("present 5", "present 5"),
        ("export out", "export out"),
        ("mine --port=1", "lab mine --port=1"),
    ],
)
def test_arguments_and_the_exit_status_pass_through(clone, arguments, command):
    assert clone.start(*arguments.split())[-1] == f"gdlib.course {command}"
    assert clone.status == 7


def test_the_test_extra_is_installed_once_and_serves_the_lessons_too(clone):
    clone.start()
    pip, tests = clone.start("test", "-k", "cost")
    assert pip == "pip .[test]"
    assert tests.startswith("pytest ") and tests.endswith(" -k cost")
    assert clone.start() == ["gdlib.course lab"]
    assert len(clone.start("test")) == 1


@pytest.mark.parametrize("outcome", [KeyboardInterrupt, -9])
def test_an_interrupted_install_starts_over(clone, outcome):
    clone.pip_outcome = outcome
    with pytest.raises((KeyboardInterrupt, SystemExit)):
        clone.start()
    clone.pip_outcome = 0
    assert clone.start() == ["venv", "pip .", "gdlib.course lab"]


def test_a_failed_download_does_not_cost_a_working_install(clone):
    clone.start()
    clone.pip_outcome = 1
    with pytest.raises(SystemExit, match="install failed"):
        clone.start("test")
    assert clone.start() == ["gdlib.course lab"]


def test_an_old_python_is_told_so(clone, monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 10, 0))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11"):
        clone.start()
    assert clone.steps == []
