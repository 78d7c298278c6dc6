"""Put values and shapes into short text that is the same on every machine."""

import numpy as np

from gdlib.checking.answers import Numbers
from gdlib.checking.exercise import Exercise
from gdlib.checking.feedback import Details
from gdlib.checking.trial import Trial

MOST_SHOWN = 24


def compare_values(exercise: Exercise, trial: Trial) -> Details:
    """The case, with the student's value beside the right one."""
    named = zip(exercise.parameters, trial.case, strict=False)
    theirs = trial.result if trial.answer is None else trial.answer
    return (
        ("given", ", ".join(f"{name} = {show(value)}" for name, value in named)),
        ("yours", show(theirs)),
        ("right", show(tuple(part.values[0] for part in trial.wanted))),
    )


def describe_inputs(exercise: Exercise, trial: Trial) -> Details:
    """The call, and the shape of each argument."""

    def describe(value: object) -> str:
        if not isinstance(value, np.ndarray):
            return f"= {show(value)}"
        return f"is a list of {len(value)}" if exercise.takes_lists else f"has shape {value.shape}"

    named = zip(exercise.parameters, trial.case, strict=False)
    return (
        ("call", exercise.call),
        ("given", ", ".join(f"{name} {describe(value)}" for name, value in named)),
    )


def describe_answer(value: object) -> str:
    """Its shape in words, such as "3 numbers, then one number"."""
    if isinstance(value, tuple) and 0 < len(value) <= MOST_SHOWN:
        return ", then ".join(map(describe_answer, value))
    array = _as_array(value)
    if array is None:
        return _name_kind(value)
    if array.ndim == 0:
        return "True or False" if array.dtype == bool else "one number"
    if array.ndim == 1:
        return f"{array.size} {'truth values' if array.dtype == bool else 'numbers'}"
    return f"a {' × '.join(map(str, array.shape))} table"


def show(value: object) -> str:
    """The value with rounded numbers, or only its shape if it is long."""
    if isinstance(value, tuple) and 0 < len(value) <= MOST_SHOWN:
        parts = ", ".join(map(show, value))
        return parts if len(value) == 1 else f"({parts})"
    array = _as_array(value)
    if array is None or array.size > MOST_SHOWN:
        return describe_answer(value)
    if array.ndim:
        return f"[{', '.join(map(show, array))}]"
    # Rounding hides noise such as 1e-17, and adding zero turns -0 into 0.
    return str(array) if array.dtype == bool else f"{round(float(array), 9) + 0.0:.6g}"


def _as_array(value: object) -> Numbers | None:
    try:
        array = np.asarray(value)
    except (TypeError, ValueError):
        return None
    return array if array.dtype.kind in "biuf" else None


def _name_kind(value: object) -> str:
    if value is None:
        return "None"
    if isinstance(value, str):
        return "text"
    return str(getattr(value, "formula", f"a {type(value).__name__}"))
