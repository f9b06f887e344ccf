"""The smallest smooth correction that brings a motion within bounds at given frames.

The correction c minimizes ‖c‖² + Σ stiffness·violation², where the norm is that of a kernel with a bounded jerk
(Wendland's C⁴ function). The minimizer is a sum of kernels centred on the violated bounds, and the kernel's compact
support makes their Gram matrix banded. ADMM solves for the coefficients with one Cholesky factorization.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_ADMM_PENALTY = 6.0
_ADMM_RELAXATION = 1.7
_MAX_ITERATIONS = 200
_TOLERANCE = 2e-3


@dataclass(frozen=True, eq=False)
class Kernel:
    """How a correction spreads over time and over the dimensions of a motion."""

    support: float
    """Seconds from the centre at which it reaches zero. It is at half its height at 0.3 of this."""
    covariance: NDArray[np.floating]
    """Shape (dimensions, dimensions)."""


@dataclass(frozen=True, eq=False)
class Constraints:
    """Rows of `lower <= directions @ motion[frame_indices] <= upper`, in ascending order of frame."""

    frame_indices: NDArray[np.intp]
    directions: NDArray[np.floating]
    lower: NDArray[np.floating]
    upper: NDArray[np.floating]
    stiffness: NDArray[np.floating]
    """An isolated violation shrinks to 1 / (1 + stiffness) of its size, for a kernel of unit variance."""


def evaluate_wendland(distance: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return Wendland's C⁴ function: 1 at `distance` 0, and 0 from ±1 outwards."""
    radius = np.minimum(abs(distance), 1)
    return (1 - radius) ** 5 * (1 + radius * (5 + 8 * radius))


def _build_gram_bands(
    times: NDArray[np.floating], directions: NDArray[np.floating], kernels: Sequence[Kernel]
) -> NDArray[np.floating]:
    """Return the Gram matrix of the rows in LAPACK's lower banded form."""
    rows = np.arange(len(times))
    bandwidth = int((np.searchsorted(times, times + max(kernel.support for kernel in kernels)) - rows).max())
    columns = np.minimum(rows + np.arange(bandwidth)[:, None], rows[-1])
    padded = np.pad(directions, ((0, bandwidth - 1), (0, 0)))
    windows = np.lib.stride_tricks.sliding_window_view(padded, bandwidth, axis=0)
    bands = np.zeros(columns.shape)
    for kernel in kernels:
        coupling = np.einsum("rd,rdb->br", directions @ kernel.covariance, windows)
        bands += coupling * evaluate_wendland((times[columns] - times) / kernel.support)
    return bands


def compute_correction(
    motion: NDArray[np.floating],
    times: NDArray[np.floating],
    constraints: Constraints,
    kernels: Sequence[Kernel],
) -> NDArray[np.floating]:
    """Compute what to add to `motion` so that it satisfies `constraints`.

    Parameters
    ----------
    motion : shape (frames, dimensions)
    times : shape (frames,), seconds, increasing
    kernels : summed to give the prior covariance of the correction

    Returns
    -------
    The correction, shaped like `motion`. It is zero if no bound is violated.
    """
    # scipy.linalg is imported on first use, since the rest pose is drawn without it.
    from scipy.linalg import get_lapack_funcs

    correction = np.zeros(motion.shape)
    current = np.einsum("rd,rd->r", constraints.directions, motion[constraints.frame_indices])
    lower, upper = constraints.lower - current, constraints.upper - current
    projected, dual = np.clip(0, lower, upper), np.zeros(len(current))
    if not projected.any():
        return correction
    bands = _build_gram_bands(times[constraints.frame_indices], constraints.directions, kernels)
    bands[0] += 1 / _ADMM_PENALTY
    factorize, solve = get_lapack_funcs(("pbtrf", "pbtrs"), (bands,))
    factor, _ = factorize(bands, lower=1)
    shrinkage = constraints.stiffness / (constraints.stiffness + _ADMM_PENALTY)
    for _ in range(_MAX_ITERATIONS):
        coefficients, _ = solve(factor, projected - dual, lower=1)
        residual = -dual - coefficients / _ADMM_PENALTY
        relaxed = projected + dual + _ADMM_RELAXATION * residual
        projected = relaxed + shrinkage * (np.minimum(np.maximum(relaxed, lower), upper) - relaxed)
        dual = relaxed - projected
        if abs(residual).max() < _TOLERANCE:
            break

    centres, first_rows = np.unique(constraints.frame_indices, return_index=True)
    forces = np.add.reduceat(coefficients[:, None] * constraints.directions, first_rows)
    is_active = abs(forces).max(axis=1) > _TOLERANCE
    centre_times = times[centres[is_active]]
    for kernel in kernels:
        starts, stops = np.searchsorted(times, [centre_times - kernel.support, centre_times + kernel.support])
        shifts = forces[is_active] @ kernel.covariance
        for centre_time, start, stop, shift in zip(centre_times, starts, stops, shifts, strict=True):
            weights = evaluate_wendland((times[start:stop] - centre_time) / kernel.support)
            correction[start:stop] += weights[:, None] * shift
    return correction
