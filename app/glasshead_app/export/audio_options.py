"""Noise and fixed durations for exported speech."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

from glasshead.errors import GlassheadError
from glasshead.experiments.clips import retime_phones
from glasshead.experiments.noise import find_audible_span, load_noise, mix_with_noise
from glasshead.voice import Speech, change_speed

MARGIN_SECONDS = 0.4
_NOISE_SEED = 1


@dataclass(frozen=True)
class AudioOptions:
    """The defaults leave speech unchanged.

    Attributes
    ----------
    snr
        Decibels of speech over noise, from -40 to 60. None adds no noise.
    noise
        "speech", "pink", "white", or the path of an audio file.
    duration
        Seconds to which each text is stretched, without its margins.
    equal_durations
        Stretch all texts to their mean duration.
    """

    snr: float | None = None
    noise: str = "speech"
    duration: float | None = None
    equal_durations: bool = False

    def __post_init__(self) -> None:
        if self.snr is not None and not -40 <= self.snr <= 60:
            raise GlassheadError(f"snr must be from -40 to 60 dB, got {self.snr:g}.")
        if self.duration is not None and not 0.05 <= self.duration <= 600:
            raise GlassheadError(f"duration must be from 0.05 to 600 seconds, got {self.duration:g}.")

    @property
    def changes_speech(self) -> bool:
        return self.snr is not None or self.duration is not None or self.equal_durations


def _measure_duration(speech: Speech) -> float:
    return speech.phones[-1].end - speech.phones[0].start


def compute_common_duration(speeches: Sequence[Speech], options: AudioOptions) -> float:
    """Return the seconds between the margins of every file: the fixed, the mean or else the longest duration."""
    durations = [_measure_duration(speech) for speech in speeches]
    return options.duration or (fmean(durations) if options.equal_durations else max(durations))


def apply_audio_options(
    speech: Speech, options: AudioOptions, common_duration: float
) -> tuple[Speech, tuple[float, float]]:
    """Stretch or pad `speech` to `common_duration` seconds between two margins, and add the noise.

    All files then have one length and the same noise, so that neither identifies a word.

    Returns
    -------
    Speech
        `speech` itself, unless `options.changes_speech`.
    tuple of float
        The onset and offset of the audible speech, in seconds.

    Raises
    ------
    GlassheadError
        If the stretch needs a speed outside 0.25 to 2, or the noise file cannot be read.
    """
    if not options.changes_speech:
        return speech, find_audible_span(speech.sound)
    if options.duration or options.equal_durations:
        try:
            speech = change_speed(speech, _measure_duration(speech) / common_duration)
        except GlassheadError as error:
            raise GlassheadError(
                f"“{speech.pronunciation.text}” cannot last {common_duration:.2f} s: {error}"
            ) from None
    start, length = speech.phones[0].start, common_duration + 2 * MARGIN_SECONDS
    sound = speech.sound.pad(MARGIN_SECONDS, length).crop(start, start + length + 1).crop(0, length)
    phones = retime_phones(speech.phones, MARGIN_SECONDS, MARGIN_SECONDS + _measure_duration(speech))
    audible_span = find_audible_span(sound)
    if options.snr is not None:
        sound = mix_with_noise(sound, load_noise(options.noise, Path(), sound.rate, _NOISE_SEED), options.snr)
    return replace(speech, sound=sound, phones=phones), audible_span
