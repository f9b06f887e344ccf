"""The time alignment of two words, phone by phone."""

import numpy as np
from numpy.typing import NDArray

from glasshead.animated_speech import AnimatedSpeech
from glasshead.lessons.contrast import find_phone_difference


def find_differing_ranges(first: AnimatedSpeech, second: AnimatedSpeech) -> tuple[range, range]:
    """Return the indices of the phones of each word, excluding their common prefix and suffix."""
    start, first_phones, second_phones = find_phone_difference(
        *([timed.phone for timed in word.speech.phones] for word in (first, second))
    )
    return range(start, start + len(first_phones)), range(start, start + len(second_phones))


def align_times(first: AnimatedSpeech, second: AnimatedSpeech) -> NDArray[np.float64]:
    """Return corresponding times in the two words.

    Returns
    -------
    ndarray, shape (2, point_count)
        Non-decreasing times in seconds, one row for each word: the boundaries of the speech, and the peaks
        of the common phones and of the substituted ones.
    """
    first_range, second_range = find_differing_ranges(first, second)
    prefix_count = first_range.start + min(len(first_range), len(second_range))
    suffix_count = len(first.speech.phones) - first_range.stop
    index_pairs = [
        *((index, index) for index in range(prefix_count)),
        *((first_range.stop + offset, second_range.stop + offset) for offset in range(suffix_count)),
    ]
    peaks = [(first.animation.peaks[i], second.animation.peaks[j]) for i, j in index_pairs]
    starts = (first.speech.phones[0].start, second.speech.phones[0].start)
    ends = (first.speech.phones[-1].end, second.speech.phones[-1].end)
    return np.maximum.accumulate(
        np.array([(0, 0), starts, *peaks, ends, (first.duration, second.duration)])
    ).T
