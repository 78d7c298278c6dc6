"""`check` and `progress`, and their memory of the latest results."""

from dataclasses import replace
from difflib import get_close_matches

from gdlib.checking.catalogue import EXERCISES
from gdlib.checking.diagnosis import diagnose
from gdlib.checking.exercise import Exercise, Function
from gdlib.checking.feedback import Feedback, Progress

_latest: dict[str, Feedback] = {}


def check(name: str | Exercise, function: Function, *, explain: bool = True) -> Feedback:
    """Try `function` as the answer to an exercise, and name its mistake if it makes one.

    With `explain=False` a notebook folds the diagnosis away: for "find the bug" exercises.
    """
    exercise = name if isinstance(name, Exercise) else _look_up(name)
    if not callable(function):
        raise ValueError(
            "Give check the function itself, with no brackets after its name: "
            f'gd.check("{exercise.name}", {exercise.name}).'
        )
    _latest[exercise.name] = replace(diagnose(exercise, function), explain=explain)
    return _latest[exercise.name]


def progress(*names: str | Exercise) -> Progress:
    """The latest result for each of these exercises, or for all those checked so far."""
    keys = [name.name if isinstance(name, Exercise) else _known(name) for name in names]
    return Progress({key: _latest.get(key) for key in keys or _latest})


def _known(name: str) -> str:
    return name if name in _latest else _look_up(name).name


def _look_up(name: str) -> Exercise:
    if not isinstance(name, str):
        raise ValueError('Give the name of the exercise first, in quotes: gd.check("cost", cost).')
    if name not in EXERCISES:
        guess = "".join(f" Did you mean {x!r}?" for x in get_close_matches(name, EXERCISES, n=1))
        raise ValueError(
            f"There is no exercise {name!r}.{guess} The exercises are: {', '.join(EXERCISES)}."
        )
    return EXERCISES[name]
