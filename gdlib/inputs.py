"""Turn what a student passes into arrays, or say what is wrong with it."""

import math
from numbers import Real
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[np.float64]

MOST_STEPS = 10_000_000  # every step is recorded, so this bounds the memory of a run
LARGEST_COST = 1e300  # histories end here, just short of overflow


def as_numbers(values: ArrayLike, name: str) -> Array:
    """Finite floats, at least one."""
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must hold only numbers, in rows of equal length. Leave out text and gaps."
        ) from error
    if array.size == 0:
        raise ValueError(f"{name} is empty. Check that your selection kept at least one row.")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} holds NaN or infinity. Drop those rows first, e.g. by dropna().")
    return array


def as_features(features: ArrayLike) -> Array:
    """Shape (m,) or (m, n)."""
    array = as_numbers(features, "features")
    if array.ndim not in (1, 2):
        raise ValueError(f"features has shape {array.shape}. Give one row for each example.")
    return array


def as_matrix(X: ArrayLike) -> Array:
    """Shape (m, n + 1)."""
    array = as_numbers(X, "X")
    if array.ndim != 2:
        raise ValueError(
            f"X must be a table, but has shape {array.shape}. Use X = gd.add_intercept(features)."
        )
    return array


def as_vector(values: ArrayLike, name: str, length: int, advice: str) -> Array:
    """Shape (length,). A single row or column is flattened, so that it cannot broadcast."""
    array = as_numbers(values, name)
    if array.size != length or max(array.shape, default=1) != length:
        raise ValueError(f"{name} has shape {array.shape}, not ({length},). {advice}")
    return array.reshape(length)


def as_data(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """X, and one y for each of its rows."""
    X = as_matrix(X)
    return X, as_vector(y, "y", len(X), "Give one value of y for each row of features.")


def as_theta(theta: ArrayLike, X: Array) -> Array:
    """One θ for each column of X."""
    advice = "Give one θ for each column of X; gd.add_intercept adds the column for θ₀."
    return as_vector(theta, "theta", X.shape[1], advice)


def as_amount(value: float, name: str, *, or_zero: bool = False) -> float:
    """A finite number above zero."""
    if isinstance(value, Real) and (0 < value < math.inf or (or_zero and value == 0)):
        return float(value)
    bound = "of 0 or more" if or_zero else "above 0"
    raise ValueError(f"{name} must be a number {bound}, such as 0.01, not {value!r}.")


def as_count(value: int, name: str, least: int = 0, most: int = MOST_STEPS) -> int:
    """A whole number in range; 1e3 counts as one."""
    if isinstance(value, Real) and least <= value <= most and value == int(value):
        return int(value)
    raise ValueError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}.")
