"""Assessment of a lesson's items, and training of its detectors."""

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from glasshead.audio import Sound
from glasshead.errors import Progress, ignore_progress
from glasshead.lessons.media import Media
from glasshead.lessons.model import Item, LabeledRecording, Lesson
from glasshead.lessons.pronunciation_overrides import pronounce_with_overrides, to_transcription
from glasshead.lessons.reference_audio import decode_audio, encode_audio, validate_recording
from glasshead.phones import Phone

if TYPE_CHECKING:
    from glasshead.assessment import Detector, Judgement


def judge_item(lesson: Lesson, item: Item, sound: Sound) -> Judgement:
    """Return the judgement of `sound` as `item`, with its competitor and variants and the detectors of `lesson`."""
    from glasshead.assessment import judge

    return judge(sound, item.pronunciation, item.competitor, detectors=load_lesson_detectors(lesson))


@lru_cache(maxsize=32)
def _load_detector(media: Media) -> Detector:
    from glasshead.assessment import Detector

    return Detector.from_bytes(media.read())


def load_lesson_detectors(lesson: Lesson) -> list[Detector]:
    """Return the deserialized detectors of `lesson`. Raises GlassheadError if one is corrupt."""
    return [_load_detector(media) for media in lesson.detectors]


def create_labeled_recording(
    item: Item, target: Phone, produced_phone: Phone, sound: Sound
) -> LabeledRecording:
    """Return `sound` labelled with `produced_phone` for `target`. Raises GlassheadError if it is unusable."""
    validate_recording(item, sound)
    return LabeledRecording(
        item.text, to_transcription(item.pronunciation), target, produced_phone, encode_audio(sound)
    )


def train_lesson_detector(lesson: Lesson, target: Phone, progress: Progress = ignore_progress) -> Media:
    """Train a detector on the examples of `lesson` for `target`, and return it serialized."""
    from glasshead import assessment

    examples = [
        assessment.Example(
            decode_audio(example.audio),
            pronounce_with_overrides(example.text, lesson.language, example.phones),
            example.produced_phone,
        )
        for example in lesson.examples
        if example.target == target
    ]
    return Media.from_bytes(assessment.train_detector(target, examples, progress).to_bytes(), ".detector")


def replace_detector(lesson: Lesson, target: Phone, detector: Media | None) -> Lesson:
    """Return `lesson` with `detector` for `target`, or without one if `detector` is None."""
    others = tuple(media for media in lesson.detectors if _load_detector(media).target != target)
    return replace(lesson, detectors=(*others, detector) if detector else others)


def remove_example(lesson: Lesson, example: LabeledRecording) -> Lesson:
    """Return `lesson` without `example`, and without the detector that was trained on it."""
    examples = tuple(other for other in lesson.examples if other is not example)
    return replace_detector(replace(lesson, examples=examples), example.target, None)
