"""Every exercise of the lessons, by name."""

from gdlib.checking import (
    batch_exercises,
    curve_exercises,
    descent_exercises,
    fit_exercises,
    line_exercises,
    scaling_exercises,
)
from gdlib.checking.exercise import Exercise

EXERCISES: dict[str, Exercise] = {
    exercise.name: exercise
    for topic in (
        line_exercises,
        descent_exercises,
        scaling_exercises,
        fit_exercises,
        curve_exercises,
        batch_exercises,
    )
    for exercise in topic.EXERCISES
}
