"""Read what a function returned, whatever its style, and compare it with what is wanted."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Numbers: TypeAlias = NDArray[Any]
Answer: TypeAlias = tuple[Numbers, ...]  # one part for each value that the function returns


class AnyOf:
    """Stands for a value that has several right forms, or that only has to pass a test."""

    def __init__(self, *values: object, test: Callable[[Numbers], Any] | None = None) -> None:
        self.values = [_read_numbers(value) for value in values]
        self.test = test

    def fits(self, part: Numbers) -> bool:
        """Whether `part` has a shape that could be right."""
        return not self.values or any(part.shape == value.shape for value in self.values)

    def holds(self, part: Numbers, tolerance: float) -> bool:
        """Whether `part` is right."""
        if self.test:
            return self.fits(part) and bool(self.test(part))
        return any(is_close(part, value, tolerance) for value in self.values)


Wanted: TypeAlias = tuple[AnyOf, ...]
ANYTHING = AnyOf(test=lambda _: True)


def is_close(part: Numbers, value: Numbers, tolerance: float) -> bool:
    """Equal in shape, and in value up to a relative tolerance. NaN equals NaN."""
    if part.shape != value.shape:
        return False
    near = np.abs(np.subtract(part, value, dtype=float)) <= tolerance * np.abs(value) + 1e-7
    return bool((near & np.isfinite(value) | np.isnan(part) & np.isnan(value)).all())


def read_wanted(result: object) -> Wanted:
    """The result of a right function or of an imitation."""
    parts = result if isinstance(result, tuple) else (result,)
    return tuple(part if isinstance(part, AnyOf) else AnyOf(part) for part in parts)


def read_answer(result: object, count: int) -> Answer | None:
    """A student's result as `count` parts, or None if it is not that many groups of numbers."""
    try:
        if count == 1:
            return (_read_numbers(result),)
        parts = result if isinstance(result, tuple | list) else _read_numbers(result).ravel()
        return tuple(map(_read_numbers, parts)) if len(parts) == count else None
    except (TypeError, ValueError, OverflowError, RecursionError):
        return None


def _read_numbers(value: object) -> Numbers:
    """A copy without axes of length one, so that rows, columns and 1 × 1 tables all compare."""
    if isinstance(value, tuple | list):
        value = [_read_numbers(item) for item in value]
    array = np.array(value).squeeze()
    if array.dtype == object:
        return np.array([float(item) for item in array.flat]).reshape(array.shape)
    if array.dtype.kind not in "biuf":
        raise TypeError("Text and complex numbers are not answers.")
    return array if array.dtype == bool else array.astype(float)
