"""The cost as a quadratic bowl: its bottom, its α limit, and any run in closed form."""

import math
from collections.abc import Iterable
from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gdlib.inputs import LARGEST_COST, Array, as_amount, as_count, as_data, as_theta
from gdlib.regression import cost_of, slopes_of
from gdlib.run import Run, Verdict

BLOCK_ROWS = 4096  # small enough for the processor's cache
NEGLIGIBLE = 1e-13  # a share of a column that only rounding leaves


def condense(blocks: Iterable[Array]) -> tuple[Array, Array]:
    """An X and y of at most n + 2 rows with the same cost, at every θ, as these rows of [X y].

    QR only rotates the errors, which keeps their length. Cholesky finds the same R from XᵀX
    much sooner, but can lose half the digits, so it gets only blocks where it loses under four.
    """
    parts, m = [], 0
    for block in blocks:
        m += len(block)
        if len(block) >= BLOCK_ROWS:
            gram = block.T @ block
            with suppress(np.linalg.LinAlgError):  # raised if columns nearly repeat each other
                np.linalg.cholesky(gram - 1e-4 * np.diag(gram.diagonal()))
                parts.append(np.linalg.cholesky(gram).T)
                continue
        parts.append(np.asarray(np.linalg.qr(block, mode="r")))
    rows = np.asarray(np.linalg.qr(np.vstack(parts), mode="r"))
    rows = rows * math.sqrt(len(rows) / m)
    return rows[:, :-1], rows[:, -1]


class Bowl:
    """All that descent needs to know of X and y, from one pass over their rows."""

    def __init__(self, X: ArrayLike, y: ArrayLike) -> None:
        X, y = as_data(X, y)
        largest = max(X.max(), -X.min())
        if not (1e-100 < largest < 1e100 and np.abs(y).max() < 1e100):
            raise ValueError("X or y is too large to square, or X is all but zero. Change units.")
        self.X, self.y = condense(
            np.column_stack([X[row : row + BLOCK_ROWS], y[row : row + BLOCK_ROWS]])
            for row in range(0, len(y), BLOCK_ROWS)
        )
        self.bottom, self.flat_directions = _solve(self.X, self.y)
        self.lowest_cost = cost_of(self.X @ self.bottom - self.y)

        rank = X.shape[1] - len(self.flat_directions)
        _, lengths, directions = np.linalg.svd(self.X, full_matrices=False)
        self.curvatures: Array = lengths[:rank] ** 2 / len(self.y)  # eigenvalues of XᵀX/m
        self.directions: Array = directions[:rank]  # their eigenvectors, steepest first
        steepest, flattest = float(self.curvatures[0]), float(self.curvatures[-1])
        self.alpha_limit = 2 / steepest
        self.best_alpha = 2 / (steepest + flattest)
        self.condition = steepest / flattest if flattest else math.inf

    def __repr__(self) -> str:
        return f"A bowl with α limit {self.alpha_limit:.4g} and lowest cost {self.lowest_cost:.6g}."

    def excess(self, theta: Array) -> float:
        """J(θ) − Jmin, without subtracting two nearly equal numbers."""
        return cost_of(self.X @ (theta - self.bottom))

    def is_at_bottom(self, theta: Array) -> bool:
        """Whether J(θ) is within a millionth of the lowest cost."""
        return self.excess(theta) <= 1e-6 * self.lowest_cost + 1e-20 * cost_of(self.y)

    def judge(self, start: Array, end: Array, alpha: float) -> Verdict:
        """The verdict on a run from `start` to `end`."""
        arrived = self.is_at_bottom(end)
        if alpha > self.alpha_limit and not (arrived and self.is_at_bottom(start)):
            return "diverged"
        return "converged" if arrived else "unfinished"

    def descend(self, theta: ArrayLike, alpha: float, iterations: int) -> Run:
        """The run that `gd.descend` would make, without taking its steps."""
        alpha, steps = as_amount(alpha, "alpha"), np.arange(as_count(iterations, "iterations") + 1)
        return Run(*self.leap(as_theta(theta, self.X), alpha, steps), alpha, lambda: self)

    @np.errstate(all="ignore")
    def leap(self, start: Array, alpha: float, steps: NDArray[np.int_]) -> tuple[Array, Array]:
        """θ and J after each of these rising numbers of steps, ending before overflow."""
        # Along a direction of curvature λ, k steps cover 1 − (1 − αλ)ᵏ of the way down.
        rates, k = alpha * self.curvatures, steps[:, np.newaxis]
        covered = np.where(rates < 0.5, -np.expm1(k * np.log1p(-rates)), 1 - (1 - rates) ** k)
        reach = np.where(rates > 0, covered / self.curvatures, alpha * k)
        slopes = self.directions @ slopes_of(self.X, self.X @ start - self.y)
        thetas = start - _product(reach * slopes, self.directions)
        costs = self.costs(thetas)
        kept = np.logical_and.accumulate(costs <= LARGEST_COST)
        return thetas[kept], costs[kept]

    def costs(self, thetas: Array) -> Array:
        """J for each row of `thetas`."""
        costs: Array = np.square(_product(thetas, self.X.T) - self.y).mean(axis=1) / 2
        return costs


def _product(left: Array, right: Array) -> Array:
    """left @ right on one core. BLAS threads would go on spinning while the browser draws."""
    product: Array = np.einsum("ij,jk", left, right)
    return product


def _solve(X: Array, y: Array) -> tuple[Array, Array]:
    """The shortest θ of lowest cost, and the directions (rows) in which the cost never changes."""
    # With columns of equal length, a feature in tiny units is not mistaken for a repeated one.
    norms = np.linalg.norm(X, axis=0)
    norms[norms == 0] = 1
    left, lengths, right = np.linalg.svd(X / norms)
    rank = np.count_nonzero(lengths > NEGLIGIBLE * lengths[0])
    theta = (y @ left[:, :rank] / lengths[:rank]) @ right[:rank] / norms
    flat = np.linalg.qr((right[rank:] / norms).T).Q.T
    return theta - (flat @ theta) @ flat, flat
