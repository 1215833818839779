"""What nldp is compared with, written as someone fluent in NumPy and pandas would write it.

`peers.py moment N D` and `peers.py csv FILE` print the seconds that the work took, imports left out.
"""

import sys
import time

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import optimize, special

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


def moment(n: int, d: int) -> float:
    """`generate sphere; learn moment`, returning the test error."""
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


def main() -> None:
    began = time.perf_counter()
    if sys.argv[1] == "moment":
        result = moment(int(sys.argv[2]), int(sys.argv[3]))
    else:
        result = len(pd.read_csv(sys.argv[2]))
    print(time.perf_counter() - began, result)


if __name__ == "__main__":
    main()
