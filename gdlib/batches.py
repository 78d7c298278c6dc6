"""Descent on a few examples at a time, with momentum and a shrinking α."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gdlib.bowl import Bowl
from gdlib.inputs import LARGEST_COST, MOST_STEPS, Array, as_amount, as_count, as_data, as_theta
from gdlib.regression import slopes_of


class Trail(NamedTuple):
    """θ, J on all the data, and the passes made over it, at the start and after each step."""

    thetas: Array
    costs: Array
    passes: Array


@np.errstate(over="ignore", invalid="ignore")
def descend_in_batches(
    X: ArrayLike,
    y: ArrayLike,
    theta: ArrayLike,
    alpha: float,
    passes: int,
    batch_size: int,
    *,
    momentum: float = 0.0,
    shrink: float = 0.0,
    seed: int = 0,
) -> Trail:
    """Shuffle for each pass p, then step v ← βv + ∇J, θ ← θ − αv/(1 + shrink·p) on each batch."""
    X, y = as_data(X, y)
    theta, alpha = as_theta(theta, X), as_amount(alpha, "alpha")
    momentum = as_amount(momentum, "momentum", or_zero=True)
    shrink = as_amount(shrink, "shrink", or_zero=True)
    m, firsts = len(y), range(0, len(y), as_count(batch_size, "batch_size", 1))

    rng, velocity = np.random.default_rng(seed), np.zeros_like(theta)
    history, seen = [theta], [0]
    for done in range(as_count(passes, "passes", most=MOST_STEPS // len(firsts))):
        order, rate = rng.permutation(m), alpha / (1 + shrink * done)
        shuffled_X, shuffled_y = X[order], y[order]
        for first in firsts:
            batch = slice(first, first + firsts.step)
            rows = shuffled_X[batch]
            velocity = momentum * velocity + slopes_of(rows, rows.dot(theta) - shuffled_y[batch])
            theta = theta - rate * velocity
            history.append(theta)
            seen.append(seen[-1] + len(rows))

    thetas = np.array(history)
    costs = Bowl(X, y).costs(thetas)
    kept = np.logical_and.accumulate(costs <= LARGEST_COST)
    return Trail(thetas[kept], costs[kept], np.array(seen)[kept] / m)
