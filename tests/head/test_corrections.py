"""The banded solver of bounded, smooth corrections."""

import numpy as np
import pytest
from scipy.optimize import minimize

from glasshead.head.corrections import Constraints, Kernel, compute_correction, evaluate_wendland

TIMES = np.arange(60) / 100


@pytest.mark.parametrize("seed", range(5))
def test_the_correction_matches_a_dense_minimization(seed):
    rng = np.random.default_rng(seed)
    motion, directions = rng.normal(size=(60, 2)), rng.normal(size=(12, 2))
    frames, lower = np.sort(rng.integers(60, size=12)), rng.normal(size=12)
    upper = np.where(rng.random(12) < 0.3, np.inf, lower + rng.random(12))
    stiffness = rng.uniform(1, 50, 12)
    kernels = [Kernel(0.2, np.array([[1, 0.4], [0.4, 0.5]])), Kernel(0.08, 0.3 * np.eye(2))]
    prior = sum(
        np.kron(evaluate_wendland((TIMES[:, None] - TIMES) / k.support), k.covariance) for k in kernels
    )
    factor = np.linalg.cholesky(prior + 1e-9 * np.eye(120)).reshape(60, 2, 120)
    jacobian = np.einsum("rd,rdk->rk", directions, factor[frames])

    def compute_cost(weights):
        values = (directions * motion[frames]).sum(axis=1) + jacobian @ weights
        violations = values - np.clip(values, lower, upper)
        return weights @ weights + stiffness @ violations**2, 2 * (
            weights + (stiffness * violations) @ jacobian
        )

    expected = factor @ minimize(compute_cost, np.zeros(120), jac=True, method="L-BFGS-B", tol=1e-12).x
    constraints = Constraints(frames, directions, lower, upper, stiffness)
    assert compute_correction(motion, TIMES, constraints, kernels) == pytest.approx(expected, abs=0.05)


@pytest.mark.parametrize(("lower", "expected_peak"), [(-1, 0), (3, 3)])
def test_only_a_violated_bound_corrects_and_only_within_the_support(lower, expected_peak):
    constraints = Constraints(np.array([30]), np.ones((1, 1)), *np.array([[lower], [np.inf], [1e4]]))
    correction = compute_correction(np.zeros((60, 1)), TIMES, constraints, [Kernel(0.1, np.ones((1, 1)))])
    assert correction[30, 0] == pytest.approx(expected_peak, abs=0.01)
    assert not correction[:20].any() and not correction[41:].any()
