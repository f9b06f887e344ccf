"""An item's reference audio: the teacher's recording, or synthesized speech."""

import io
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import soundfile

from glasshead.audio import Sound
from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.lessons.media import Media
from glasshead.lessons.model import Item, Lesson, ReferenceRecording
from glasshead.phones import TimedPhone
from glasshead.voice import Speech, remap_timed_phones, speak
from glasshead.voice.speech import MARGIN_SECONDS, shift_phones

if TYPE_CHECKING:
    from glasshead.assessment import Judgement

TEACHER_VOICE = "the teacher's recording"
"""The `Speech.voice` of a teacher's recording."""
MAX_SECONDS = 30
_MAX_RATE = 32_000
_MIN_RATE = 4000
_PEAK = 0.8


def encode_audio(sound: Sound) -> Media:
    """Return `sound` as 16-bit FLAC, resampled to at most 32 kHz."""
    sound = sound.resample(min(sound.rate, _MAX_RATE))
    encoded = io.BytesIO()
    soundfile.write(encoded, np.clip(sound.samples, -1, 1), sound.rate, "PCM_16", format="FLAC")
    return Media.from_bytes(encoded.getvalue(), ".flac")


def decode_audio(audio: Media) -> Sound:
    """Invert `encode_audio`. Raises GlassheadError if `audio` is corrupt or outside its limits."""
    try:
        with soundfile.SoundFile(io.BytesIO(audio.read())) as file:
            rate = file.samplerate
            if (
                _MIN_RATE <= rate <= _MAX_RATE
                and 0 < file.frames <= 2 * MAX_SECONDS * rate
                and file.channels == 1
            ):
                return Sound(np.nan_to_num(file.read(dtype="float32"), posinf=0, neginf=0), rate)
    except soundfile.SoundFileError:
        pass
    raise GlassheadError(f"The lesson's recording {audio.name} is corrupt; record it again.")


def load_recorded_speech(item: Item) -> Speech | None:
    """Return the teacher's recording of `item`, or None if it has none or the recording has other phones.

    The timings follow a default pronunciation that changed between releases, such as a new weak form.
    """
    recording = item.recording
    if recording is None:
        return None
    phones = recording.phones
    if tuple(timed.phone for timed in phones) != item.pronunciation.phones:
        phones = () if item.phones else tuple(remap_timed_phones(phones, item.pronunciation.words))
    return (
        Speech(decode_audio(recording.audio), phones, item.pronunciation, TEACHER_VOICE) if phones else None
    )


def model_speech(lesson: Lesson, item: Item, *, progress: Progress = ignore_progress) -> Speech:
    """Return the reference speech of `item`: the teacher's recording if there is one, otherwise synthesized.

    Parameters
    ----------
    lesson
        Supplies the language.
    progress
        Called with (fraction, description) while a voice downloads or speaks.

    Returns
    -------
    Speech
        Its `voice` is `TEACHER_VOICE` for a recording.
    """
    return load_recorded_speech(item) or speak(
        item.pronunciation, language=lesson.language, against=item.competitor, progress=progress
    )


def check_duration(sound: Sound) -> None:
    """Raise GlassheadError if `sound` is longer than `MAX_SECONDS`."""
    if sound.duration > MAX_SECONDS:
        raise GlassheadError(
            f"A lesson's recording can last {MAX_SECONDS} seconds, not {sound.duration:.0f}."
        )


def validate_recording(item: Item, sound: Sound) -> Judgement:
    """Return the judgement of `sound` as `item`. Raises GlassheadError if it is too long or unusable."""
    from glasshead.assessment import judge

    check_duration(sound)
    judgement = judge(sound, item.pronunciation, item.competitor)
    if judgement.verdict == "unusable":
        raise GlassheadError(judgement.reason)
    return judgement


def create_reference_recording(
    sound: Sound, phones: Sequence[TimedPhone], span: tuple[float, float]
) -> ReferenceRecording:
    """Return `sound` cropped to `span` (seconds) plus margins and peak-normalized, with `phones` shifted to match."""
    start, end = span
    trimmed = sound.pad(MARGIN_SECONDS, MARGIN_SECONDS).crop(start, end + 2 * MARGIN_SECONDS)
    gain = np.float32(_PEAK / max(np.abs(trimmed.samples).max(), 1e-4))
    shifted = tuple(
        replace(timed, start=round(float(timed.start), 4), end=round(float(timed.end), 4))
        for timed in shift_phones(phones, MARGIN_SECONDS - start)
    )
    return ReferenceRecording(encode_audio(Sound(trimmed.samples * gain, sound.rate)), shifted)


def attach_recording(item: Item, sound: Sound) -> tuple[Item, str]:
    """Return `item` with `sound` as its aligned reference recording, and a warning or an empty string.

    A recording that is assessed as an error is kept, and produces the warning.

    Raises
    ------
    GlassheadError
        If `sound` is too long or unusable.
    """
    from glasshead.assessment import align

    error = validate_recording(item, sound).blamed
    phones = align(sound, item.pronunciation)
    recording = create_reference_recording(sound, phones, (phones[0].start, phones[-1].end))
    heard = f"/{error.heard.ipa}/ in it" if error and error.heard else "something else"
    warning = f"Recorded, but the tutor heard {heard}. Listen, and check that it says “{item.text}”."
    return replace(item, recording=recording), warning if error else ""
