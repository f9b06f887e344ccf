"""Engwall's acoustic vector: 16 line spectrum pairs and the RMS amplitude, 60 times a second."""

import numpy as np
from numpy.typing import NDArray

from glasshead.audio import Sound

RATE = 16_000
FRAME_RATE = 60
ORDER = 16
_WINDOW_SAMPLES = 384
_PRE_EMPHASIS = 0.97
_BLOCK_FRAMES = 2000
_MAX_RADIUS = 0.9995


def compute_acoustic_frames(sound: Sound) -> tuple[NDArray[np.floating], NDArray[np.floating]]:
    """Return the centre times of the 24 ms frames of `sound`, and 16 LSPs in radians and the RMS for each."""
    samples = sound.resample(RATE).samples
    count = max(0, (len(samples) - _WINDOW_SAMPLES) * FRAME_RATE // RATE + 1)
    # The hop is 266.67 samples; rounding it, and not each start, would drift 75 ms a minute.
    starts = np.rint(np.arange(count) * RATE / FRAME_RATE).astype(int)
    vectors = np.empty((count, ORDER + 1))
    for first in range(0, count, _BLOCK_FRAMES):
        frames = samples[starts[first : first + _BLOCK_FRAMES, None] + np.arange(_WINDOW_SAMPLES)].astype(
            np.float64
        )
        emphasised = np.diff(frames, prepend=frames[:, :1]) * _PRE_EMPHASIS + frames * (1 - _PRE_EMPHASIS)
        pairs = compute_line_spectrum_pairs(
            stabilize_filters(compute_covariance_lpc(emphasised * np.hamming(_WINDOW_SAMPLES)))
        )
        vectors[first : first + _BLOCK_FRAMES] = np.column_stack([pairs, np.sqrt((frames**2).mean(axis=1))])
    return (starts + _WINDOW_SAMPLES / 2) / RATE, vectors


def compute_covariance_lpc(frames: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return the covariance-method LPC coefficients 1, a₁ … a₁₆ of `frames`, shape (frames, 17)."""
    lagged = np.ascontiguousarray(
        np.lib.stride_tricks.sliding_window_view(frames, ORDER + 1, axis=1)[..., ::-1]
    )
    covariance = lagged.transpose(0, 2, 1) @ lagged
    # A trace of white noise keeps silence and pure tones solvable.
    floor = 1e-9 * covariance[:, :1, :1] + 1e-30
    solved = np.linalg.solve(covariance[:, 1:, 1:] + floor * np.eye(ORDER), -covariance[:, 1:, :1])
    return np.column_stack([np.ones(len(frames)), solved[..., 0]])


def stabilize_filters(filters: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return `filters` with unstable poles reflected into the unit circle, which preserves the spectrum."""
    filters = filters.copy()
    for row in np.flatnonzero(~_is_stable(filters)):
        poles = np.roots(filters[row])
        radii = np.maximum(np.abs(poles), 1e-12)
        filters[row] = np.poly(poles / radii * np.minimum(np.minimum(radii, 1 / radii), _MAX_RADIUS)).real
    return filters


def _is_stable(filters: NDArray[np.floating]) -> NDArray[np.bool]:
    """Return whether each filter's reflection coefficients, by the step-down recursion, are all under 1."""
    stable = np.ones(len(filters), bool)
    while filters.shape[1] > 1:
        stable &= np.abs(filters[:, -1]) < 1
        reflection = np.where(stable, filters[:, -1], 0)[:, None]
        filters = ((filters - reflection * filters[:, ::-1]) / (1 - reflection**2))[:, :-1]
    return stable


def compute_line_spectrum_pairs(filters: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return the root angles of A(z) ± z⁻¹⁷A(1/z) for each of `filters`, ascending, in radians."""
    padded = np.pad(filters, ((0, 0), (0, 1)))
    signs = (-1.0) ** np.arange(ORDER + 2)
    # The running sums divide out the roots at z = −1 and z = 1.
    symmetric = np.cumsum((padded + padded[:, ::-1]) * signs, axis=1) * signs
    antisymmetric = np.cumsum(padded - padded[:, ::-1], axis=1)
    return np.sort(np.hstack([_compute_root_angles(symmetric), _compute_root_angles(antisymmetric)]), axis=1)


def _compute_root_angles(palindromes: NDArray[np.floating]) -> NDArray[np.floating]:
    """On the unit circle a palindromic polynomial is a Chebyshev series in cos ω, of half its degree."""
    half = ORDER // 2
    series = palindromes[:, half:0:-1] * np.append(0.5, np.ones(half - 1))
    colleague = np.tile((np.eye(half, k=1) + np.eye(half, k=-1)) / 2, (len(series), 1, 1))
    colleague[:, 0, 1] = 1
    colleague[:, -1] -= series / 2
    return np.arccos(np.clip(np.linalg.eigvals(colleague).real, -1, 1))


def find_steady_frames(second_lsp: NDArray[np.floating]) -> slice:
    """Return one phone's frames without those at its ends where `second_lsp` is over one deviation from its mean."""
    steady_indices = np.flatnonzero(np.abs(second_lsp - second_lsp.mean()) <= second_lsp.std() + 1e-12)
    return slice(steady_indices[0], steady_indices[-1] + 1)
