"""Check a student's function by what it does, and name the mistake that it makes."""

from gdlib.checking.checker import check, progress
from gdlib.checking.exercise import Exercise, Mistake
from gdlib.checking.feedback import Feedback, Progress

__all__ = ["Exercise", "Feedback", "Mistake", "Progress", "check", "progress"]
