"""Run a student's code quietly and against the clock, and put its exceptions into words."""

import dis
import io
import linecache
import math
import re
import sys
import time
import traceback
import warnings
import weakref
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

import numpy as np

LIBRARIES = sys.stdlib_module_names | {"gdlib", "numpy", "pandas"}
LONGEST_QUOTE = 160


class OutOfTime(BaseException):
    """The deadline has passed. Not an Exception, so that `except Exception` lets it through."""


class guarded:
    """`with guarded(seconds):` hides prints and warnings, and raises OutOfTime at the deadline.

    It works by tracing, the one way that needs neither signals nor the main thread.
    A single long call into compiled code is not interrupted.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    def __enter__(self) -> None:
        self._owner = sys._getframe(1)
        self._earlier = sys.gettrace(), self._owner.f_trace, self._owner.f_trace_opcodes
        self._silence = ExitStack()
        self._silence.enter_context(redirect_stdout(_Sink()))
        self._silence.enter_context(redirect_stderr(_Sink()))
        self._silence.enter_context(warnings.catch_warnings(action="ignore"))
        self._silence.enter_context(np.errstate(all="ignore"))
        self._deadline, self._active = time.monotonic() + self._seconds, True
        self._watch()

    def __exit__(self, *_: object) -> None:
        if self._active:
            self._active, self._deadline = False, math.inf
            sys.settrace(self._earlier[0])
            self._owner.f_trace, self._owner.f_trace_opcodes = self._earlier[1:]
            self._silence.close()

    def _watch(self) -> None:
        if not self._active:
            return
        for frame, _ in traceback.walk_stack(sys._getframe(1)):
            if frame is self._owner or _is_students(frame):
                self._follow(frame)
            if frame is self._owner:
                break
        sys.settrace(self._on_call)

    def _on_call(self, frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_name == "_find_and_load" and self._deadline < math.inf:
            # A first import can take seconds, and stopping it would leave a broken module.
            self._seconds, self._deadline = self._deadline - time.monotonic(), math.inf
            return self._on_import
        if time.monotonic() > self._deadline and frame.f_globals is not globals():
            raise self._alarm()
        return self._follow(frame) if _is_students(frame) else None

    def _follow(self, frame: FrameType) -> Any:
        frame.f_trace = self._on_line
        frame.f_trace_opcodes = _spins_in_place(frame.f_code)
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, _: object) -> Any:
        if time.monotonic() > self._deadline and event in ("line", "opcode"):
            if frame is self._owner:
                self.__exit__()  # this line may be the one that was about to call it
            raise self._alarm()
        return self._on_line

    def _on_import(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "return":
            self._deadline = time.monotonic() + self._seconds
        return self._on_import

    def _alarm(self) -> OutOfTime:
        # Python drops a trace function that raises. If a bare `except:` discards the alarm,
        # start watching again.
        alarm = OutOfTime()
        weakref.finalize(alarm, self._watch)
        return alarm


class _Sink(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


def describe_error(error: BaseException) -> str:
    """One sentence with the exception and, if it has one, the student's own line."""
    reason = re.sub(r" at 0x[0-9a-fA-F]+| \([^()]*[/\\][^()]*\.py\)", "", str(error))
    what = _shorten(f"{type(error).__name__}: {reason}").rstrip(":. ")
    lines = [
        linecache.getline(frame.f_code.co_filename, number or 0)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if _is_students(frame)
    ]
    if lines and lines[-1].strip():
        return f"Your line `{_shorten(lines[-1])}` raised {what}."
    return f"Your function raised {what}."


def _is_students(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    return package not in LIBRARIES and "-packages" not in frame.f_code.co_filename


@lru_cache
def _spins_in_place(code: CodeType) -> bool:
    """`while True: pass` is one instruction that jumps to itself and never starts a new line."""
    jumps = (step for step in dis.get_instructions(code) if step.opname == "JUMP_BACKWARD")
    return any(jump.argval == jump.offset for jump in jumps)


def _shorten(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"
