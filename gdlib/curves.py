"""Curves as linear models: powers of a feature, and the ridge penalty that tames them."""

import math

import numpy as np
from numpy.typing import ArrayLike

from gdlib.bowl import Bowl
from gdlib.inputs import Array, as_amount, as_count, as_data, as_numbers, as_vector


def powers(x: ArrayLike, degree: int) -> Array:
    """The features x, x², … up to `degree`, as columns."""
    x = as_numbers(x, "x")
    x = as_vector(x, "x", x.size, "Give a single feature.")
    return x[:, np.newaxis] ** np.arange(1, as_count(degree, "degree", 1, 100) + 1)


def ridge(X: ArrayLike, y: ArrayLike, penalty: float) -> Array:
    """The θ with the lowest J + penalty/2m · (θ₁² + … + θₙ²), solved directly. θ₀ goes free."""
    X, y = as_data(X, y)
    # The penalty is the squared error of n made-up examples, each asking one θ to be zero.
    pull = math.sqrt(as_amount(penalty, "penalty", or_zero=True)) * np.eye(X.shape[1])[1:]
    return Bowl(np.vstack([X, pull]), np.append(y, np.zeros(len(pull)))).bottom
