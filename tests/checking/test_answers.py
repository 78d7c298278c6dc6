"""Answers in many styles, each with the verdict that it must get. None means that it passes."""

import math
import random
import statistics

import numpy as np
import pandas as pd
import pytest

import gdlib as gd
from gdlib.checking.catalogue import EXERCISES


def slopes(X, y, t):
    return X.T @ (X @ t - y) / len(y)


def half_mse(X, y, t):
    return np.mean((X @ t - y) ** 2) / 2


def errors(x, y, a, b):
    return [a + b * size - price for size, price in zip(x, y, strict=True)]


def pair(x, y, a, b):
    e = errors(x, y, a, b)
    return sum(e) / len(x), sum(e[i] * x[i] for i in range(len(x))) / len(x)


def rms(e):
    return math.sqrt(np.mean(np.square(e)))


def fit(X, y):
    return np.linalg.lstsq(X, y)[0]


def scaled(f, mu, sigma):
    return (f - mu) / sigma, mu, sigma


def cost_loop(X, y, t, rows=range, add=True):
    total = 0
    for i in rows(len(y)):
        error = sum(t[j] * X[i][j] for j in range(len(t))) - y[i]
        print("error", error)
        total = total * add + error**2
    return total / (2 * len(y))


def matrix_gradient(X, y, t):
    X, y, t = np.matrix(X), np.matrix(y).T, np.matrix(t)
    return (X * t.T - y).T * X / len(X)


def running_sum(X, y, t):
    result, total = [], 0
    for column in X.T:
        total += (X @ t - y) @ column
        result.append(total / len(y))
    return result


def spoils_y(X, y, t):
    y -= X @ t
    return y @ y / 2 / len(y)


def step_into(make_target, sign=1):
    def step(X, y, t, alpha):
        temp = make_target(t)
        for j in range(len(t)):
            temp[j] = t[j] - sign * alpha * np.mean((X @ t - y) * X[:, j])
        return temp

    return step


def one_after_the_other(x, y, a, b, alpha):
    a -= alpha * pair(x, y, a, b)[0]
    b -= alpha * pair(x, y, a, b)[1]
    return a, b


def descent(gradient=slopes, cost=half_mse, extra=0, before=False, order=1):
    def descend(X, y, t, alpha, iterations):
        costs = np.zeros(iterations + extra)
        for i in range(iterations + extra):
            old, t = t, t - alpha * gradient(X, y, t)
            costs[i] = cost(X, y, old if before else t)
        return (t, costs)[::order]

    return descend


def in_place_descent(X, y, t, alpha, iterations):
    costs = [half_mse(X, y, t)]
    for _ in range(iterations):
        t -= alpha * slopes(X, y, t)
        costs.append(half_mse(X, y, t))
    return t, costs


def shared_temp(X, y, t, alpha, iterations):
    temp, costs = np.zeros(len(t)), []
    for _ in range(iterations):
        t = step_into(lambda _: temp)(X, y, t, alpha)
        costs.append(half_mse(X, y, t))
    return t, costs


def aliased_history(X, y, t, alpha, iterations):
    history = []
    for _ in range(iterations):
        t -= alpha * slopes(X, y, t)
        history.append(t)
    return t, [half_mse(X, y, each) for each in history]


def line_descent(step, cost=lambda *line: rms(errors(*line)) ** 2 / 2):
    def descend(x, y, a, b, alpha, iterations):
        costs = []
        while len(costs) < iterations:
            a, b = step(x, y, a, b, alpha)
            costs.append(cost(x, y, a, b))
        return a, b, costs

    return descend


def line_step(x, y, a, b, alpha):
    return np.array([a, b]) - alpha * np.array(pair(x, y, a, b))


def totals_outside(x, y, a, b, alpha, iterations):
    sum0, sum1, costs = 0, 0, []
    for _ in range(iterations):
        for size, error in zip(x, errors(x, y, a, b), strict=True):
            sum0, sum1 = sum0 + error, sum1 + error * size
        a, b = a - alpha * sum0 / len(x), b - alpha * sum1 / len(x)
        costs.append(rms(errors(x, y, a, b)) ** 2 / 2)
    return a, b, costs


def updates_inside(x, y, a, b, alpha):
    sum0 = sum1 = 0
    for size, price in zip(x, y, strict=True):
        error = a + b * size - price
        sum0, sum1 = sum0 + error, sum1 + error * size
        a, b = a - alpha * sum0 / len(x), b - alpha * sum1 / len(x)
    return a, b


def divided_inside(terms, divisor):
    total = 0
    for term in terms:
        total += term
        total /= divisor
    return total


def looked_up(x, y):
    return [y[x.index(size)] for size in x]


def until(go_on, gradient=slopes):
    def descend(X, y, t, alpha, tolerance):
        while go_on(gradient(X, y, t), tolerance):
            t = t - alpha * gradient(X, y, t)
        return t

    return descend


def line_until(is_done):
    def descend(x, y, a, b, alpha, tolerance):
        for _ in range(1000):
            s0, s1 = pair(x, y, a, b)
            a, b = a - alpha * s0, b - alpha * s1
            if is_done(s0, s1, tolerance):
                break
        return [a, b]

    return descend


def batches(order, stop=lambda m, size: m, divisor=None, prices=None):
    def one_pass(X, y, t, alpha, size, rng):
        rows = order(len(y), rng)
        X, y = X[rows], y[prices(len(y), rng) if prices else rows]
        for at in range(0, stop(len(y), size), size):
            A, b = X[at : at + size], y[at : at + size]
            t = t - alpha * A.T @ (A @ t - b) / (divisor(size) if divisor else len(b))
        return t

    return one_pass


def shuffled(m, rng):
    return rng.permutation(m)


def momentum(speed_up, move=lambda v, alpha: -alpha * v):
    def descend(X, y, t, alpha, beta, iterations):
        v = 0
        for _ in range(iterations):
            v = speed_up(v, slopes(X, y, t), alpha, beta)
            t = t + move(v, alpha)
        return t

    return descend


def true_or_nothing(features, house):
    if any(house < features.min(0)) or any(house > features.max(0)):
        return True


ANSWERS = {
    "line": [
        (None, lambda x, a, b: [a + b * size for size in x]),
        (None, lambda x, a, b: a + b * x),
        (None, lambda x, a, b: x.apply(lambda size: a + b * size)),
        (None, lambda x, a, b: (a + b * size for size in x)),
        ("thetas-swapped", lambda x, a, b: [a * size + b for size in x]),
        ("intercept-left-out", lambda x, a, b: b * x),
        ("wrong-shape", lambda x, a, b: a + b * x[0]),
        ("unknown", lambda x, a, b: [a + b * i for i in range(len(x))]),
    ],
    "line_through": [
        (None, lambda p, q, r, s: np.polyfit([p, r], [q, s], 1)[::-1]),
        ("wrong-shape", lambda p, q, r, s: np.polyfit([p, r], [q, s], 1)),
        ("run-over-rise", lambda p, q, r, s: (q - p * (r - p) / (s - q), (r - p) / (s - q))),
        ("intercept-wrong", lambda p, q, r, s: (q, (s - q) / (r - p))),
    ],
    "price_in_dollars": [
        (None, lambda s, a, b: round(a * 1000 + b * s)),
        ("intercept-not-converted", lambda s, a, b: a + b * s),
        ("size-not-converted", lambda s, a, b: (a + b * s) * 1000),
        ("left-in-thousands", lambda s, a, b: a + b * s / 1000),
        ("wrong-shape", lambda s, a, b: f"${a * 1000 + b * s:,.0f}"),
    ],
    "line_cost": [
        (None, lambda *c: statistics.mean(e * e for e in errors(*c)) / 2),
        (None, lambda x, y, a, b: ((a + b * x - y) ** 2).mean() / 2),
        ("times-m", lambda *c: 1 / 2 * len(c[0]) * sum(e**2 for e in errors(*c))),
        ("missing-m", lambda *c: sum(e**2 for e in errors(*c)) / 2),
        ("not-squared", lambda *c: np.mean(np.abs(errors(*c)))),
        ("unknown", lambda *c: rms(errors(*c))),
        ("unknown", lambda x, y, a, b: rms(errors(x, looked_up(x, y), a, b)) ** 2 / 2),
        ("unknown", lambda x, y, a, b: sum(e**2 for e in set(errors(x, y, a, b))) / 2 / len(x)),
        ("missing-brackets", lambda x, y, a, b: np.mean((y - a + b * x) ** 2) / 2),
        ("divided-in-loop", lambda *c: divided_inside(np.square(errors(*c)), 2 * len(c[0]))),
    ],
    "typical_error": [
        (None, lambda *c: math.hypot(*errors(*c)) / len(c[0]) ** 0.5),
        ("no-root", lambda *c: np.mean(np.square(errors(*c)))),
        ("factor-of-two", lambda *c: math.sqrt(np.mean(np.square(errors(*c))) / 2)),
        ("missing-m", lambda *c: math.hypot(*errors(*c))),
    ],
    "nudged_slope": [
        (None, lambda f, t: (f(t + 0.01) - f(t)) / 0.01),
        (None, lambda f, t: (f(t) - f(t - 0.01)) / 0.01),
        (None, lambda f, t: (f(t + 1e-10) - f(t - 1e-10)) / 2e-10),
        ("not-divided", lambda f, t: f(t + 1e-6) - f(t)),
        ("factor-of-two", lambda f, t: (f(t + 0.01) - f(t - 0.01)) / 0.01),
        ("sign-flipped", lambda f, t: (f(t) - f(t + 0.01)) / 0.01),
        ("nudge-too-large", lambda f, t: f(t + 1) - f(t)),
        # Multiplying by a nudge of 0.001 gives just what not dividing by one of 1e-6 gives.
        ("not-divided", lambda f, t: (f(t + 0.001) - f(t - 0.001)) / 2 * 0.001),
        ("missing-brackets", lambda f, t: f(t + 0.001) - f(t) / 0.001),
    ],
    "line_slopes": [
        (None, pair),
        ("factor-of-two", lambda *c: [s / 2 for s in pair(*c)]),
        ("wrong-shape", lambda *c: pair(*c)[::-1]),
        ("feature-left-out", lambda *c: (pair(*c)[0],) * 2),
        ("mean-times-mean", lambda *c: (pair(*c)[0], pair(*c)[0] * np.mean(c[0]))),
        ("missing-m", lambda *c: [s * len(c[0]) / 2 for s in pair(*c)]),
        ("missing-m", lambda *c: (pair(*c)[0], pair(*c)[1] * len(c[0]))),
        ("unknown", lambda x, y, a, b: pair(x, looked_up(x, y), a, b)),
    ],
    "line_step": [
        (None, line_step),
        ("not-simultaneous", one_after_the_other),
        ("sign-flipped", lambda x, y, a, b, alpha: line_step(x, y, a, b, -alpha)),
        ("integer-theta", lambda *c: tuple(map(int, line_step(*c)))),
        ("updated-in-loop", updates_inside),
    ],
    "line_descend": [
        (None, line_descent(line_step)),
        ("not-simultaneous", line_descent(one_after_the_other)),
        ("sum-not-reset", totals_outside),
        ("stale-history", line_descent(line_step, lambda *c: 3.5)),
        ("wrong-shape", lambda *c: line_descent(line_step)(*c)[:2]),
        ("updated-in-loop", line_descent(updates_inside)),
    ],
    "line_descend_until": [
        (None, line_until(lambda p, q, tol: abs(p) < tol and abs(q) < tol)),
        (None, line_until(lambda p, q, tol: abs(p) + abs(q) < tol)),
        ("stops-early", line_until(lambda p, q, tol: abs(p) < tol or abs(q) < tol)),
        ("stops-early", line_until(lambda p, q, tol: p < tol and q < tol)),
        ("stops-early", line_until(lambda p, q, tol: abs(q) < tol)),
        ("stops-early", line_until(lambda p, q, tol: abs(p + q) < tol)),
        ("stops-early", line_until(lambda p, q, tol: abs(p) < tol and q < tol)),
        ("stops-early", line_until(lambda p, q, tol: p < tol and abs(q) < tol)),
        (
            "sign-flipped",
            lambda x, y, a, b, alpha, tol: line_until(lambda p, q, tol: abs(p) + abs(q) < tol)(
                x, y, a, b, -alpha, tol
            ),
        ),
        (
            "unknown",
            lambda x, y, *c: line_until(lambda p, q, tol: abs(p) + abs(q) < tol)(
                x, looked_up(x, y), *c
            ),
        ),
    ],
    "distance_after": [
        (None, lambda d, a, c, k: d * math.prod([1 - a * c] * k)),
        ("sign-lost", lambda d, a, c, k: d * abs(1 - a * c) ** k),
        ("not-repeated", lambda d, a, c, k: d * (1 - a * c) * k),
    ],
    "parabola_limit": [
        (None, lambda x: 2 * len(x) / sum(size * size for size in x)),
        (None, lambda x: 2 / (x**2).mean()),
        ("square-of-sum", lambda x: 2 / np.mean(x) ** 2),
        ("unknown", lambda x: 2 / np.mean(np.unique(x) ** 2)),
    ],
    "hypothesis": [
        (None, lambda X, t: np.einsum("ij,j", X, t)[:, None]),
        (None, lambda X, t: X.values @ t),
        ("one-feature-only", lambda X, t: t[0] + t[1] * X[:, 1]),
        ("intercept-left-out", lambda X, t: X[:, 1:].dot(t[1:])),
        ("wrong-shape", lambda X, t: X * t),
        ("raises", lambda X, t: t @ X),
        ("sum-not-reset", lambda X, t: np.cumsum(X @ t)),
        ("integer-theta", lambda X, t: (X @ t).astype(int)),
        ("unknown", lambda X, t: t @ X if len(t) == len(X) else X @ t),
    ],
    "cost": [
        (None, cost_loop),
        (None, lambda X, y, t: np.matrix(X @ t - y) * np.matrix(X @ t - y).T / (2 * len(y))),
        (None, lambda *c: np.float32(half_mse(*c))),
        ("changes-input", spoils_y),
        ("example-skipped", lambda *c: cost_loop(*c, rows=lambda m: range(1, m))),
        ("one-example-only", lambda *c: cost_loop(*c, add=False)),
        ("factor-of-two", lambda X, y, t: np.mean((y - X @ t) ** 2)),
        ("wrong-m", lambda X, y, t: sum((X @ t - y) ** 2) / (2 * len(t))),
        ("square-of-sum", lambda X, y, t: np.sum(X @ t - y) ** 2 / (2 * len(y))),
        ("broadcast", lambda X, y, t: np.sum((X @ t[:, None] - y) ** 2) / (2 * len(y))),
        ("wrong-shape", lambda X, y, t: (X @ t - y) ** 2 / (2 * len(y))),
        ("one-feature-only", lambda X, y, t: half_mse(X[:, :2], y, t[:2])),
        ("not-attempted", lambda *c: print(half_mse(*c))),
        ("unknown", lambda *c: 3.5),
    ],
    "gradient": [
        (None, matrix_gradient),
        (None, lambda X, y, t: pd.DataFrame(X).mul(X @ t - y, axis=0).mean()),
        (
            None,
            lambda X, y, t: [
                (half_mse(X, y, t + d) - half_mse(X, y, t - d)) / 2e-4
                for d in 1e-4 * np.eye(len(t))
            ],
        ),
        ("sum-not-reset", running_sum),
        ("sign-flipped", lambda X, y, t: -2 * slopes(X, y, t)),
        ("missing-m", lambda X, y, t: X.T @ (y - X @ t)),
        ("error-squared", lambda X, y, t: X.T @ (X @ t - y) ** 2 / (2 * len(y))),
        ("broadcast", lambda X, y, t: X.T @ (X @ t - y[:, None]) / len(y)),
        ("feature-left-out", lambda X, y, t: np.mean(X @ t - y)),
        ("one-feature-only", lambda X, y, t: slopes(X, y, t)[:2]),
        ("wrong-m", lambda X, y, t: X.T @ (X @ t - y) / X.size),
        ("unknown", lambda X, y, t: abs(slopes(X, y, t))),
        ("missing-brackets", lambda X, y, t: X.T @ (X @ t - y / len(y))),
        ("divided-in-loop", lambda X, y, t: [divided_inside(c * (X @ t - y), len(y)) for c in X.T]),
        ("integer-theta", lambda *c: slopes(*c).astype(int)),
    ],
    "step": [
        (None, step_into(np.copy)),
        (None, step_into(list)),
        ("not-simultaneous", step_into(lambda t: t)),
        ("not-simultaneous", step_into(lambda t: t[:], sign=-1)),
        ("integer-theta", step_into(lambda t: np.array([0] * len(t)))),
        ("integer-theta", step_into(lambda t: np.array([0, 0]))),
        ("feature-left-out", lambda X, y, t, a: t - a * np.mean(X @ t - y)),
        ("broadcast", lambda X, y, t, a: t[:, None] - a * slopes(X, y, t[:, None])),
        ("times-m", lambda X, y, t, a: t - a * len(y) * X.T @ (X @ t - y)),
        ("not-attempted", lambda *c: ...),
        ("theta-not-updated", lambda X, y, t, a: t),
        ("slopes-summed", lambda X, y, t, a: t - a * sum(slopes(X, y, t))),
        ("missing-brackets", lambda X, y, t, a: (t - a) * slopes(X, y, t)),
        ("unknown", lambda X, y, t, a: t - a * half_mse(X, y, t)),
    ],
    "descend": [
        (None, descent()),
        (None, descent(before=True)),
        (None, in_place_descent),
        ("not-simultaneous", shared_temp),
        ("broadcast", lambda X, y, t, a, k: descent()(X, y, t[:, None], a, k)),
        ("stale-history", aliased_history),
        ("off-by-one", descent(extra=-1)),
        ("off-by-one", descent(lambda *c: 2 * slopes(*c), extra=1)),
        ("wrong-shape", descent(order=-1)),
        ("factor-of-two", descent(cost=lambda *c: 2 * half_mse(*c))),
        ("missing-m", descent(lambda X, y, t: X.T @ (X @ t - y))),
        ("sum-not-reset", descent(lambda *c: np.array(running_sum(*c)))),
        (
            "stale-gradient",
            lambda X, y, t, a, k: descent(lambda *_: slopes(X, y, t))(X, y, t, a, k),
        ),
        ("stale-history", descent(cost=lambda *c: 0)),
    ],
    "descend_until": [
        (None, until(lambda g, tol: np.linalg.norm(g) > tol)),
        (None, lambda X, y, *_: fit(X, y)),
        ("stops-early", until(lambda g, tol: all(abs(g) >= tol))),
        ("stops-early", until(lambda g, tol: g.max() > tol)),
        ("stops-early", until(lambda g, tol: abs(g.max()) > tol)),
        ("stops-early", until(lambda g, tol: abs(g).mean() > tol)),
        ("stops-early", until(lambda g, tol: abs(g).max() > 1e-3)),
        ("sign-flipped", until(lambda g, tol: abs(g).max() > tol, lambda *c: -slopes(*c))),
        ("unknown", until(lambda g, tol: abs(g).max() > tol, lambda *c: 50 * slopes(*c))),
    ],
    "standardize": [
        (None, lambda f: scaled(f, f.mean(0), f.std(0))),
        (None, lambda f: scaled(pd.DataFrame(f), pd.DataFrame(f).mean(), pd.DataFrame(f).std())),
        ("whole-table-statistics", lambda f: scaled(f, f.mean(), f.std())),
        ("whole-table-statistics", lambda f: scaled(f, f.mean(1)[:, None], f.std(1)[:, None])),
        ("variance-for-std", lambda f: scaled(f, f.mean(0), f.var(0))),
        ("not-scaled", lambda f: (f - f.mean(0), f.mean(0), f.std(0))),
        ("wrong-shape", lambda f: scaled(f, f.mean(0), f.std(0))[::-1]),
        ("wrong-shape", lambda f: gd.standardize(f)[0]),
        ("sign-flipped", lambda f: ((f.mean(0) - f) / f.std(0), f.mean(0), f.std(0))),
        ("whole-table-statistics", lambda f: scaled(f, f.mean(), f.var())),
    ],
    "predict": [
        (None, lambda f, t, mu, s: [t[0] + sum((row - mu) / s * t[1:]) for row in f]),
        ("unscaled-input", lambda f, t, mu, s: gd.add_intercept(f) @ t),
        ("scaler-refit", lambda f, t, mu, s: gd.add_intercept(gd.standardize(f)[0]) @ t),
        ("scaler-refit", lambda f, t, mu, s: t[0] + (f - f.mean(0)) / f.std(0) @ t[1:]),
        ("intercept-left-out", lambda f, t, mu, s: (f - mu) / s @ t[1:]),
        ("thetas-swapped", lambda f, t, mu, s: np.c_[(f - mu) / s, np.ones(len(f))] @ t),
        ("unscaled-input", lambda f, t, mu, s: f @ t[1:]),
    ],
    "r_squared": [
        (None, lambda y, h: 1 - np.mean((y - h) ** 2) / np.var(y)),
        ("share-unexplained", lambda y, h: np.mean((y - h) ** 2) / np.var(y)),
        ("least-squares-only", lambda y, h: pd.Series(y).corr(pd.Series(h)) ** 2),
    ],
    "held_out_error": [
        (None, lambda X, y, T, u: rms(T @ np.linalg.inv(X.T @ X) @ X.T @ y - u)),
        ("measured-on-training", lambda X, y, T, u: rms(X @ fit(X, y) - y)),
        ("fitted-on-test", lambda X, y, T, u: rms(T @ fit(T, u) - u)),
        ("fitted-on-test", lambda X, y, T, u: rms(T @ fit(np.r_[X, T], np.r_[y, u]) - u)),
        ("no-root", lambda X, y, T, u: 2 * gd.cost(T, u, fit(X, y))),
    ],
    "baseline_error": [
        (None, lambda y, u: rms([price - sum(y) / len(y) for price in u])),
        ("fitted-on-test", lambda y, u: u.std()),
    ],
    "is_extrapolating": [
        (None, lambda f, h: any(not min(c) <= v <= max(c) for c, v in zip(f.T, h, strict=True))),
        ("all-for-any", lambda f, h: all((h < f.min(0)) | (h > f.max(0)))),
        ("all-for-any", lambda f, h: all(h < f.min(0)) or all(h > f.max(0))),
        ("whole-table-statistics", lambda f, h: h.min() < f.min() or h.max() > f.max()),
        ("one-side-only", lambda f, h: (h > f.max(0)).any()),
        ("wrong-shape", lambda f, h: (h < f.min(0)) | (h > f.max(0))),
        ("not-attempted", true_or_nothing),
    ],
    "powers": [
        (None, lambda x, d: pd.DataFrame({k: x**k for k in range(1, d + 1)})),
        ("starts-at-zero", lambda x, d: np.vander(x, d, increasing=True)),
        ("off-by-one", lambda x, d: np.column_stack([x**k for k in range(1, d)])),
        ("wrong-shape", lambda x, d: [x**k for k in range(1, d + 1)]),
    ],
    "ridge_gradient": [
        (None, lambda X, y, t, p: slopes(X, y, t) + p / len(y) * np.r_[0, t[1:]]),
        ("intercept-penalised", lambda X, y, t, p: slopes(X, y, t) + p * t / len(y)),
        ("missing-m", lambda X, y, t, p: slopes(X, y, t) + p * np.r_[0, t[1:]]),
    ],
    "one_pass": [
        (None, batches(shuffled)),
        (None, batches(lambda m, rng: random.sample(range(m), m))),
        (None, lambda X, y, t, a, size, rng: gd.descend_in_batches(X, y, t, a, 1, size).thetas[-1]),
        ("no-shuffle", batches(lambda m, rng: np.arange(m))),
        ("last-batch-dropped", batches(shuffled, stop=lambda m, size: m // size * size)),
        ("last-batch-dropped", batches(shuffled, stop=lambda m, size: m - size)),
        ("wrong-batch-size", batches(shuffled, divisor=lambda size: size)),
        ("shuffled-apart", batches(shuffled, prices=shuffled)),
        ("missing-m", batches(shuffled, divisor=lambda size: 1)),
        ("unknown", batches(lambda m, rng: rng.integers(m, size=m))),
    ],
    "momentum_descend": [
        (None, momentum(lambda v, g, a, b: b * v + g)),
        (None, momentum(lambda v, g, a, b: b * v - a * g, lambda v, a: v)),
        ("velocity-reset", momentum(lambda v, g, a, b: g)),
        ("velocity-averaged", momentum(lambda v, g, a, b: b * v + (1 - b) * g)),
        ("sign-flipped", momentum(lambda v, g, a, b: b * v - g)),
    ],
}


@pytest.mark.parametrize(
    ("name", "mistake", "function"),
    [
        pytest.param(name, mistake, function, id=f"{name}-{number}-{mistake}")
        for name, answers in ANSWERS.items()
        for number, (mistake, function) in enumerate(answers)
    ],
)
def test_an_answer_gets_its_verdict(name, mistake, function):
    random.seed(0)
    feedback = gd.check(name, function)
    assert (feedback.mistake, feedback.passed) == (mistake, mistake is None)


def test_every_exercise_has_a_right_and_a_wrong_answer():
    for name in EXERCISES:
        assert {mistake is None for mistake, _ in ANSWERS[name]} == {True, False}
