"""Dynamic features and maximum-likelihood parameter generation (Wang's Eqs. 8–11)."""

import numpy as np
from numpy.typing import NDArray

WINDOWS = np.array([[0, 1, 0], [-0.5, 0, 0.5], [1, -2, 1]])
"""Static, delta and delta-delta, over frames t − 1, t and t + 1."""


def append_deltas(static: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return `static`, shape (frames, channels), with its deltas as (frames, 3, channels). The ends repeat."""
    padded = np.pad(static, ((1, 1), (0, 0)), mode="edge")
    return np.einsum("wk,tck->twc", WINDOWS, np.lib.stride_tricks.sliding_window_view(padded, 3, axis=0))


def solve_mlpg(means: NDArray[np.floating], variances: NDArray[np.floating]) -> NDArray[np.floating]:
    """Solve W′Σ⁻¹W c = W′Σ⁻¹μ for frames × 3 × channels of diagonal Gaussians, in linear time."""
    from scipy.linalg import solveh_banded

    frames, _, channels = means.shape
    if frames < 3:
        return means[:, 0]
    # W's three taps in each row, with those that fall off an end folded onto the end frame.
    taps = np.tile(WINDOWS, (frames, 1, 1))
    for frame, outside in ((0, 0), (-1, 2)):
        taps[frame, :, 1] += taps[frame, :, outside]
        taps[frame, :, outside] = 0
    precision = 1 / variances
    bands, rhs = np.zeros((3, frames + 2, channels)), np.zeros((frames + 2, channels))
    for column in range(3):
        rows = slice(column, column + frames)
        rhs[rows] += np.einsum("tw,twc->tc", taps[..., column], precision * means)
        for row in range(column, 3):
            bands[row - column, rows] += np.einsum(
                "tw,twc->tc", taps[..., column] * taps[..., row], precision
            )
    return np.column_stack(
        [
            solveh_banded(bands[:, 1:-1, channel], rhs[1:-1, channel], lower=True)
            for channel in range(channels)
        ]
    )
