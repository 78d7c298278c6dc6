"""Standardize features, and use a θ that was learned on standardized ones."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from numpy.random import Generator

from gdlib.checking.answers import ANYTHING, AnyOf
from gdlib.checking.cases import SIZES, numbers
from gdlib.checking.exercise import Case, Exercise, Function, Mistake
from gdlib.inputs import Array
from gdlib.regression import add_intercept, hypothesis, standardize

MISSING_BRACKETS = "Python divides before it subtracts, so only μ is divided by σ. Check brackets."
NOT_CENTRED = "You divide by σ, but the features are not centred. What should an average house get?"
NOT_SCALED = "The features are not divided by their spread. What should σ be used for?"


def _tables(rng: Generator) -> Iterator[Case]:
    yield (np.array([[1.0, 10], [3, 40], [5, 70]]),)
    for m, n in SIZES:
        yield (numbers(rng, m, n, low=1, high=9) * np.arange(1, n + 1),)


def _population_standardize(features: Array) -> tuple[Array, Array, Array]:
    mu, sigma = features.mean(axis=0), features.std(axis=0)
    return (features - mu) / sigma, mu, sigma


def _wrong_table(formula: Function, axes: Any = (0, 0)) -> list[Function]:
    """Imitations with Z = formula(features, μ, σ), where μ and σ are taken along these axes."""

    def imitate(ddof: int, features: Array) -> Any:
        mu = features.mean(axis=axes[0], keepdims=True)
        sigma = features.std(axis=axes[1], keepdims=True, ddof=ddof)
        return formula(features, mu, sigma), ANYTHING, ANYTHING

    return [partial(imitate, 1), partial(imitate, 0)]


def _scale(features: Array, mu: Array, sigma: Array) -> Array:
    return (features - mu) / sigma


_standardize = Exercise(
    "standardize",
    standardize,
    _tables,
    [
        Mistake(
            "whole-table-statistics",
            "Your μ or σ is taken over the whole table, or along each row. "
            "Each feature needs its own. Which `axis` gives one number for each column?",
            *(
                imitation
                for axes in product((None, 0, 1), repeat=2)
                if axes != (0, 0)
                for imitation in _wrong_table(_scale, axes)
            ),
        ),
        Mistake(
            "variance-for-std",
            "You divide by the variance, which is in squared units. σ has the feature's own units.",
            *_wrong_table(lambda x, mu, sigma: _scale(x, mu, sigma**2)),
        ),
        Mistake(
            "not-scaled",
            NOT_SCALED,
            *_wrong_table(lambda x, mu, sigma: x - mu),
            *_wrong_table(lambda x, mu, sigma: x),
        ),
        Mistake("not-centred", NOT_CENTRED, *_wrong_table(lambda x, mu, sigma: x / sigma)),
        Mistake(
            "missing-brackets", MISSING_BRACKETS, *_wrong_table(lambda x, mu, sigma: x - mu / sigma)
        ),
        Mistake(
            "range-for-std",
            "You divide by the range. That is another way to scale, but this one uses σ.",
            *_wrong_table(lambda x, mu, sigma: _scale(x, mu, np.ptp(x, axis=0))),
            *_wrong_table(lambda x, mu, sigma: _scale(x, x.min(axis=0), np.ptp(x, axis=0))),
        ),
        Mistake(
            "statistics-after-scaling",
            "Your μ is 0, so it was measured after scaling. New houses will need the raw μ and σ.",
            lambda features: (ANYTHING, np.zeros(features.shape[1]), ANYTHING),
        ),
    ],
    returns="`(Z, mu, sigma)`",
    variants=[
        Mistake(
            "ddof-0",
            "One remark: your σ divides by m, and the lessons divide by m − 1 (`ddof=1`). "
            "Both work, but your numbers will differ a little from theirs.",
            _population_standardize,
        )
    ],
    one_feature_width=1,
)


def _new_houses(rng: Generator) -> Iterator[Case]:
    yield np.array([[3.0], [9]]), np.array([10.0, 4]), np.array([5.0]), np.array([2.0])
    for k, n in [(4, 1), (3, 2), (5, 3), (4, 2), (1, 2)]:
        features, mu = numbers(rng, k, n, low=1, high=9), numbers(rng, n, low=2, high=6)
        yield features, numbers(rng, n + 1, low=1, high=9), mu, numbers(rng, n, low=1.5)


def _predict(features: Array, theta: Array, mu: Array, sigma: Array) -> Array:
    return hypothesis(add_intercept(_scale(features, mu, sigma)), theta)


def _predict_from(formula: Function) -> Function:
    """An imitation that scales the new houses by formula(features, μ, σ)."""
    return lambda x, theta, mu, sigma: theta[0] + formula(x, mu, sigma) @ theta[1:]


_prediction = Exercise(
    "predict",
    _predict,
    _new_houses,
    [
        Mistake(
            "unscaled-input",
            "This θ was learned on standardized features, but you give it raw ones. "
            "What must happen to a new house first?",
            _predict_from(lambda x, mu, sigma: x),
        ),
        Mistake(
            "scaler-refit",
            "You take μ or σ from the new houses. θ only understands the scale "
            "that it was learned on. Which μ and σ were those?",
            _predict_from(lambda x, mu, sigma: _scale(x, x.mean(axis=0), x.std(axis=0))),
            # A single house has no sample σ.
            lambda x, theta, mu, sigma: (
                _predict(x, theta, *standardize(x)[1:]) if len(x) > 1 else ANYTHING
            ),
            _predict_from(lambda x, mu, sigma: _scale(x, x.mean(axis=0), sigma)),
        ),
        Mistake(
            "intercept-left-out",
            "Your prices leave out θ₀. What should the model predict for an average house?",
            lambda x, theta, mu, sigma: _predict(x, theta, mu, sigma) - theta[0],
        ),
        Mistake("not-scaled", NOT_SCALED, _predict_from(lambda x, mu, sigma: x - mu)),
        Mistake("not-centred", NOT_CENTRED, _predict_from(lambda x, mu, sigma: x / sigma)),
        Mistake(
            "missing-brackets", MISSING_BRACKETS, _predict_from(lambda x, mu, sigma: x - mu / sigma)
        ),
    ],
    returns="one price for each house",
    one_feature_width=1,
)


def _original_units(theta: Array, mu: Array, sigma: Array) -> Array:
    weights = theta[1:] / sigma
    return np.append(theta[0] - weights @ mu, weights)


original_units = Exercise(
    "original_units",
    _original_units,
    lambda rng: [case[1:] for case in _new_houses(rng)],
    [
        Mistake(
            "intercept-not-converted",
            "Your weights are right, but θ₀ is unchanged. It was the price of an average house. "
            "Now it must be the price when every raw feature is 0.",
            lambda theta, mu, sigma: _original_units(theta, 0 * mu, sigma),
        ),
        Mistake(
            "sign-flipped",
            "Your θ₀ moves the wrong way. Multiply out θ₁(x − μ)/σ, and follow the minus sign.",
            lambda theta, mu, sigma: _original_units(theta, -mu, sigma),
        ),
        Mistake(
            "times-sigma",
            "You multiply by σ. Each θ is the price of one σ of its feature: "
            "what is the price of one unit?",
            lambda theta, mu, sigma: _original_units(theta, mu, 1 / sigma),
            lambda theta, mu, sigma: _original_units(theta, mu / sigma**2, 1 / sigma),
        ),
        Mistake(
            "intercept-wrong",
            "Your weights are right, but θ₀ is not. Multiply out θ₁(x − μ)/σ for each feature. "
            "Which parts have no x in them?",
            lambda theta, mu, sigma: AnyOf(
                theta, test=lambda raw: np.allclose(raw[1:], theta[1:] / sigma)
            ),
        ),
    ],
    returns="θ for the raw features, with θ₀ first",
)

EXERCISES = [_standardize, _prediction, original_units]
