from dataclasses import replace

import numpy as np
import pytest

from glasshead.audio import Sound
from glasshead.errors import GlassheadError
from glasshead.lessons import (
    TEACHER_VOICE,
    find_lesson,
    list_feedback_sentences,
    load_lesson,
    load_recorded_sentence,
    record_sentence,
    replace_sentence,
    save_lesson,
)
from glasshead.lessons.manifest import write_manifest

LESSON = replace(find_lesson("th-s"), feedback_language="es", introduction="Hola. Hoy, la th.")
CUE = "Pon la lengua entre los dientes."


def create_tone(seconds):
    samples = 0.1 * np.sin(np.arange(int(16000 * seconds)) * 0.1)
    return Sound(samples.astype(np.float32), 16000).pad(1, 1)


def add_recordings(lesson, *texts):
    for text in texts:
        lesson = replace_sentence(lesson, text, record_sentence(text, create_tone(1), "es"))
    return lesson


def test_the_list_has_the_introduction_the_cues_and_no_placeholder():
    sentences = list_feedback_sentences(LESSON)
    assert sentences[0] == LESSON.introduction and CUE in sentences
    assert len(set(sentences)) == len(sentences) and not any("{" in text for text in sentences)


def test_a_recording_round_trips_and_requires_format_version_2(tmp_path):
    lesson = add_recordings(LESSON, CUE)
    speech = load_recorded_sentence(load_lesson(save_lesson(lesson, tmp_path / "a.lesson")), CUE)
    assert speech.voice == TEACHER_VOICE and 1 < speech.sound.duration < 2
    assert "version = 2" in write_manifest(lesson) and "version = 1" in write_manifest(LESSON)


def test_recordings_are_concatenated_and_only_a_generated_sentence_is_skipped():
    cue_only, both = add_recordings(LESSON, CUE), add_recordings(LESSON, CUE, "Más cerca.")
    duration = load_recorded_sentence(cue_only, CUE).sound.duration
    assert load_recorded_sentence(cue_only, f"Oí sink. {CUE}").sound.duration == duration
    assert load_recorded_sentence(cue_only, f"Más cerca. {CUE}") is None
    assert load_recorded_sentence(both, f"Más cerca. {CUE}").sound.duration == 2 * duration


@pytest.mark.parametrize("level", [0, 0.1])
def test_silence_and_steady_noise_are_rejected(level):
    samples = np.random.default_rng(0).normal(0, level, 16000).astype(np.float32)
    with pytest.raises(GlassheadError, match="no speech"):
        record_sentence(CUE, Sound(samples, 16000), "es")
