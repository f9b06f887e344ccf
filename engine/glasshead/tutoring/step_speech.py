"""The speech, poses and durations of lesson steps. Thread-safe, and too slow for the GUI thread."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from glasshead.animated_speech import AnimatedSpeech
from glasshead.assessment import is_encoder_available
from glasshead.audio import Sound
from glasshead.coils import Speaker
from glasshead.errors import GlassheadError
from glasshead.head import (
    Animation,
    Pose,
    animate_difference,
    get_phone_pose,
    get_rest_pose,
    interpolate_poses,
)
from glasshead.lessons import TEACHER_VOICE, Lesson, load_recorded_sentence, model_speech
from glasshead.messages import load_catalog
from glasshead.phones import RhoticShape, TimedPhone, get_language
from glasshead.text import pronounce
from glasshead.tutoring.feedback import Movement, Sentence
from glasshead.tutoring.steps import PlayReference, ShowMovement, SpeakSentence
from glasshead.voice import (
    Speech,
    change_speed,
    crop_word,
    is_voice_available,
    speak,
    synthesize_silent_speech,
)

type SpokenStep = SpeakSentence | ShowMovement | PlayReference

MAX_FEEDBACK_SECONDS = 3.5
"""For a correction and its reference. With 0.45 s for the verdict, the next attempt can start within 4 s."""
_MIN_CORRECTION_SECONDS = 1.6
_MAX_CORRECTION_SPEED = 1.2
_VOICE_OVER_MARGIN_SECONDS, _TRIMMED_MARGIN_SECONDS = 0.06, 0.08
_SECONDS_PER_CHARACTER = 0.055
_WIDE_CHARACTER_WEIGHT = 3
_MIN_READING_SECONDS = 0.8
_DEMONSTRATION_SECONDS = 2.0


@dataclass(frozen=True, eq=False)
class Demonstration:
    """The poses and the animation of a `Movement`."""

    start: Pose | None
    end: Pose
    animation: Animation


@dataclass(frozen=True)
class StepSynthesizer:
    lesson: Lesson
    speaker: Speaker | None = None
    has_spoken_feedback: bool = True
    rhotic: RhoticShape = RhoticShape.CURLED
    is_silent: bool = False
    """Whether to use typical timings and no voice, as after a synthesis error."""

    def has_speech(self, step: SpokenStep) -> bool:
        """Return whether `step` is voiced. Otherwise it is a subtitle shown for `estimate_display_duration`."""
        if isinstance(step, PlayReference):
            return True
        return self.has_spoken_feedback and bool(self._voice_language or self._has_recording(step.sentence))

    def synthesize(self, step: SpokenStep) -> AnimatedSpeech | Speech:
        """Return the speech of `step`: animated, or a bare `Speech` if it is the voice-over of a movement.

        Until the voice is downloaded, the speech is silent.

        Raises
        ------
        GlassheadError
            If the text cannot be pronounced, or the voice or a lesson's recording cannot be loaded.
        """
        if isinstance(step, PlayReference):
            speech = self._synthesize_reference(step)
            speech = speech if step.word_index is None else crop_word(speech, step.word_index)
            speech = change_speed(speech, step.speed)
            return AnimatedSpeech.from_speech(speech, self.speaker, rhotic=self.rhotic, beats=step.beats)
        speech = self._synthesize_sentence(step.sentence)
        if not speech.phones:  # A teacher's recording in a language that cannot be aligned.
            return speech
        if not step.sentence.movement:
            return AnimatedSpeech.from_speech(speech, self.speaker, rhotic=self.rhotic)
        if step.following_item and step.sentence.is_time_limited and speech.voice != TEACHER_VOICE:
            reference = self._synthesize_reference(PlayReference(step.following_item, is_trimmed=True))
            seconds = max(MAX_FEEDBACK_SECONDS - reference.sound.duration, _MIN_CORRECTION_SECONDS)
            return _shorten_correction(speech, seconds)
        return _join_parts(speech, [speech.phones])

    def build_demonstration(self, movement: Movement) -> Demonstration:
        """Return the poses of `movement`, and the animation from its start, or the rest pose, to its end."""
        start, end = (
            get_phone_pose(movement.start, rhotic=self.rhotic) if movement.start else None,
            get_phone_pose(movement.end, rhotic=self.rhotic),
        )
        if start and movement.estimated:
            start = interpolate_poses(end, start, movement.estimated)
        return Demonstration(start, end, animate_difference(start or get_rest_pose(), end))

    @property
    def _voice_language(self) -> str | None:
        return load_catalog(self.lesson.feedback_language).voice_language

    def _has_recording(self, sentence: Sentence) -> bool:
        try:
            return load_recorded_sentence(self.lesson, sentence.text) is not None
        except GlassheadError:
            return True  # `synthesize` raises the error again, so that it is reported.

    def _synthesize_sentence(self, sentence: Sentence) -> Speech:
        if not self.is_silent and (recorded := load_recorded_sentence(self.lesson, sentence.text)):
            return recorded
        pronunciation = pronounce(
            sentence.tts_text or sentence.text, self._voice_language or self.lesson.language
        )
        if self.is_silent or not is_voice_available(pronunciation.language):
            return synthesize_silent_speech(pronunciation)
        return speak(pronunciation, verify=False)

    def _synthesize_reference(self, step: PlayReference) -> Speech:
        pronunciation = step.item.pronunciation
        # An English reference is verified by the assessment, which needs the encoder.
        can_verify = is_encoder_available() or not get_language(pronunciation.language).is_english
        is_available = step.item.recording or (is_voice_available(pronunciation.language) and can_verify)
        if self.is_silent or not is_available:
            return synthesize_silent_speech(pronunciation)
        speech = model_speech(self.lesson, step.item)
        if step.is_trimmed:
            return replace(
                speech, sound=speech.sound.crop(0, speech.phones[-1].end + _TRIMMED_MARGIN_SECONDS)
            )
        return speech


def estimate_display_duration(sentence: Sentence, *, stays_visible: bool) -> float:
    """Return the seconds for which an unvoiced `sentence` holds up the lesson.

    If it `stays_visible` afterwards, only its movement is waited for; otherwise also the time to read it.
    """
    movement_seconds = _DEMONSTRATION_SECONDS if sentence.movement else 0
    length = sum(
        _WIDE_CHARACTER_WEIGHT if unicodedata.east_asian_width(c) in "WF" else 1 for c in sentence.text
    )
    reading_seconds = 0 if stays_visible else _SECONDS_PER_CHARACTER * length
    return max(movement_seconds, reading_seconds, _MIN_READING_SECONDS)


def _shorten_correction(speech: Speech, seconds: float) -> Speech:
    """Fit a voice-over to `seconds` by removing pauses and speeding it up.

    If that is not enough, leading sentences such as "I heard sick." are left to the subtitle.
    """
    sentences, start, end = [], 0, 0
    for word in speech.pronunciation.words:
        end += len(word.phones)
        if word.punctuation not in ("", ",") or end == len(speech.phones):
            sentences.append(speech.phones[start:end])
            start = end
    max_seconds = seconds * _MAX_CORRECTION_SPEED
    while (shortened := _join_parts(speech, sentences)).sound.duration > max_seconds and len(sentences) > 1:
        del sentences[0]
    speed = shortened.sound.duration / seconds
    return change_speed(shortened, min(max(speed, 1), _MAX_CORRECTION_SPEED))


def _join_parts(speech: Speech, parts: Sequence[Sequence[TimedPhone]]) -> Speech:
    """Return the audio of `parts` with minimal margins, as a voice-over, which has no phones."""
    margin = _VOICE_OVER_MARGIN_SECONDS
    sounds = [speech.sound.crop(max(part[0].start - margin, 0), part[-1].end + margin) for part in parts]
    return replace(
        speech, sound=Sound(np.concatenate([sound.samples for sound in sounds]), speech.sound.rate), phones=()
    )
