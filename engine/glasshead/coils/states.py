"""Wang's §2.2: the static state, and each phone's feature states."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from glasshead.coils.segmentation import SynthesisSample
from glasshead.phones import Manner, Phone

_WINDOW_SECONDS = 0.02
_TWO_STATE_MANNERS = (Manner.STOP, Manner.AFFRICATE, Manner.LATERAL, Manner.TRILL)


def get_state_count(phone: Phone) -> int:
    """Return 2 for stops, diphthongs and liquids, and 1 for other phones."""
    return 2 if phone.manner in _TWO_STATE_MANNERS or phone.offglide or phone.ipa == "ɹ" else 1


def compute_static_state(sample: SynthesisSample, tongue: NDArray[np.bool_]) -> NDArray[np.floating]:
    """Return the mean of the 20 ms of silence in which the `tongue` channels vary least; NaN if there is no silence."""
    frames, channels = sample.values.shape
    period = (sample.times[-1] - sample.times[0]) / max(frames - 1, 1)
    width = max(2, round(_WINDOW_SECONDS / period)) if period else 2
    usable_frames = frames // width * width
    silent = sample.timeline.is_pause[sample.timeline.find_segment_indices(sample.times[:usable_frames])]
    windows = sample.values[:usable_frames].reshape(-1, width, channels)[
        silent.reshape(-1, width).all(axis=1)
    ]
    if not len(windows):
        return np.full(channels, np.nan)
    variance = np.nan_to_num(windows[:, :, tongue].var(axis=1), nan=1e6).sum(axis=1)
    return windows[variance.argmin()].mean(axis=0)


def compute_distance_from_static(
    displacements: NDArray[np.floating], groups: Sequence[NDArray[np.bool_]]
) -> NDArray[np.floating]:
    """Return the quantity that Eq. 1 maximizes: the sum over `groups` of the Euclidean norm of `displacements`."""
    return np.sum([np.sqrt(np.nansum(displacements[:, group] ** 2, axis=1)) for group in groups], axis=0)


def find_feature_time(
    sample: SynthesisSample, distance: NDArray[np.floating], start: float, end: float
) -> float:
    """Return the time of the maximum of `distance` from `start` to `end` (Eq. 1), or their mean if it has no frame."""
    frames = sample.get_frame_slice(start, end)
    if frames.start == frames.stop:
        return (start + end) / 2
    return float(sample.times[frames][distance[frames].argmax()])
