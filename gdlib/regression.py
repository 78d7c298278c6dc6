"""The formulas of the lessons, for m examples with n features.

X is (m, n + 1) and starts with a column of ones, y is (m,) and theta is (n + 1,).
"""

import numpy as np
from numpy.typing import ArrayLike

from gdlib.inputs import Array, as_data, as_features, as_matrix, as_theta


def add_intercept(features: ArrayLike) -> Array:
    """X: the features, (m, n) or (m,), behind a column of ones."""
    features = as_features(features)
    return np.column_stack([np.ones(len(features)), features])


def standardize(features: ArrayLike) -> tuple[Array, Array, Array]:
    """Z = (x − μ)/σ for each column, with its mean μ and sample standard deviation σ."""
    features = as_features(features)
    # σ itself is no test: for a column of 0.1s it comes out as 6e-17.
    constant = np.flatnonzero(np.ptp(features, axis=0) == 0)
    if constant.size:
        raise ValueError(
            f"Column {constant[0]} is constant, so it has no spread to scale by. "
            "Leave it out, and add the column of ones after scaling."
        )
    mu, sigma = features.mean(axis=0), features.std(axis=0, ddof=1)
    return (features - mu) / sigma, mu, sigma


def hypothesis(X: ArrayLike, theta: ArrayLike) -> Array:
    """The m predictions h = Xθ."""
    X = as_matrix(X)
    return X @ as_theta(theta, X)


def cost(X: ArrayLike, y: ArrayLike, theta: ArrayLike) -> float:
    """J(θ), half the mean squared error."""
    X, y = as_data(X, y)
    return cost_of(hypothesis(X, theta) - y)


def gradient(X: ArrayLike, y: ArrayLike, theta: ArrayLike) -> Array:
    """The n + 1 slopes of J at θ."""
    X, y = as_data(X, y)
    return slopes_of(X, hypothesis(X, theta) - y)


def cost_of(errors: Array) -> float:
    """J = eᵀe / 2m, from the errors e = Xθ − y."""
    return float(errors.dot(errors)) / (2 * len(errors))


def slopes_of(X: Array, errors: Array) -> Array:
    """∇J = Xᵀe / m, from the errors e = Xθ − y."""
    slopes: Array = errors.dot(X) / len(errors)
    return slopes
