"""Whether a recording can be assessed at all, and which phones its quality masks."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from glasshead.assessment.acoustic_model import AcousticOutput
from glasshead.assessment.alignment import MAX_RECORDING_SECONDS
from glasshead.assessment.phone_classes import SILENCE
from glasshead.assessment.result import Cause, PhoneError, PhoneErrorKind
from glasshead.assessment.spectrum import HOP, RATE, compute_levels, compute_power_spectrum, preprocess_audio
from glasshead.audio import Sound

_MIN_SPEECH_DB = -88
"""Relative to full scale: about one step of a 16-bit file."""
_QUIET_ROOM_DB = -50
_MIN_SPEECH_FRAMES = 6
_MAX_CLIPPED_FRACTION = 0.25
_EDGE_SAMPLES = RATE // 100
_CLICK_FRAMES = 3
_NARROW_BAND_DB = 38


class AudioQuality:
    """Level measurements of one recording."""

    def __init__(self, sound: Sound) -> None:
        self.sound = sound
        self.samples = preprocess_audio(sound)
        self.levels = compute_levels(self.samples)
        self.peak = float(self.levels.max())

    def find_unusable_cause(self, output: AcousticOutput, *, is_lone_consonant: bool = False) -> Cause | None:
        """Return why the recording cannot be assessed, given the acoustic models' `output`, or None.

        A fricative said alone resembles noise, so `is_lone_consonant` lets either model find the speech.
        """
        speech_frame_count = np.count_nonzero(output.posteriors[:, SILENCE] < 0.3)
        has_peaks = [np.exp(log_probs[:, SILENCE].min()) < 0.5 for log_probs in output.english_outputs]
        has_speech = speech_frame_count >= _MIN_SPEECH_FRAMES and all(has_peaks)
        if self.peak < _MIN_SPEECH_DB or not (has_speech or (is_lone_consonant and any(has_peaks))):
            return Cause.SILENCE if self.peak < _QUIET_ROOM_DB else Cause.NOISE
        if self._compute_clipped_fraction() > _MAX_CLIPPED_FRACTION:
            return Cause.CLIPPED
        start, end = self._compute_edge_levels()
        if (start > -3 or end > -7) and not is_lone_consonant:
            return Cause.NOISE if self.is_noisy(output) else Cause.CUT_OFF
        return None

    def _compute_clipped_fraction(self) -> float:
        """Return the fraction of samples in the loud frames that lie near the maximum; in speech few do."""
        size = HOP * self.sound.rate // RATE
        samples = self.sound.samples - np.median(self.sound.samples)
        frames = np.abs(samples[: len(samples) // size * size]).reshape(-1, size)
        loud = frames[frames.max(axis=1) > 0.5 * frames.max()]
        return float(np.mean(loud > 0.9 * np.percentile(loud, 99)))

    def _compute_edge_levels(self) -> tuple[float, float]:
        """Return the level of the first and last 10 ms relative to the loudest frame, in dB.

        A key click is loud for one frame only, so an edge is no louder than the frames beside it allow.
        """
        start, end = (
            min(10 * np.log10(np.var(edge) + 1e-14), levels[:_CLICK_FRAMES].min() + 6) - self.peak
            for edge, levels in (
                (self.samples[:_EDGE_SAMPLES], self.levels),
                (self.samples[-_EDGE_SAMPLES:], self.levels[-2::-1]),
            )
        )
        return float(start), float(end)

    def is_truncation_error(self, errors: Sequence[PhoneError], phone_count: int) -> bool:
        """Return whether the first or last phone is wrong where the recording starts or stops during speech.

        A loud edge alone proves nothing, because a tightly cropped word may be complete.
        """
        threshold = max(-22, self.levels[:-1].min() - self.peak + 6)
        for level, index in zip(self._compute_edge_levels(), (0, phone_count - 1), strict=True):
            kinds = {error.kind for error in errors if error.index == index}
            if level > threshold and (PhoneErrorKind.DROPPED in kinds or (kinds and level > -12)):
                return True
        return False

    def _get_background_levels(self, output: AcousticOutput) -> NDArray[np.floating]:
        """Return the level of each 10 ms without speech, relative to the loudest frame."""
        frames = output.times[output.posteriors[:, SILENCE] > 0.5] * RATE // HOP
        return self.levels[frames[(frames >= 0) & (frames < len(self.levels))].astype(int)] - self.peak

    def is_noisy(self, output: AcousticOutput) -> bool:
        """Return whether the background is within 12 dB of the loudest frame."""
        background = self._get_background_levels(output)
        return len(background) >= 15 and bool(np.median(background) > -12)

    def compute_masking(self, output: AcousticOutput) -> float:
        """Return 0 to 1, as noise or echo rises from 36 to 26 dB below the voice and masks weak phones."""
        background = self._get_background_levels(output)
        return (
            float(np.interp(np.percentile(background, 70), (-36, -26), (0, 1)))
            if len(background) > 4
            else 0.0
        )

    def is_narrow_band(self) -> bool:
        """Return whether the band ends at 4 kHz, whatever the file's rate: Bluetooth headsets record at 8 kHz."""
        if self.sound.rate < 10_000:
            return True
        spectrum = compute_power_spectrum(np.pad(self.samples, (0, HOP))).mean(axis=0)
        hertz = np.linspace(0, RATE / 2, len(spectrum))
        lower, upper = (
            spectrum[(hertz > low) & (hertz < high)].mean() for low, high in ((2000, 3400), (4400, 7000))
        )
        return bool(upper < lower * 10 ** (-_NARROW_BAND_DB / 10))


def find_signal_defect(sound: Sound) -> Cause | None:
    """Return why the acoustic models cannot be run on `sound`, or None."""
    if sound.duration > MAX_RECORDING_SECONDS:
        return Cause.TOO_LONG
    if len(sound.samples) == 0 or np.ptp(sound.samples) == 0:
        return Cause.NO_SIGNAL
    return Cause.CUT_OFF if sound.duration < 0.1 else None
