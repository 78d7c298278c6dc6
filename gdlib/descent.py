"""The loop that really takes each step."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from gdlib.bowl import Bowl
from gdlib.inputs import LARGEST_COST, as_amount, as_count, as_data, as_theta
from gdlib.regression import cost_of, slopes_of
from gdlib.run import Run


@np.errstate(over="ignore", invalid="ignore")
def descend(
    X: ArrayLike,
    y: ArrayLike,
    theta: ArrayLike,
    alpha: float,
    iterations: int,
    tolerance: float | None = None,
) -> Run:
    """Step θ ← θ − α∇J `iterations` times, or until every slope is below `tolerance`."""
    X, y = as_data(X, y)
    # Copies keep the verdict true if the caller edits the data later. Column order is faster.
    X, y = X.copy(order="F"), y.copy()
    theta, alpha = as_theta(theta, X), as_amount(alpha, "alpha")
    if tolerance is not None:
        tolerance = as_amount(tolerance, "tolerance")

    thetas, costs = [], []
    for _ in range(as_count(iterations, "iterations") + 1):
        errors = X.dot(theta) - y
        cost = cost_of(errors)
        if not cost <= LARGEST_COST:
            break
        thetas.append(theta)
        costs.append(cost)
        slopes = slopes_of(X, errors)
        if tolerance is not None and np.abs(slopes).max() < tolerance:
            break
        theta = theta - alpha * slopes
    return Run(np.array(thetas), np.array(costs), alpha, partial(Bowl, X, y))
