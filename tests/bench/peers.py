"""What nldp is compared with, written as someone fluent in NumPy and its neighbours would write it.

`peers.py WORK [ARGUMENT]` prints the seconds that the work took, imports left out, and its result.
"""

import sys
import time
from collections.abc import Callable

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import optimize, special
from sklearn.datasets import load_svmlight_file
from sklearn.linear_model import LogisticRegression

Array = NDArray[np.float64]


def sphere(rng: np.random.Generator, rows: int, truth: Array) -> tuple[Array, Array]:
    x = rng.standard_normal((rows, len(truth)))
    x /= np.sqrt(np.einsum("ij,ij->i", x, x))[:, None]
    return x, np.sign(x @ truth)


def privunit_mean(rng: np.random.Generator, x: Array, y: Array, eps: float) -> tuple[Array, float]:
    """Draws every user's report of y·x/‖x‖, and returns their mean and a report's variance."""

    def gain(c: float) -> float:
        density = np.exp(-c * c / 2) / np.sqrt(2 * np.pi)
        return float(density * np.expm1(eps) / (1 + np.expm1(eps) * special.ndtr(-c)))

    c = optimize.brentq(lambda c: c - gain(c), 0, 20)
    cap = special.ndtr(-c)
    in_cap = rng.random(len(x)) < np.exp(eps) * cap / (1 + np.expm1(eps) * cap)
    u = rng.random(len(x))
    t = -special.ndtri(np.where(in_cap, u * cap, cap + u * (1 - cap)))

    z = x * (y / np.sqrt(np.einsum("ij,ij->i", x, x)))[:, None]
    reports = rng.standard_normal(x.shape)  # z is a unit vector, so its lifted coordinate is 0
    z *= (t - np.einsum("ij,ij->i", reports, z))[:, None]
    reports += z
    return reports.mean(axis=0) / gain(c), 1 / gain(c) ** 2


def moment() -> float:
    """`generate sphere; learn moment`, returning the test error."""
    n, d = 1_000_000, 20
    rng = np.random.default_rng(1)
    truth = rng.standard_normal(d)
    x, y = sphere(rng, n, truth)
    public, _ = sphere(rng, 20_000, truth)
    test, test_y = sphere(rng, 20_000, truth)

    mean, variance = privunit_mean(rng, x, y, 1.0)
    m = len(public)
    ridge = 0.4 * np.sqrt(variance / n + (1 / n + 1 / m) / d)
    w = np.zeros(d)
    for _ in range(50):
        slope = np.tanh(public @ w / 2)
        gradient = public.T @ slope / (2 * m) - mean / 2 + ridge * w
        hessian = (public.T * (1 - slope**2)) @ public / (4 * m) + ridge * np.eye(d)
        step = np.linalg.solve(hessian, gradient)
        w -= step
        if gradient @ step < 1e-9:
            break
    return float(np.mean(np.sign(test @ w) != test_y))


def mixture(d: int, *sizes: int) -> list[tuple[Array, Array]]:
    """Samples of `generate mixture`, one of each size. Neither side draws unused rows."""
    rng = np.random.default_rng(1)
    centre = rng.standard_normal(d)
    centre *= 3 / np.linalg.norm(centre)
    parts = []
    for rows in sizes:
        y = rng.choice([-1.0, 1.0], rows)
        x = rng.standard_normal((rows, d))
        x += y[:, None] * centre
        parts.append((x, y))
    return parts


def baseline() -> float:
    private, test = mixture(500, 50_000, 1)
    return float(1 - LogisticRegression(fit_intercept=False).fit(*private).score(*test))


def sparse() -> float:
    """Splits the file 70, 10, 20, and scales it by the public rows, as `load` does."""
    features, y = load_svmlight_file(sys.argv[2])
    order = np.random.default_rng(1).permutation(len(y))
    x, y = features[order].toarray(), y[order]
    n, m = len(y) * 7 // 10, len(y) * 8 // 10
    spread = x[n:m].std(axis=0)
    x -= x[n:m].mean(axis=0)
    x /= np.where(spread > 0, spread, 1)
    return float(1 - LogisticRegression().fit(x[:n], y[:n]).score(x[m:], y[m:]))


def ftrl() -> float:
    """The same algebra as `learn ftrl`, with a plain ridge and no ball, which is less work."""
    (x, y), (public, _), (test, test_y) = mixture(1000, 20_000, 2000, 1)
    radius = np.median(np.linalg.norm(public, axis=1))
    x /= np.maximum(radius, np.linalg.norm(x, axis=1))[:, None]
    z = np.vstack([public / radius, np.sqrt(2) * np.eye(1000)])
    values, vectors = np.linalg.eigh(z.T @ z)
    fit = LogisticRegression(solver="newton-cholesky", fit_intercept=False, C=0.1).fit(x, y)
    noisy = z @ fit.coef_[0] + np.random.default_rng(2).normal(0, 0.1, len(z))
    w = vectors @ (vectors.T @ (z.T @ noisy) / values)
    return float(np.mean(np.sign(test @ w) != test_y))


def erm() -> float:
    """The best stump, returning its training error."""
    [(x, y)] = mixture(20, 1_000_000)
    best = 0.0
    for column in np.ascontiguousarray(x.T):
        below = np.cumsum(y[np.argsort(column)])
        best = max(best, np.abs(below[-1] - 2 * below).max())
    return (1 - best / len(y)) / 2


def read_csv() -> float:
    return len(pl.read_csv(sys.argv[2]))


def write_csv() -> float:
    x, y = sphere(np.random.default_rng(1), 200_000, np.ones(20))
    pl.DataFrame(np.column_stack([x, y])).write_csv(sys.argv[2])
    return len(y)


def loop() -> float:
    """Inside a function, where CPython's variables are quickest."""
    s = 0.0
    for i in range(1, 5_000_001):
        s = s + i * 0.5
    return s


def vector() -> float:
    x = np.arange(1.0, 1_000_001)
    return [float(np.sum(np.sqrt(x) * 2 + 1)) for _ in range(300)][-1]


WORK: list[Callable[[], float]] = [moment, baseline, sparse, ftrl, erm, read_csv, write_csv,
                                   loop, vector]


def main() -> None:
    work = next(work for work in WORK if work.__name__ == sys.argv[1])
    began = time.perf_counter()
    result = work()
    print(time.perf_counter() - began, result)


if __name__ == "__main__":
    main()
