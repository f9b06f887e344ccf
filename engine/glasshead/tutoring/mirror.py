"""Real-time articulation of a held vowel or sibilant, estimated from a short window of audio."""

from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.signal import welch
from scipy.special import expit

from glasshead.assessment import CLASSES, get_class_index, run_acoustic_model
from glasshead.audio import Sound
from glasshead.audio.endpointing import compute_frame_levels
from glasshead.head import Pose, get_phone_pose
from glasshead.lessons import Course, Item, load_courses
from glasshead.phones import PHONES, Phone
from glasshead.tutoring.drill_stimuli import get_minimal_pairs

WINDOW_SECONDS = 0.2
"""The duration of audio for one estimate. The acoustic model identifies shorter vowels poorly."""
_EDGE_SECONDS = 0.02
_MIN_VOWEL_PROBABILITY = 0.35
_SPECTRUM_RATE = 16000
_BANDS_HZ = ((100, 500), (500, 1800), (2600, 4000), (4000, 5500), (5500, 7500))
_MIN_SIBILANCE_DB, _PLACE_BOUNDARY_DB, _VOICING_BOUNDARY_DB, _LOGISTIC_SCALE_DB = 5, 2, -5, 2
_MIN_CONTRAST_PROBABILITY = 0.3
_MIN_SNR_DB = 10
_MIN_NOISE_FLOOR_DB = -75
_DIGITAL_SILENCE_DB = -110
_NOISE_HISTORY_LENGTH = 1500  # At least 30 s, which is longer than a breath.
_STARTUP_WINDOW_COUNT = 5
# A learner can hold eɪ and oʊ as [e] and [o], but not these.
_WIDE_DIPHTHONGS = ("aɪ", "aʊ", "ɔɪ")

VOWELS = tuple(phone for phone in CLASSES if phone.is_vowel and phone.ipa not in _WIDE_DIPHTHONGS)
SIBILANTS = tuple(PHONES[ipa] for ipa in ("s", "z", "ʃ", "ʒ"))


@dataclass(frozen=True)
class MirrorPair:
    """Two phones that can be held, with a minimal pair that names them."""

    phones: tuple[Phone, Phone]
    words: tuple[Item, Item]

    @property
    def is_voicing_contrast(self) -> bool:
        return self.phones[0].voiced != self.phones[1].voiced


@dataclass(frozen=True, eq=False)
class MirrorEstimate:
    pose: Pose
    """The mean of the phones' target poses, weighted by `probabilities`."""
    probabilities: dict[Phone, float]
    """The probability of each vowel, or of each sibilant; they sum to 1."""

    @property
    def phone(self) -> Phone:
        """The most probable phone."""
        return max(self.probabilities, key=self.probabilities.__getitem__)

    def compute_balance(self, pair: MirrorPair) -> float | None:
        """Return 0 for the first phone of `pair` and 1 for the second, or None if it is neither."""
        first, second = (self.probabilities.get(phone, 0.0) for phone in pair.phones)
        return second / (first + second) if first + second >= _MIN_CONTRAST_PROBABILITY else None


def list_mirror_pairs(course: Course) -> list[MirrorPair]:
    """Return the English contrasts between two vowels or two sibilants, those of `course` first.

    Voicing contrasts come last, because they do not move the tongue.
    """
    pairs: dict[str, MirrorPair] = {}
    for lesson in (*course.lessons, *load_courses()["english"].lessons):
        for pair in get_minimal_pairs(lesson)[:1] if lesson.language.startswith("en") else ():
            contrast = pair.words[0].explicit_contrast
            if contrast and contrast.target and contrast.error:
                phones = contrast.target, contrast.error
                if set(phones) <= set(VOWELS) or set(phones) <= set(SIBILANTS):
                    pairs.setdefault(contrast.key, MirrorPair(phones, pair.words))
    return sorted(pairs.values(), key=lambda pair: pair.is_voicing_contrast)


def estimate_held_phone(window: Sound, family: tuple[Phone, ...]) -> MirrorEstimate | None:
    """Estimate the articulation of a steady sound.

    Parameters
    ----------
    window
        About `WINDOW_SECONDS` of audio, at any sample rate.
    family
        The candidates: `VOWELS` or `SIBILANTS`.

    Returns
    -------
    MirrorEstimate or None
        None if the sound is not of `family`.
    """
    weights = _classify_sibilant(window) if family == SIBILANTS else _classify_vowel(window)
    if weights is None:
        return None
    pose = Pose(weights @ np.array([get_phone_pose(phone).values for phone in family]))
    return MirrorEstimate(pose, dict(zip(family, weights.tolist(), strict=True)))


def _classify_vowel(window: Sound) -> NDArray[np.floating] | None:
    """Return the mean frame posteriors of `VOWELS`, normalized, or None if they sum to under 0.35."""
    output = run_acoustic_model(window)
    is_inside = (output.times > _EDGE_SECONDS) & (output.times < window.duration - _EDGE_SECONDS)
    if not is_inside.any():
        return None
    weights = output.posteriors[is_inside].mean(axis=0)[[get_class_index(phone) for phone in VOWELS]]
    return weights / weights.sum() if weights.sum() >= _MIN_VOWEL_PROBABILITY else None


def _classify_sibilant(window: Sound) -> NDArray[np.floating] | None:
    """Return the probabilities of `SIBILANTS` from the spectrum, or None if it is not a sibilant's.

    The acoustic model is not used, because it labels a fricative with no adjacent vowel as silence.
    """
    frequencies, density = welch(window.resample(_SPECTRUM_RATE).samples, _SPECTRUM_RATE, nperseg=256)
    voice_bar, trough, postalveolar, *alveolar = (
        10 * np.log10(density[(frequencies >= low) & (frequencies < high)].mean() + 1e-16)
        for low, high in _BANDS_HZ
    )
    if max(alveolar) - trough < _MIN_SIBILANCE_DB:
        return None
    retracted = expit((postalveolar - max(alveolar) - _PLACE_BOUNDARY_DB) / _LOGISTIC_SCALE_DB)
    voiced = expit((voice_bar - max(postalveolar, *alveolar) - _VOICING_BOUNDARY_DB) / _LOGISTIC_SCALE_DB)
    return np.outer([1 - retracted, retracted], [1 - voiced, voiced]).ravel()


class NoiseGate:
    """Detects a held sound by its level above the quietest recent window.

    Both classifiers ignore gain, so without this gate steady room noise could pass for a phone.
    """

    def __init__(self) -> None:
        self._levels: deque[float] = deque(maxlen=_NOISE_HISTORY_LENGTH)
        self._window_count = 0

    def is_open(self, window: Sound) -> bool:
        """Add `window` to the history, and return whether most of it is 10 dB above the noise floor."""
        level = float(np.percentile(compute_frame_levels(window), 30))
        self._window_count += 1
        # Devices often start with digital silence, which is not the room's noise level.
        if level > _DIGITAL_SILENCE_DB or self._window_count > _STARTUP_WINDOW_COUNT:
            self._levels.append(level)
        return level >= max(min(self._levels, default=level), _MIN_NOISE_FLOOR_DB) + _MIN_SNR_DB
