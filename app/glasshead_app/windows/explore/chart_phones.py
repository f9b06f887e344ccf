"""The 45 phonemes of Wang et al. (2012), Table 4, synthesized in isolation and in an example word."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from glasshead.audio import Sound
from glasshead.errors import GlassheadError
from glasshead.phones import Manner, Phone, TimedPhone, scan_ipa
from glasshead.storage.paths import ASSETS
from glasshead.voice import Speech, change_speed
from glasshead.voice.speech import MARGIN_SECONDS, MIN_SPEED, shift_phones

ACCENTS = ("en-US", "en-GB")
_STRETCHED_SECONDS = 0.35
_RELEASE_SECONDS = 0.03
_FADE_SECONDS = 0.015
_PAUSE_SECONDS = 0.2
_MIN_RMS, _MAX_GAIN = 0.03, 4.0
_VOICE_BAR_CUTOFF_HZ = 350
_UNSTRETCHED_MANNERS = (Manner.STOP, Manner.AFFRICATE)


@dataclass(frozen=True)
class ChartPhone:
    row: int
    column: int
    word: str
    ipa: str
    phones: tuple[Phone, ...]


@cache
def get_chart_phones(accent: str) -> tuple[ChartPhone, ...]:
    """Return the cells of the chart for `accent`, one of `ACCENTS`."""
    with (ASSETS / "chart" / "sounds.tsv").open(encoding="utf-8", newline="") as table:
        return tuple(
            ChartPhone(
                *(int(row["row"]), int(row["column"]), row["word"], row[accent]),
                tuple(phone for phone, _ in scan_ipa(row[accent], accent)),
            )
            for row in csv.DictReader(table, delimiter="\t")
        )


def synthesize_phone_example(chart_phone: ChartPhone, word: Speech) -> Speech:
    """Return the phone in isolation, followed by `word`.

    Voices cannot synthesize an isolated consonant, so the phone is cropped from `word` and time-stretched.

    Raises
    ------
    GlassheadError
        If `word` does not contain the phone.
    """
    phones, count, rate = word.pronunciation.phones, len(chart_phone.phones), word.sound.rate
    first = next(
        (index for index in range(len(phones)) if phones[index : index + count] == chart_phone.phones), None
    )
    if first is None:
        raise GlassheadError(
            f"“{chart_phone.word}” must contain /{chart_phone.ipa}/, got /{word.pronunciation.ipa}/."
        )
    stretched = _stretch_phones(word, word.phones[first : first + count])
    samples = stretched.sound.samples * min(
        max(_MIN_RMS / _compute_rms(stretched.sound.samples), 1.0), _MAX_GAIN
    )
    if phones[first].voiced and phones[first].manner is Manner.FRICATIVE:
        samples = samples + _synthesize_voice_bar(word, len(samples)) * _compute_rms(samples)
    steps = np.arange(len(samples), dtype=np.float32)
    fade = np.minimum(np.minimum(steps, steps[::-1]) / (_FADE_SECONDS * rate), 1)
    isolated = Sound(np.clip(samples * fade, -1, 1), rate).pad(
        MARGIN_SECONDS, MARGIN_SECONDS + _PAUSE_SECONDS
    )
    timed = (*shift_phones(stretched.phones, MARGIN_SECONDS), *shift_phones(word.phones, isolated.duration))
    return replace(
        word, sound=Sound(np.concatenate([isolated.samples, word.sound.samples]), rate), phones=timed
    )


def _compute_rms(samples: NDArray[np.floating]) -> float:
    return max(float(samples.std()), 1e-6)


def _stretch_phones(word: Speech, phones: Sequence[TimedPhone]) -> Speech:
    manner = phones[0].phone.manner
    # A stop is audible only through its release into the vowel.
    start, end = phones[0].start, phones[-1].end + (_RELEASE_SECONDS if manner is Manner.STOP else 0)
    cropped = replace(word, sound=word.sound.crop(start, end), phones=tuple(shift_phones(phones, -start)))
    return (
        cropped
        if manner in _UNSTRETCHED_MANNERS
        else change_speed(cropped, min(1.0, max(MIN_SPEED, (end - start) / _STRETCHED_SECONDS)))
    )


def _synthesize_voice_bar(word: Speech, length: int) -> NDArray[np.floating]:
    """Return `length` samples of the low harmonics of the word's vowel, index unit RMS.

    The voices nearly devoice z and v. Without an added voice bar, an isolated z sounds like s.
    """
    vowel = _stretch_phones(word, [next(timed for timed in word.phones if timed.phone.is_vowel)]).sound
    frequencies = np.fft.rfftfreq(length, 1 / vowel.rate)
    voice_bar = np.fft.irfft(
        np.fft.rfft(vowel.samples, length) / (1 + (frequencies / _VOICE_BAR_CUTOFF_HZ) ** 6), length
    )
    return (voice_bar / _compute_rms(voice_bar)).astype(np.float32)
