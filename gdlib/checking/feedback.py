"""What the student sees: a block in a notebook, and plain text elsewhere."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import TypeAlias

Details: TypeAlias = tuple[tuple[str, str], ...]  # rows of a label and a value

GREEN, AMBER, GREY = "#2e9e5b", "#d98324", "#8a8a8a"


@dataclass(frozen=True, repr=False)
class Feedback:
    """The result of one check. `mistake` is None if it passed."""

    exercise: str
    mistake: str | None
    advice: str
    details: Details = ()
    explain: bool = True  # False folds the diagnosis away, until the student asks for it

    @property
    def passed(self) -> bool:
        """Whether the function is right."""
        return self.mistake is None

    @property
    def message(self) -> str:
        """The advice, then the case that shows the problem."""
        return "\n".join([self.advice, *(f"  {label}: {value}" for label, value in self.details)])

    @property
    def _heading(self) -> str:
        mark, status, _ = _look(self)
        return f"{mark} {self.exercise}: {status}."

    def __repr__(self) -> str:
        return f"{self._heading} {self.message}"

    def _repr_html_(self) -> str:
        advice = re.sub("`([^`]+)`", r"<code>\1</code>", escape(self.advice))
        advice = advice.replace("\n\n", "<br><br>")
        body = f"<strong>{escape(self._heading)}</strong> {advice}{_rows(self.details)}"
        if not self.explain and not self.passed:
            summary = "<strong>✗ Not right yet.</strong> Look for the bug, or open this for a clue."
            body = f"<details><summary>{summary}</summary>{body}</details>"
        return _block(body, _look(self)[2])


@dataclass(frozen=True, repr=False)
class Progress:
    """The latest feedback for each exercise, or None if it has not been checked."""

    results: Mapping[str, Feedback | None]

    @property
    def passed(self) -> int:
        """How many of the exercises pass."""
        return sum(bool(result and result.passed) for result in self.results.values())

    @property
    def _heading(self) -> str:
        if not self.results:
            return "No exercise has been checked yet."
        return f"{self.passed} of {len(self.results)} pass."

    @property
    def _details(self) -> Details:
        looks = {name: _look(result) for name, result in self.results.items()}
        return tuple((f"{mark} {name}", status) for name, (mark, status, _) in looks.items())

    def __repr__(self) -> str:
        return "\n".join([self._heading, *(f"{name}: {status}" for name, status in self._details)])

    def _repr_html_(self) -> str:
        colour = GREEN if 0 < self.passed == len(self.results) else GREY
        return _block(f"<strong>{self._heading}</strong>{_rows(self._details)}", colour)


def _look(feedback: Feedback | None) -> tuple[str, str, str]:
    """A mark, a status in words, and a colour that only repeats what they say."""
    if feedback is None:
        return "○", "not checked yet", GREY
    if feedback.passed:
        return "✓", "passed", GREEN
    if feedback.mistake == "not-attempted" and not feedback.details:
        return "○", "not attempted yet", GREY
    return "✗", f"not yet ({feedback.mistake})", AMBER


def _rows(details: Details) -> str:
    cells = "".join(
        f'<span>{escape(label)}</span><span style="font-family:monospace">{escape(value)}</span>'
        for label, value in details
    )
    style = "display:grid;grid-template-columns:max-content 1fr;gap:0 1em;margin-top:.4em"
    return f'<div style="{style}">{cells}</div>' if details else ""


def _block(body: str, colour: str) -> str:
    # The text takes the theme's colour. The classes stop a pair of $ signs becoming mathematics.
    return (
        f'<div class="gdlib-feedback tex2jax_ignore mathjax_ignore" style="border-left:4px solid '
        f"{colour};background:{colour}1a;padding:.5em .8em;max-width:52em;line-height:1.5;"
        f'overflow-wrap:anywhere">{body}</div>'
    )
